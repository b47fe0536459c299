import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from multiprocessing import active_children

import pytest

from pasa.hosting import scheduler as scheduling
from pasa.hosting.scheduler import QUOTAS, Scheduler
from pasa.table.refusals import TooManyError, UnavailableError
from tests.support.waiting import PATIENCE_SECONDS, until


def with_scheduler(test):
    async def run():
        with closing(Scheduler()) as scheduler:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await test(scheduler)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have this one's loop
        return thread.submit(asyncio.run, run()).result()


async def endless_jobs(scheduler, kind, count):
    jobs = [asyncio.create_task(scheduler.run(kind, time.sleep, 3600)) for _ in range(count)]
    await asyncio.sleep(0)
    return jobs


def is_alive(pid):
    return pid in [process.pid for process in active_children()]


def test_closing_waits_for_no_job_and_tells_everyone_to_try_again():
    async def test(scheduler):
        worker = await scheduler.run("workshop", os.getpid)
        jobs = await endless_jobs(scheduler, "workshop", 6)
        jobs[-1].cancel()
        scheduler.close()
        return worker, await asyncio.gather(*jobs, return_exceptions=True)

    worker, outcomes = with_scheduler(test)
    assert list(map(type, outcomes)) == [UnavailableError] * 5 + [asyncio.CancelledError]
    until(lambda: not is_alive(worker), "the worker's end")


def test_a_full_queue_refuses_its_own_kind_and_holds_up_no_other():
    async def test(scheduler):
        jobs = await endless_jobs(scheduler, "workshop", QUOTAS["workshop"].most)
        with pytest.raises(TooManyError):
            await scheduler.run("workshop", abs, -1)
        assert await scheduler.run("move", abs, -1) == 1
        for job in jobs:
            job.cancel()

    with_scheduler(test)


def test_a_job_that_kills_its_worker_fails_alone_among_those_waiting():
    async def test(scheduler):
        jobs = scheduler.run("workshop", os._exit, 1), scheduler.run("workshop", abs, -1)
        return await asyncio.gather(*jobs, return_exceptions=True)

    killer, next_in_line = with_scheduler(test)
    assert (type(killer), next_in_line) == (UnavailableError, 1)


def test_idle_workers_leave_and_others_come_when_needed(monkeypatch):
    monkeypatch.setattr(scheduling, "IDLE_SECONDS", 0)

    async def test(scheduler):
        first = await scheduler.run("move", os.getpid)
        await asyncio.to_thread(until, lambda: not is_alive(first), "the worker's end")
        assert await scheduler.run("move", os.getpid) != first

    with_scheduler(test)

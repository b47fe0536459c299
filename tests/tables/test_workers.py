import asyncio
import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor

from pasa.hosting.scheduler import Workers
from pasa.table.refusals import UnavailableError
from tests.support.waiting import until


def test_closing_waits_for_no_job_and_tells_everyone_to_try_again():
    async def work():
        workers, others = Workers(1, niceness=0), set(multiprocessing.active_children())
        jobs = [asyncio.create_task(workers.run(time.sleep, 3600)) for _ in range(6)]
        await asyncio.sleep(0)
        (worker,) = set(multiprocessing.active_children()) - others
        jobs[-1].cancel()
        workers.close()
        return worker, await asyncio.gather(*jobs, return_exceptions=True)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have this one's loop
        worker, outcomes = thread.submit(asyncio.run, work()).result()
    assert list(map(type, outcomes)) == [UnavailableError] * 5 + [asyncio.CancelledError]
    until(lambda: not worker.is_alive(), "the worker's end")

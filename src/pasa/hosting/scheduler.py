"""Heavy work, in worker processes, so that it never holds up the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from pasa.i18n.phrases import say
from pasa.table.refusals import TooManyError, UnavailableError

T = TypeVar("T")

Kind: TypeAlias = Literal["move", "replay", "chances", "review", "preview", "workshop"]


class Quota(NamedTuple):
    at_once: int
    most: int  # running or waiting


# There is a process for every job that may run, so none waits behind a job of another kind.
QUOTAS: dict[Kind, Quota] = {
    "move": Quota(max(1, min((os.cpu_count() or 1) - 1, 4)), 5000),
    "replay": Quota(1, 5000),  # after a restart, every table is loaded at once
    "chances": Quota(1, 200),
    "review": Quota(1, 20),
    # A page has one request under way at a time, so these have room for a class of 35.
    "preview": Quota(1, 100),
    "workshop": Quota(1, 40),
}
NICENESS = 5
IDLE_SECONDS = 600  # each process holds up to 100 MiB


def _begin_work(lifeline: Connection, niceness: int) -> None:
    def leave_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=leave_when_cut, daemon=True).start()


class _Workers:
    """Processes that leave at once, in mid-job too, when they are dismissed or the server dies."""

    def __init__(self) -> None:
        self._lifeline: Any = multiprocessing.Pipe(duplex=False)
        self.executor = ProcessPoolExecutor(
            sum(quota.at_once for quota in QUOTAS.values()),
            multiprocessing.get_context("spawn"),
            _begin_work,
            (self._lifeline[0], NICENESS),
        )

    def dismiss(self) -> None:
        self.executor.shutdown(wait=False)
        for end in self._lifeline:
            end.close()


class Scheduler:
    """A process starts when a job finds none free. All leave when they have long been idle."""

    def __init__(self) -> None:
        self._turns = {kind: asyncio.Semaphore(quota.at_once) for kind, quota in QUOTAS.items()}
        self._jobs = Counter[Kind]()
        self._workers: _Workers | None = None
        self._dismissal: asyncio.TimerHandle | None = None
        self._closed = False

    async def run(self, kind: Kind, work: Callable[..., T], *arguments: Any) -> T:
        if self._jobs[kind] >= QUOTAS[kind].most:
            raise TooManyError(say("Too many requests. Try again in a moment."))
        self._jobs[kind] += 1
        if self._dismissal:
            self._dismissal.cancel()
        try:
            async with self._turns[kind]:
                return await asyncio.wrap_future(self._submit(work, arguments))
        except BrokenProcessPool:
            phrase = say("The server lost its train of thought. Try again.")
            raise UnavailableError(phrase) from None
        finally:
            self._jobs[kind] -= 1
            if not self._jobs.total():
                self._dismissal = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._dismiss)

    def close(self) -> None:
        """Without waiting for the jobs under way, which on a busy machine can take minutes."""
        self._closed = True
        self._dismiss()

    def _submit(self, work: Callable[..., T], arguments: tuple[Any, ...]) -> Future[T]:
        if self._closed:
            raise BrokenProcessPool
        if self._workers:
            with suppress(BrokenProcessPool):  # one has died, which ends them all
                return self._workers.executor.submit(work, *arguments)
            self._dismiss()
        self._workers = _Workers()
        return self._workers.executor.submit(work, *arguments)

    def _dismiss(self) -> None:
        if self._workers:
            self._workers.dismiss()
        self._workers = None

"""Processes for heavy thinking, so that it never holds up the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from pasa.i18n.phrases import say
from pasa.table.refusals import TooManyError, UnavailableError

T = TypeVar("T")

IDLE_SECONDS = 600  # each process holds some 80 MiB


def _serve_parent(niceness: int) -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    # A server that is killed cannot stop its workers.
    threading.Thread(target=leave_with_parent, daemon=True).start()


class Workers:
    """The processes start when they are first needed, and leave when they have long been idle."""

    def __init__(self, count: int, niceness: int, most_waiting: int | None = None) -> None:
        self._count, self._niceness = count, niceness
        self._most_waiting = most_waiting
        self._waiting = 0
        self._dismissal: asyncio.TimerHandle | None = None
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        if self._waiting == self._most_waiting:
            raise TooManyError(say("Too many requests. Try again in a moment."))
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _serve_parent, (self._niceness,)
        )
        self._waiting += 1
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except (BrokenProcessPool, asyncio.CancelledError):
            if (task := asyncio.current_task()) and task.cancelling():
                raise  # it is the caller that was cancelled, and not just its job
            if self._pool is pool:
                self.close()
            raise UnavailableError(
                say("The server lost its train of thought. Try again.")
            ) from None
        finally:
            self._waiting -= 1
            if self._dismissal:
                self._dismissal.cancel()
            self._dismissal = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._dismiss)

    def _dismiss(self) -> None:
        if self._pool and not self._waiting:
            self._pool.shutdown(wait=False)
            self._pool = None

    def close(self) -> None:
        """Without waiting for the jobs under way, which on a busy machine can take minutes."""
        if self._pool:
            processes = list(self._pool._processes.values())  # no public way before Python 3.14
            self._pool.shutdown(wait=False, cancel_futures=True)
            for process in processes:
                process.kill()
        self._pool = None

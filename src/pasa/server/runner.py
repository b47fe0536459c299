"""Running the application under uvicorn."""

import asyncio
import gc
import logging
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from pasa.server.context import Services
from pasa.server.settings import MAX_FRAME_BYTES
from pasa.server.wire import WiredProtocol

PING_SECONDS = 15
STOP_SECONDS = 3
COLLECT_EVERY_SECONDS = 300
COLLECT_AT_GROWTH = 2_000_000  # objects
SWITCH_SECONDS = 0.001
MOST_FILES_ON_MACOS = 10_240  # it has no hard limit, but refuses "unlimited"


def _collect_now_and_then() -> None:
    while True:
        time.sleep(COLLECT_EVERY_SECONDS)
        gc.collect()


def tune_process() -> None:
    """For a process that does nothing else. Call it once the application is made."""
    # The collector stops everything while it looks at each object: spare it those of the code.
    gc.collect()
    gc.freeze()
    # Play replaces most objects within seconds, so even a young collection takes 50 ms or more
    # with 4,000 sockets. It makes little garbage that needs one, so they are full ones, and rare.
    gc.set_threshold(COLLECT_AT_GROWTH)
    threading.Thread(target=_collect_now_and_then, daemon=True).start()
    # A commit's thread, or the event loop beside a replay, waits this long after each system call.
    sys.setswitchinterval(SWITCH_SECONDS)
    with suppress(ImportError, ValueError, OSError):
        import resource

        # Each player is an open file, and the usual allowance is 1,024.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_FILES_ON_MACOS if most == resource.RLIM_INFINITY else most
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


class Runner(uvicorn.Server):
    def __init__(self, app: FastAPI, on_ready: Callable[[], None]) -> None:
        self._services: Services = app.state.services
        self._on_ready = on_ready
        proxies = list(self._services.settings.trusted_proxies)
        config = uvicorn.Config(
            app,
            ws=WiredProtocol,
            ws_max_size=MAX_FRAME_BYTES,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            ws_per_message_deflate=False,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            timeout_graceful_shutdown=STOP_SECONDS + 1,
            access_log=False,  # a table's address is its invitation
            server_header=False,
            log_config=None,
            log_level="warning",
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logging.getLogger(__name__).info("stopping")
        # Waiting polls would otherwise hold up the stop.
        self._services.hall.dismiss_listeners()
        # Whoever is still waiting for a worker by then is told to try again.
        for dismiss in (self._services.benches.close, self._services.hall.dismiss_workers):
            asyncio.get_running_loop().call_later(STOP_SECONDS, dismiss)
        await super().shutdown(sockets)

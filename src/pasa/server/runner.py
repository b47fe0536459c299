"""Running the application under uvicorn."""

import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from pasa.server.context import Services
from pasa.server.settings import MAX_FRAME_BYTES

PING_SECONDS = 10
STOP_SECONDS = 3


class Runner(uvicorn.Server):
    def __init__(self, app: FastAPI, on_ready: Callable[[], None]) -> None:
        self._services: Services = app.state.services
        self._on_ready = on_ready
        proxies = list(self._services.settings.trusted_proxies)
        config = uvicorn.Config(
            app,
            ws="websockets-sansio",
            ws_max_size=MAX_FRAME_BYTES,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            ws_per_message_deflate=False,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            timeout_graceful_shutdown=STOP_SECONDS,
            access_log=False,  # a table's address is its invitation
            server_header=False,
            log_level="warning",
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Waiting polls would otherwise hold up the stop.
        self._services.hall.dismiss_listeners()
        await super().shutdown(sockets)

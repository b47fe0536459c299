"""Writing to a WebSocket without going through ASGI.

A broadcast is then framed once and costs one system call for each listener, with no task to wake.
"""

import asyncio
from functools import lru_cache
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Close, CloseCode, Frame, Opcode

# Some 200 updates: a client that is this far behind is not reading.
MOST_UNSENT_BYTES = 256 * 1024
FAREWELL_SECONDS = 1


@lru_cache(maxsize=1)
def _framed(message: str) -> bytes:
    return Frame(Opcode.TEXT, message.encode()).serialize(mask=False)


class Wire:
    """Whole frames, uncompressed, can go between uvicorn's own without its knowing."""

    transport: asyncio.Transport
    hung_up = False

    def send(self, message: str) -> None:
        if self.hung_up or self.transport.is_closing():
            return
        frame = _framed(message)
        unsent = self.transport.get_write_buffer_size()
        # A client that is not behind gets even the longest snapshot.
        if unsent and unsent + len(frame) > MOST_UNSENT_BYTES:
            self.transport.abort()
        else:
            self.transport.write(frame)

    def hang_up(self, code: CloseCode) -> None:
        """The client's answer ends the connection or, failing that, a moment's wait."""
        if not (self.hung_up or self.transport.is_closing()):
            self.transport.write(
                Frame(Opcode.CLOSE, Close(code, "").serialize()).serialize(mask=False)
            )
            asyncio.get_running_loop().call_later(FAREWELL_SECONDS, self.transport.abort)
        self.hung_up = True


class WiredProtocol(WebSocketsSansIOProtocol):
    """Hands the route its wire, as `websocket.state.wire`."""

    def __init__(self, app_state: dict[str, Any], **arguments: Any) -> None:
        self._wire = Wire()
        super().__init__(app_state=app_state | {"wire": self._wire}, **arguments)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._wire.transport = cast(asyncio.Transport, transport)
        super().connection_made(transport)

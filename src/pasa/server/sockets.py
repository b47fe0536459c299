"""One client's WebSocket. Its messages wait in a queue, so that a slow one holds up nobody."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1012_SERVICE_RESTART

from pasa.hosting.audience import Listener
from pasa.hosting.jobs import encode
from pasa.i18n.phrases import say
from pasa.server.bodies import Frame
from pasa.server.faults import fault_of
from pasa.table.refusals import BadRequestError, RefusalError

# Some 200 updates: a client that is this far behind is not reading.
MOST_UNSENT_BYTES = 256 * 1024
FAREWELL_SECONDS = 1


class Socket(Listener):
    def __init__(self, websocket: WebSocket) -> None:
        super().__init__(None, None, in_view=False)
        self.unsent = 0
        self._websocket = websocket
        self._queue = deque[str]()
        self._news: asyncio.Future[None] | None = None
        self._reading: asyncio.Timeout | None = None
        self._held_up = False
        self._close_code: int | None = None

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        """Ends quietly when the client goes or is dropped. A refusal is the last message."""
        await self._websocket.accept()
        delivery = asyncio.create_task(self._deliver())
        try:
            with suppress(WebSocketDisconnect, TimeoutError):
                try:
                    yield
                except RefusalError as refusal:
                    self.drop(refusal)
            if self._close_code:
                await asyncio.wait([delivery], timeout=FAREWELL_SECONDS)
        finally:
            delivery.cancel()

    async def next_frame(self, within: float | None = None) -> Frame:
        # Only this wait is cut short by a drop: a command under way must be seen through.
        if self._close_code:
            raise WebSocketDisconnect
        try:
            async with asyncio.timeout(within) as self._reading:
                message = await self._websocket.receive()
        finally:
            self._reading = None
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        try:
            return Frame.model_validate_json(message.get("text") or "")
        except ValidationError:
            raise BadRequestError(
                say("A frame is a JSON object of token, after, in_view, ply and action.")
            ) from None

    def tell(self, message: str) -> None:
        if self._close_code:
            return
        size = _size_of(message)
        # A client that is not behind gets even the longest snapshot.
        if self._held_up and self.unsent + size > MOST_UNSENT_BYTES:
            self._queue.clear()
            self.drop()
            return
        self._queue.append(message)
        self.unsent += size
        self._wake_delivery()

    def drop(self, farewell: RefusalError | None = None) -> None:
        if farewell:
            self.tell(encode({"type": "error", "error": fault_of(farewell)}))
        if not self._close_code:
            self._close_code = WS_1008_POLICY_VIOLATION if farewell else WS_1012_SERVICE_RESTART
            self._wake_delivery()
            if self._reading and not self._reading.expired():
                self._reading.reschedule(0)

    def _wake_delivery(self) -> None:
        if self._news and not self._news.done():
            self._news.set_result(None)

    async def _deliver(self) -> None:
        # uvicorn raises RuntimeError on a socket that it has closed itself.
        with suppress(WebSocketDisconnect, RuntimeError):
            while self._queue or not self._close_code:
                if self._queue:
                    message = self._queue.popleft()
                    self.unsent -= _size_of(message)
                    self._held_up = True  # seen by others only if the client makes this wait
                    await self._websocket.send_text(message)
                    self._held_up = False
                else:
                    self._news = asyncio.get_running_loop().create_future()
                    await self._news
            await self._websocket.close(self._close_code)


def _size_of(message: str) -> int:
    return len(message) if message.isascii() else len(message.encode())

"""Telling pages what happens: over a WebSocket, or by long polling where that is blocked."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from websockets.frames import CloseCode

from pasa.errors import PasaError
from pasa.hosting.audience import Listener
from pasa.hosting.live_table import Room
from pasa.i18n.phrases import say
from pasa.server import bodies
from pasa.server.context import Caller, Visiting, caller_of
from pasa.server.faults import fault_of
from pasa.server.wire import Wire
from pasa.table.keys import token_hash
from pasa.table.refusals import (
    BadRequestError,
    ConflictError,
    ForbiddenError,
    RefusalError,
    TooManyError,
)
from pasa.table.views import encode

POLL_SECONDS = 4  # short, since a poll that does not return is how a page notices a dead line
HELLO_SECONDS = 10
CONNECTIONS_PER_PLAYER = 8

router = APIRouter(prefix="/api/tables/{table_id}")


class _Poller(Listener):
    """It is only woken: the room keeps the messages."""

    def __init__(self, digest: str | None, person: int | None, in_view: bool) -> None:
        super().__init__(digest, person, in_view)
        self.woken = asyncio.Event()
        self.farewell: RefusalError | None = None

    def tell(self, message: str) -> None:
        self.woken.set()

    def drop(self, farewell: RefusalError | None = None) -> None:
        self.farewell = farewell
        self.woken.set()


class _Socket(Listener):
    def __init__(self, digest: str | None, person: int | None, in_view: bool, wire: Wire) -> None:
        super().__init__(digest, person, in_view)
        self.wire = wire

    def tell(self, message: str) -> None:
        self.wire.send(message)

    def drop(self, farewell: RefusalError | None = None) -> None:
        if farewell:
            self.wire.send(_error(farewell))
        self.wire.hang_up(CloseCode.POLICY_VIOLATION if farewell else CloseCode.SERVICE_RESTART)


def _error(refusal: RefusalError) -> str:
    return encode({"type": "error", "error": fault_of(refusal)})


@contextmanager
def _listening(caller: Caller, room: Room, listener: Listener) -> Iterator[None]:
    alike = [other for other in room.audience.listeners if other.person == listener.person]
    if listener.person is None:
        caller.services.throttle.require_room_to_watch(len(alike))
    elif len(alike) >= CONNECTIONS_PER_PLAYER:
        # Most likely dead ones, left by a phone that keeps changing networks.
        for oldest in sorted(alike, key=lambda other: other.since)[: 1 - CONNECTIONS_PER_PLAYER]:
            oldest.drop(TooManyError(say("This seat is open in too many places.")))
    with room.listen(listener):
        yield


@router.post("/poll")
async def poll(body: bodies.Poll, visit: Visiting) -> Response:
    """The socket's messages over plain HTTP."""
    caller, room = visit.caller, visit.room
    listener = _Poller(visit.digest, room.table.person_with(visit.digest), body.in_view)
    with caller.services.throttle.connection(caller.address), _listening(caller, room, listener):
        if body.wait and not room.missed_since(body.after):
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await listener.woken.wait()
        if listener.farewell:
            raise listener.farewell
        messages = [*room.greeting(listener), *room.missed_since(body.after)]
    return Response(f'{{"messages":[{",".join(messages)}]}}', media_type="application/json")


@router.websocket("/socket")
async def socket(websocket: WebSocket, table_id: str) -> None:
    caller = caller_of(websocket)
    if not _from_our_page(websocket, caller.services.settings.public_url):
        await websocket.close(CloseCode.POLICY_VIOLATION)
        return
    with suppress(WebSocketDisconnect, TimeoutError):
        await websocket.accept()
        try:
            caller.spend("requests")
            with caller.services.throttle.connection(caller.address):
                await _converse(websocket, caller, await caller.services.hall.room(table_id))
        except RefusalError as refusal:
            if not websocket.state.wire.hung_up:
                websocket.state.wire.send(_error(refusal))
                await websocket.close(CloseCode.POLICY_VIOLATION)


def _from_our_page(websocket: WebSocket, public_url: str | None) -> bool:
    """Browsers always name their page's origin; other programs send none, and need no guarding."""
    origin = websocket.headers.get("origin")
    ours = (websocket.headers.get("host", "").lower(), urlsplit(public_url or "").netloc.lower())
    return origin is None or origin.lower().partition("://")[2] in filter(None, ours)


async def _converse(websocket: WebSocket, caller: Caller, room: Room) -> None:
    async with asyncio.timeout(HELLO_SECONDS):
        hello = await _next_frame(websocket)
    await caller.services.hall.refresh(room)
    digest = token_hash(hello.token) if hello.token else None
    listener = _Socket(digest, room.table.person_with(digest), hello.in_view, websocket.state.wire)
    name = f"{id(listener)}/{listener.since}"
    with _listening(caller, room, listener):
        for message in (*room.greeting(listener), *room.missed_since(hello.after)):
            listener.tell(message)
        while not listener.wire.hung_up:
            frame = await _next_frame(websocket)
            caller.services.throttle.spend("frames", name)
            if frame.action is None:
                room.audience.set_in_view(listener, frame.in_view)
                listener.tell(encode({"type": "pong", "now": time.time()}))
            else:
                await _act(caller, room, listener, frame.ply, frame.action)


async def _act(caller: Caller, room: Room, listener: Listener, ply: int, action: str) -> None:
    """The update that everyone gets is the acknowledgement."""
    try:
        try:
            await caller.act(room, listener.digest, ply, action)
        except (ConflictError, ForbiddenError):
            # The sender may have heard from another server of something that this one has not.
            await caller.services.hall.refresh(room)
            await caller.act(room, listener.digest, ply, action)
    except (RefusalError, PasaError) as refusal:
        listener.tell(encode({"type": "refused", "ply": ply, "error": fault_of(refusal)}))


async def _next_frame(websocket: WebSocket) -> bodies.Frame:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        return bodies.Frame.model_validate_json(message.get("text") or "")
    except ValidationError:
        raise BadRequestError(
            say("A frame is a JSON object of token, after, in_view, ply and action.")
        ) from None

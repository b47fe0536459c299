"""Telling pages what happens: over a WebSocket, or by long polling where that is blocked."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from pasa.common.phrases import say
from pasa.server import bodies
from pasa.server.context import Caller, Visiting, caller_of
from pasa.server.faults import fault_of
from pasa.tables.audience import Listener
from pasa.tables.keys import token_hash
from pasa.tables.refusals import BadRequestError, RefusalError, TooManyError
from pasa.tables.room import Room
from pasa.tables.views import encode

POLL_SECONDS = 4  # short, since a poll that does not return is how a page notices a dead line
HELLO_SECONDS = 10
FAREWELL_SECONDS = 1
CONNECTIONS_PER_PLAYER = 8
POLICY_VIOLATION = 1008

router = APIRouter(prefix="/api/tables/{table_id}")


@contextmanager
def _listening(caller: Caller, room: Room, digest: str | None, in_view: bool) -> Iterator[Listener]:
    person = room.table.person_with(digest)
    alike = [other for other in room.audience.listeners if other.person == person]
    if person is None:
        caller.services.throttle.require_room_to_watch(len(alike))
    elif len(alike) >= CONNECTIONS_PER_PLAYER:
        # Most likely dead ones, left by a phone that keeps changing networks.
        min(alike, key=lambda other: other.since).drop(
            TooManyError(say("This seat is open in too many places."))
        )
    with room.listen(digest, in_view) as listener:
        yield listener


@router.post("/poll")
async def poll(body: bodies.Poll, visit: Visiting) -> Response:
    """The socket's messages over plain HTTP."""
    caller, room = visit.caller, visit.room
    with (
        caller.services.throttle.connection(caller.address),
        _listening(caller, room, visit.digest, body.in_view) as listener,
    ):
        if body.wait and not room.missed_since(body.after):
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await listener.news()
        if listener.farewell:
            raise listener.farewell
        messages = [*room.greeting(listener), *room.missed_since(body.after)]
    return Response(f'{{"messages":[{",".join(messages)}]}}', media_type="application/json")


@router.websocket("/socket")
async def socket(websocket: WebSocket, table_id: str) -> None:
    caller = caller_of(websocket)
    if not _from_our_page(websocket, caller.services.settings.public_url):
        await websocket.close(POLICY_VIOLATION)
        return
    with suppress(WebSocketDisconnect, TimeoutError):
        await websocket.accept()
        try:
            caller.spend("requests")
            with caller.services.throttle.connection(caller.address):
                await _converse(websocket, caller, await caller.services.hall.room(table_id))
        except RefusalError as refusal:
            async with asyncio.timeout(FAREWELL_SECONDS):
                await websocket.send_text(encode({"type": "error", "error": fault_of(refusal)}))
                await websocket.close(POLICY_VIOLATION)


def _from_our_page(websocket: WebSocket, public_url: str | None) -> bool:
    """Browsers always name their page's origin; other programs send none, and need no guarding."""
    origin = websocket.headers.get("origin")
    ours = (websocket.headers.get("host", "").lower(), urlsplit(public_url or "").netloc.lower())
    return origin is None or origin.lower().partition("://")[2] in filter(None, ours)


async def _converse(websocket: WebSocket, caller: Caller, room: Room) -> None:
    async with asyncio.timeout(HELLO_SECONDS):
        hello = await _next_frame(websocket)
    if room.closed:
        return
    digest = token_hash(hello.token) if hello.token else None
    with _listening(caller, room, digest, hello.in_view) as listener:
        for message in (*room.greeting(listener), *room.missed_since(hello.after)):
            listener.tell(message)
        jobs = [
            asyncio.create_task(_relay(websocket, listener)),
            asyncio.create_task(_answer_pings(websocket, caller, room, listener)),
            asyncio.create_task(listener.dropped.wait()),
        ]
        try:
            await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for job in jobs:
                job.cancel()
            outcomes = await asyncio.gather(*jobs, return_exceptions=True)
    for outcome in (*outcomes, listener.farewell):
        if isinstance(outcome, Exception):
            raise outcome


async def _relay(websocket: WebSocket, listener: Listener) -> None:
    while True:
        await listener.news()
        for message in listener.take():
            await websocket.send_text(message)


async def _answer_pings(
    websocket: WebSocket, caller: Caller, room: Room, listener: Listener
) -> None:
    while True:
        frame = await _next_frame(websocket)
        caller.services.throttle.spend("frames", f"{id(listener)}/{listener.since}")
        room.audience.set_in_view(listener, frame.in_view)
        listener.tell(encode({"type": "pong", "now": time.time()}))


async def _next_frame(websocket: WebSocket) -> bodies.Frame:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        return bodies.Frame.model_validate_json(message.get("text") or "")
    except ValidationError:
        raise BadRequestError(
            say("A frame is a JSON object of token, after and in_view.")
        ) from None

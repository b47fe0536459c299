"""What a route is handed: the server's parts, the table asked for, and who is asking."""

import hmac
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from pasa.hosting.live_table import Room
from pasa.hosting.tables import Hall
from pasa.i18n.phrases import say
from pasa.server.metrics import Metrics
from pasa.server.settings import Settings
from pasa.server.throttle import Rate, Throttle, address_of
from pasa.server.workshop.benches import Benches
from pasa.store.entry import Entry
from pasa.table import access
from pasa.table.keys import token_hash
from pasa.table.refusals import ForbiddenError
from pasa.web.pages import Pages


@dataclass(frozen=True)
class Services:
    settings: Settings
    hall: Hall
    throttle: Throttle
    pages: Pages
    benches: Benches
    metrics: Metrics


@dataclass(frozen=True)
class Caller:
    services: Services
    address: str

    def spend(self, rate: Rate) -> None:
        self.services.throttle.spend(rate, self.address)

    async def act(self, room: Room, digest: str | None, ply: int, action: str) -> None:
        began = time.perf_counter()
        await room.act(digest, ply, action)
        self.services.metrics.action_seconds.observe(time.perf_counter() - began)

    def may_make_table(self, password: str | None) -> None:
        if wanted := self.services.settings.password:
            self.services.throttle.require_some_left("wrong_guesses", self.address)
            if not hmac.compare_digest(token_hash(password or ""), token_hash(wanted)):
                self.spend("wrong_guesses")
                raise ForbiddenError(say("This server needs its password to make a table."))
        self.spend("tables")


@dataclass(frozen=True)
class Visit:
    """A caller at one table."""

    caller: Caller
    room: Room
    digest: str | None

    async def run(
        self, command: Callable[..., Sequence[Entry]], *arguments: object, rate: Rate = "commands"
    ) -> dict[str, Any]:
        """Run one of a player's commands, counted against that player and not their address."""
        person = access.member(self.room.table, self.digest)
        self.caller.services.throttle.spend(rate, f"{self.room.table.id}/{person}")
        await self.room.run(lambda table: command(table, self.digest, *arguments))
        return {}


def caller_of(connection: HTTPConnection) -> Caller:
    return Caller(connection.app.state.services, address_of(connection.scope))


async def _caller(request: Request) -> Caller:
    return caller_of(request)


async def _visit(
    table_id: str,
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> Visit:
    caller = caller_of(request)
    room = await caller.services.hall.room(table_id)
    digest = token_hash(bearer.credentials) if bearer else None
    return Visit(caller, room, digest)


async def _watching(visit: Annotated[Visit, Depends(_visit)]) -> Visit:
    access.require_sight(visit.room.table, visit.digest)
    return visit


async def seated(visit: Annotated[Visit, Depends(_visit)]) -> Visit:
    access.member(visit.room.table, visit.digest)
    visit.room.note_visit(visit.digest)
    return visit


Calling = Annotated[Caller, Depends(_caller)]
Visiting = Annotated[Visit, Depends(_visit)]
Watching = Annotated[Visit, Depends(_watching)]
Seated = Annotated[Visit, Depends(seated)]

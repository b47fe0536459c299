"""A roll or move that is plainly well formed skips the router, which costs more than the move."""

import re

from pydantic import ValidationError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pasa.errors import PasaError
from pasa.server import bodies, game_routes
from pasa.server.context import Caller, Services, Visit, seated
from pasa.server.faults import json_response, response_for
from pasa.server.throttle import address_of
from pasa.table.keys import token_hash
from pasa.table.refusals import RefusalError

_PATH = re.compile(r"/api/tables/(\w+)/actions")
_BEARER = re.compile(rb"Bearer ([\w-]+)")


class Shortcut:
    """It comes after the guard, so the body arrives in one piece."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = _PATH.fullmatch(scope.get("path", "").removeprefix(scope["root_path"]))
        bearer = path and _BEARER.fullmatch(dict(scope["headers"]).get(b"authorization", b""))
        if not (path and bearer and scope.get("method") == "POST"):
            await self._app(scope, receive, send)
            return
        request = await receive()
        try:
            body = bodies.Action.model_validate_json(request["body"])
            room = await self._services.hall.room(path[1])
            caller = Caller(self._services, address_of(scope))
            visit = await seated(Visit(caller, room, token_hash(bearer[1].decode())))
            response = json_response(await game_routes.act(body, visit))
        except ValidationError:

            async def receive_again() -> Message:
                return request

            await self._app(scope, receive_again, send)
            return
        except (RefusalError, PasaError) as refusal:
            response = response_for(refusal)
        await response(scope, receive, send)

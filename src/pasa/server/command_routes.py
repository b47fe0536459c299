"""The way in for the commands of a table's players and host: by HTTP, or on its socket.

It stands in front of FastAPI's router and middleware, which would cost a third of what a move does.
So its part of the OpenAPI description is written here.
"""

import inspect
import re
from typing import Any

from fastapi import Request
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from pasa.errors import PasaError
from pasa.server import push
from pasa.server.bodies import shape_of
from pasa.server.context import visit_of
from pasa.server.faults import json_response, response_for
from pasa.server.throttle import Rate
from pasa.table.access import Role, require
from pasa.table.commands import COMMANDS, Command
from pasa.table.refusals import RefusalError

TABLE = "/api/tables/{table_id}"
# Any other command counts as one of its sender's "commands".
RATES: dict[str, Rate | None] = {
    **dict.fromkeys(("actions", "counted", "answer", "start", "delete", "rematch")),
    "chat": "chat",
}

_SHAPES = {
    name: shape_of(name, function)
    for name, (role, function) in COMMANDS.items()
    if role in (Role.PLAYER, Role.HOST)
}
_ROUTES = {("DELETE", "") if name == "delete" else ("POST", f"/{name}"): name for name in _SHAPES}
_PATH = re.compile(TABLE.format(table_id="([^/]+)") + "(.*)")


def served_before(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        path = _PATH.fullmatch(scope.get("path", "").removeprefix(scope["root_path"]))
        if path and scope["type"] == "websocket" and path[2] == "/socket":
            return await push.socket(scope, receive, send, path[1])
        name = path and _ROUTES.get((scope.get("method", ""), path[2]))
        if not (path and name):
            return await app(scope, receive, send)
        try:
            response = json_response(await _carry_out(name, Request(scope, receive), path[1]))
        except (RefusalError, PasaError, ValidationError) as refusal:
            response = response_for(refusal)
        return await response(scope, receive, send)

    return serve


async def _carry_out(name: str, request: Request, table_id: str) -> dict[str, Any]:
    visit, shape = await visit_of(request, table_id), _SHAPES[name]
    person = require(visit.live.table, visit.digest, COMMANDS[name].role)
    visit.live.note_visit(visit.digest)
    body = shape.model_validate_json(await request.body() if shape.model_fields else "{}")
    if name == "rematch":
        visit.caller.spend("tables")
    if rate := RATES.get(name, "commands"):  # counted against the player, and not their address
        visit.caller.services.throttle.spend(rate, f"{table_id}/{person}")
    return await visit.run(Command(name, vars(body)))


def with_commands(description: dict[str, Any]) -> dict[str, Any]:
    """Adds them to an OpenAPI description."""
    table_id = {"name": "table_id", "in": "path", "required": True, "schema": {"type": "string"}}
    for (method, ending), name in _ROUTES.items():
        content = {"application/json": {"schema": _SHAPES[name].model_json_schema()}}
        body = {"requestBody": {"required": True, "content": content}}
        description["paths"].setdefault(TABLE + ending, {})[method.lower()] = {
            "operationId": name,
            "description": inspect.getdoc(COMMANDS[name].function) or "",
            "parameters": [table_id],
            "security": [{"HTTPBearer": []}],
            "responses": {"200": {"description": "Done, and stored"}},
            **(body if _SHAPES[name].model_fields else {}),
        }
    return description

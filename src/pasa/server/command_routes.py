"""A route for each command of a table's players and host.

They are Starlette's plain routes, because FastAPI's cost about half as much again as a move does.
So their part of the OpenAPI description is written here.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from pasa.server.bodies import Body, shape_of
from pasa.server.context import visit_of
from pasa.server.faults import json_response
from pasa.server.throttle import Rate
from pasa.table.access import Role, require
from pasa.table.commands import COMMANDS, Command

TABLE = "/api/tables/{table_id}"
# Any other command counts as one of its sender's "commands".
RATES: dict[str, Rate | None] = {
    **dict.fromkeys(("actions", "counted", "answer", "start", "delete", "rematch")),
    "chat": "chat",
}


def add_to(app: FastAPI) -> None:
    operations: dict[tuple[str, str], dict[str, Any]] = {}
    for name, (role, function) in COMMANDS.items():
        if role in (Role.PLAYER, Role.HOST):
            path, method = (TABLE, "delete") if name == "delete" else (f"{TABLE}/{name}", "post")
            shape = shape_of(name, function)
            app.add_route(path, _endpoint(name, role, shape), [method])
            operations[path, method] = _operation(name, inspect.getdoc(function), shape)
    describe_the_rest = app.openapi

    def describe() -> dict[str, Any]:
        description = describe_the_rest()
        for (path, method), operation in operations.items():
            description["paths"].setdefault(path, {})[method] = operation
        return description

    app.openapi = describe  # type: ignore[method-assign]


def _endpoint(name: str, role: Role, shape: type[Body]) -> Callable[[Request], Awaitable[Response]]:
    rate, takes_body = RATES.get(name, "commands"), bool(shape.model_fields)

    async def endpoint(request: Request) -> Response:
        visit = await visit_of(request, request.path_params["table_id"])
        person = require(visit.live.table, visit.digest, role)
        visit.live.note_visit(visit.digest)
        try:
            arguments = vars(shape.model_validate_json(await request.body())) if takes_body else {}
        except ValidationError as error:
            problems = [each | {"loc": ("body", *each["loc"])} for each in error.errors()]
            raise RequestValidationError(problems) from None
        if name == "rematch":
            visit.caller.spend("tables")
        if rate:  # counted against the player, and not their address
            visit.caller.services.throttle.spend(rate, f"{visit.live.table.id}/{person}")
        return json_response(await visit.run(Command(name, arguments)))

    return endpoint


def _operation(name: str, about: str | None, shape: type[Body]) -> dict[str, Any]:
    table_id = {"name": "table_id", "in": "path", "required": True, "schema": {"type": "string"}}
    content = {"application/json": {"schema": shape.model_json_schema()}}
    return {
        "operationId": name,
        "description": about or "",
        "parameters": [table_id],
        "security": [{"HTTPBearer": []}],
        "responses": {"200": {"description": "Done, and stored"}},
        **({"requestBody": {"required": True, "content": content}} if shape.model_fields else {}),
    }

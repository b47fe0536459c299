"""The API of tables. A route is made for each of the table's commands and questions."""

import inspect
import math
import re
import time
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from pasa.common.checks import is_list
from pasa.hosting import replies
from pasa.server import bodies
from pasa.server.context import Caller, Calling, Visiting, visit_of
from pasa.server.faults import json_response
from pasa.server.throttle import Rate
from pasa.table import creation, keys
from pasa.table.access import Role, require
from pasa.table.commands import COMMANDS, Command
from pasa.table.questions import QUESTIONS, Question, effort
from pasa.table.refusals import NotFoundError

TABLE = "/api/tables/{table_id}"
# Any other command counts as one of its sender's "commands".
RATES: dict[str, Rate | None] = {
    **dict.fromkeys(("actions", "counted", "answer", "start", "delete", "rematch")),
    "chat": "chat",
}
# For OpenAPI. FastAPI's own way of reading these costs more than a move does.
_ID_AND_TOKEN = {
    "parameters": [
        {"name": "table_id", "in": "path", "required": True, "schema": {"type": "string"}}
    ],
    "security": [{"HTTPBearer": []}],
}

router = APIRouter()


def _add_command(name: str, method: str, path: str) -> None:
    role, function = COMMANDS[name]
    shape, rate = bodies.shape_of(name, function), RATES.get(name, "commands")
    takes_body = bool(shape.model_fields)

    async def command(request: Request) -> Response:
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

    content = {"application/json": {"schema": shape.model_json_schema()}}
    body = {"requestBody": {"required": True, "content": content}} if takes_body else {}
    about = {"name": name, "description": inspect.getdoc(function)}
    router.api_route(path, methods=[method], openapi_extra=_ID_AND_TOKEN | body, **about)(command)  # type: ignore[arg-type]


def _add_question(name: str, path: str) -> None:
    role, function = QUESTIONS[name]

    async def at_ply(visit: Visiting, ply: int | None = None) -> Response:
        table, question = visit.live.table, Question(name, {} if ply is None else {"ply": ply})
        require(table, visit.digest, role)
        if effort(table, question):
            visit.caller.spend("replays")
        tables = visit.caller.services.tables
        answer, complete = await replies.to_question(tables, visit.live, visit.digest, question)
        response = Response(answer, 200 if complete else 202, media_type="application/json")
        if name == "record":
            file = f"{table.position.terms.game}-{table.id[:6]}.json"
            response.headers["Content-Disposition"] = f'attachment; filename="{file}"'
        return response

    async def as_it_stands(visit: Visiting) -> Response:
        return await at_ply(visit)

    read = at_ply if "ply" in inspect.signature(function).parameters else as_it_stands
    router.get(path, name=name, description=inspect.getdoc(function))(read)


_add_command("delete", "DELETE", TABLE)
for _name, _row in COMMANDS.items():
    if _row.role in (Role.PLAYER, Role.HOST) and _name != "delete":
        _add_command(_name, "POST", f"{TABLE}/{_name}")
for _name in [name for name in QUESTIONS if name != "snapshot"]:
    _add_question(_name, TABLE if _name == "state" else f"{TABLE}/{_name}")


@router.post(f"{TABLE}/join")
async def join(body: bodies.Join, visit: Visiting) -> dict[str, str]:
    """Take an open seat, and get its `token`."""
    token = keys.token_from(visit.live.table.id, body.key) if body.key else keys.new_token()
    newcomer = visit._replace(digest=keys.token_hash(token))
    return {"token": token} | await newcomer.run(Command("join", body.model_dump(exclude={"key"})))


async def _create(caller: Caller, make: Any, body: Any, game: dict[str, Any]) -> dict[str, str]:
    caller.may_make_table(body.password)
    token, own_board, play = keys.new_token(), game.get("board") is not None, game.get("play")
    wish = body.model_dump(exclude={"password"})
    live = await caller.services.tables.create(
        partial(make, keys.token_hash(token), time.time(), **wish),
        math.inf if own_board else len(play) if is_list(play) else 0,
        own_board=own_board,
    )
    return {"id": live.table.id, "token": token}


@router.post("/api/tables", status_code=201)
async def make_table(body: bodies.NewTable, caller: Calling) -> dict[str, str]:
    return await _create(caller, creation.new_table, body, vars(body))


@router.post("/api/records", status_code=201)
async def open_record(body: bodies.SavedGame, caller: Calling) -> dict[str, str]:
    """Make a table that has got as far as a saved game."""
    return await _create(caller, creation.from_record, body, body.record)


@router.post("/api/codes")
async def find_table(body: bodies.Code, caller: Calling) -> dict[str, str]:
    """The table with this short code. Digits of any script count; spaces and dashes do not."""
    caller.services.throttle.require_some_left("wrong_guesses", caller.address)
    digits = "".join(str(int(digit)) for digit in re.findall(r"\d", body.code))
    try:
        return {"id": await caller.services.tables.with_code(digits)}
    except NotFoundError:
        caller.spend("wrong_guesses")
        raise

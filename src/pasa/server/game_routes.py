"""Making a table, playing at it, and reading it."""

import re
from typing import Any

from fastapi import APIRouter, Response

from pasa.server import bodies
from pasa.server.context import Calling, Seated, Visiting, Watching
from pasa.server.faults import json_response
from pasa.table import creation as founding
from pasa.table import keys, lobby, play, readout, teaching, views
from pasa.table import record as filed
from pasa.table.refusals import NotFoundError

router = APIRouter(prefix="/api")


@router.post("/tables", status_code=201)
async def make_table(body: bodies.NewTable, caller: Calling) -> dict[str, str]:
    caller.may_make_table(body.password)
    token = keys.new_token()
    request = body.model_dump(include={"game", "preset", "rules", "board"}, exclude_none=True)
    digest, lesson = keys.token_hash(token), body.lesson.model_dump() if body.lesson else None
    room = await caller.services.hall.create(
        lambda: founding.new_table(
            request, body.seats, body.names, body.chosen(), digest, body.wait, lesson
        ),
        own_board=body.board is not None,
    )
    return {"id": room.table.id, "token": token}


@router.post("/records", status_code=201)
async def open_record(body: bodies.SavedGame, caller: Calling) -> dict[str, str]:
    """Make a table that has got as far as a saved game."""
    caller.may_make_table(body.password)
    token = keys.new_token()
    digest = keys.token_hash(token)
    room = await caller.services.hall.create(
        lambda: founding.from_record(body.record, digest),
        own_board=body.record.get("board") is not None,
    )
    return {"id": room.table.id, "token": token}


@router.post("/codes")
async def find_table(body: bodies.Code, caller: Calling) -> dict[str, str]:
    """The table with this short code. Digits of any script count; spaces and dashes do not."""
    caller.services.throttle.require_some_left("wrong_guesses", caller.address)
    digits = "".join(str(int(digit)) for digit in re.findall(r"\d", body.code))
    try:
        return {"id": await caller.services.hall.with_code(digits)}
    except NotFoundError:
        caller.spend("wrong_guesses")
        raise


@router.get("/tables/{table_id}")
async def read_table(visit: Watching) -> Response:
    table = visit.room.table
    return json_response(
        {
            "state": table.position.summary() if table.started else None,
            "record": filed.referee_request(table),
            "table": views.table_view(table),
            **views.task_view(table),
        }
    )


@router.delete("/tables/{table_id}")
async def delete_table(visit: Seated) -> dict[str, Any]:
    await visit.room.delete(visit.digest)
    return {}


@router.post("/tables/{table_id}/join")
async def join(body: bodies.Join, visit: Visiting) -> dict[str, str]:
    token = keys.token_from(visit.room.table.id, body.key) if body.key else keys.new_token()
    digest = keys.token_hash(token)
    await visit.room.run(lambda table: lobby.join(table, digest, body.name, body.colour))
    table = visit.room.table
    visit.room.note_visit(digest)
    return {"token": token, "colour": table.colours_of(table.person_with(digest))[0]}


@router.post("/tables/{table_id}/start")
async def start(visit: Seated) -> dict[str, Any]:
    await visit.room.run(lambda table: lobby.start(table, visit.digest))
    return {}


@router.post("/tables/{table_id}/actions")
async def act(body: bodies.Action, visit: Seated) -> dict[str, Any]:
    await visit.caller.act(visit.room, visit.digest, body.ply, body.action)
    return {}


@router.post("/tables/{table_id}/hint")
async def hint(body: bodies.AtPly, visit: Seated) -> dict[str, str]:
    """The expert's move. Everyone at the table is told first that it was asked for."""
    position = visit.room.table.position
    await visit.run(play.note_hint, body.ply)
    return {"action": await visit.caller.services.hall.coach.best_move(position)}


@router.post("/tables/{table_id}/counted")
async def counted(body: bodies.Counted, visit: Seated) -> dict[str, Any]:
    await visit.room.run(lambda table: teaching.counted(table, visit.digest, body.ply, body.slips))
    return {}


@router.post("/tables/{table_id}/answer")
async def answer(body: bodies.Answer, visit: Seated) -> dict[str, Any]:
    await visit.room.run(
        lambda table: teaching.answer(table, visit.digest, body.ply, body.slips, body.answer)
    )
    return {}


@router.get("/tables/{table_id}/chances")
async def read_chances(visit: Watching, ply: int | None = None) -> Response:
    """Snakes and Ladders: the exact chances to win after `ply` actions, and from then on."""
    visit.caller.spend("replays")
    table = visit.room.table
    first = len(table.played) if ply is None else ply
    chances = await visit.caller.services.hall.solver.chances(table, first)
    return json_response({"ply": first, "chances": chances})


@router.get("/tables/{table_id}/whereabouts")
async def read_whereabouts(visit: Watching, ply: int | None = None) -> Response:
    """Where each colour's pieces are after `ply` actions, in sentences."""
    table = visit.room.table
    position = table.position
    if ply is not None and ply != len(table.played):
        visit.caller.spend("replays")
        position = await visit.caller.services.hall.aside(lambda: readout.position_at(table, ply))
    return json_response({"players": readout.in_words(position)})


@router.get("/tables/{table_id}/review")
async def read_review(visit: Watching) -> Response:
    """202 with the `progress` so far, until there is a `review`."""
    review = visit.caller.services.hall.coach.review(visit.room.table)
    if isinstance(review, float):
        return json_response({"progress": review}, 202)
    return json_response({"progress": 1, "review": review})


@router.post("/tables/{table_id}/rematch")
async def rematch(visit: Seated) -> dict[str, str]:
    """The next game's table. Every player's token works there too."""
    visit.caller.spend("tables")
    return {"id": await visit.caller.services.hall.rematch(visit.room, visit.digest)}


@router.get("/tables/{table_id}/record")
async def download_record(visit: Watching) -> Response:
    table = visit.room.table
    disposition = f'attachment; filename="{table.position.terms.game}-{table.id[:6]}.json"'
    return json_response(filed.full_record(table), headers={"Content-Disposition": disposition})


@router.get("/tables/{table_id}/history")
async def read_history(visit: Watching) -> Response:
    visit.caller.spend("replays")
    updates = await visit.caller.services.hall.history(visit.room.table.id)
    return Response(updates, media_type="application/json")


@router.get("/tables/{table_id}/tallies")
async def read_tallies(visit: Watching) -> Response:
    visit.caller.spend("replays")
    return json_response(views.tallies(visit.room.table))


@router.get("/tables/{table_id}/scene")
async def read_scene(visit: Watching) -> Response:
    """The board's picture, and where on it each step or square lies."""
    visit.caller.spend("replays")
    position, lesson = visit.room.table.position, visit.room.table.lesson

    def draw() -> Response:
        scene = position.scene(lesson.squares if lesson else ())
        return json_response({"svg": scene.svg(), **scene.geometry()})

    return await visit.caller.services.hall.aside(draw)

"""The commands of a table's host and players, other than playing. Each answers `{}`."""

from typing import Any

from fastapi import APIRouter

from pasa.server import bodies
from pasa.server.context import Seated
from pasa.table import lobby
from pasa.table import people as company

router = APIRouter(prefix="/api/tables/{table_id}")


@router.post("/seats")
async def fill_seat(body: bodies.FillSeat, visit: Seated) -> dict[str, Any]:
    return await visit.run(lobby.fill_seat, body.colour, body.holder)


@router.post("/strings")
async def add_dice_string(body: bodies.DiceString, visit: Seated) -> dict[str, Any]:
    return await visit.run(lobby.add_string, body.string)


@router.post("/settings")
async def change_settings(body: bodies.TableSettings, visit: Seated) -> dict[str, Any]:
    return await visit.run(company.change_settings, body.chosen())


@router.post("/remove")
async def remove_player(body: bodies.OfSeat, visit: Seated) -> dict[str, Any]:
    return await visit.run(company.remove, body.colour)


@router.post("/chat")
async def chat(body: bodies.Chat, visit: Seated) -> dict[str, Any]:
    return await visit.run(company.chat, body.text, rate="chat")


@router.post("/pause")
async def pause(body: bodies.Pause, visit: Seated) -> dict[str, Any]:
    return await visit.run(company.pause, body.paused)


@router.post("/leave")
async def leave(visit: Seated) -> dict[str, Any]:
    return await visit.run(company.leave)


@router.post("/return")
async def take_seat_back(visit: Seated) -> dict[str, Any]:
    return await visit.run(company.take_back)


@router.post("/stand-in")
async def hand_seat_to_bot(body: bodies.OfSeat, visit: Seated) -> dict[str, Any]:
    return await visit.run(company.stand_in, body.colour, visit.room.audience.presence)


@router.post("/host")
async def take_over_as_host(visit: Seated) -> dict[str, Any]:
    return await visit.run(company.claim_host, visit.room.audience.presence)


@router.post("/give-up")
async def give_up(visit: Seated) -> dict[str, Any]:
    return await visit.run(company.give_up)

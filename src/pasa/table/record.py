"""What a table adds to a game's record: who played, which moves stand-ins made, and the dice."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from pasa import bots
from pasa.common.checks import as_mapping, is_list, is_whole, quoted
from pasa.common.game import RECORD_FORMAT
from pasa.errors import PasaError
from pasa.table.dice import commitment_to
from pasa.table.state import Table

DICE_STRING = "[0-9A-Za-z]{1,64}"
MOST_STRINGS = 64
_HEX_32_BYTES = "[0-9a-f]{64}"


class Proof(NamedTuple):
    """All that is needed to check a game's dice. The secret is withheld until the game ends."""

    commitment: str
    strings: list[str]
    secret: str | None
    first_roll: int  # the rolls before this one came from a file

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}


def proof_of(table: Table) -> dict[str, Any]:
    if table.imported_dice:
        return table.imported_dice
    secret = table.secret if table.finished else None
    strings = list(table.strings.values())
    return Proof(commitment_to(table.secret), strings, secret, table.imported_rolls + 1).to_json()


def referee_request(table: Table) -> dict[str, Any]:
    return table.position.terms.to_json() | {"play": [played.action for played in table.played]}


def full_record(table: Table) -> dict[str, Any]:
    """The game as a file, which can be opened again and have its dice checked."""
    seats = table.seats.items()
    stand_ins = [ply for ply, played in enumerate(table.played) if played.by == "stand_in"]
    return {
        "format": RECORD_FORMAT,
        **referee_request(table),
        "names": {colour: seat.name for colour, seat in seats if seat.name},
        "bots": {colour: seat.bot for colour, seat in seats if seat.is_bots},
        "stand_ins": sorted([*table.imported_stand_ins, *stand_ins]),
        "given_up": table.given_up,
        "dice": proof_of(table),
    }


def names_in(record: Mapping[str, Any]) -> tuple[Mapping[str, str], Mapping[str, str]]:
    """A record's names and bots, by colour."""
    names = as_mapping(record.get("names", {}), "names", PasaError)
    for name in names.values():
        if not isinstance(name, str):
            raise PasaError(f"a name is text, not {quoted(name)}")
    seats = as_mapping(record.get("bots", {}), "bots", PasaError)
    for bot in seats.values():
        bots.named(bot)
    return names, seats


def stand_ins_in(record: Mapping[str, Any]) -> set[int]:
    plies = record.get("stand_ins", [])
    played = range(len(record.get("play", [])))
    if not (is_list(plies) and all(is_whole(ply) and ply in played for ply in plies)):
        raise PasaError(f"stand_ins must be a list of indexes into play, not {quoted(plies)}")
    return set(plies)


def proof_in(record: Mapping[str, Any]) -> Proof | None:
    if "dice" not in record:
        return None
    dice = as_mapping(record["dice"], "dice", PasaError)
    commitment, secret = dice.get("commitment"), dice.get("secret")
    strings, first_roll = dice.get("strings", []), dice.get("first_roll", 1)
    if not _matches(_HEX_32_BYTES, commitment):
        raise PasaError(f"the dice's commitment must be 64 hex digits, not {quoted(commitment)}")
    if secret is not None and not _matches(_HEX_32_BYTES, secret):
        raise PasaError(f"the dice's secret must be 64 hex digits, not {quoted(secret)}")
    if not (
        is_list(strings)
        and len(strings) <= MOST_STRINGS
        and all(_matches(DICE_STRING, string) for string in strings)
    ):
        raise PasaError(f"the dice's strings must be letters and digits, not {quoted(strings)}")
    if not is_whole(first_roll) or first_roll < 1:
        raise PasaError(f"the dice's first_roll counts from 1, not {quoted(first_roll)}")
    return Proof(str(commitment), list(strings), secret, first_roll)


def _matches(pattern: str, value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(pattern, value) is not None

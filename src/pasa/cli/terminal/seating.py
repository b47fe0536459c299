"""Who sits where, from `--people` and `--bots`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pasa import bots
from pasa.common.checks import known
from pasa.errors import PasaError
from pasa.records import position_class
from pasa.table.text import clean_name

USUAL_BOTS = {"ludo": "medium,medium,medium", "snakes": "easy"}


class Seating(NamedTuple):
    players: list[str]
    names: dict[str, str]
    bots: dict[str, str]


class _Player(NamedTuple):
    name: str = ""
    colour: str | None = None
    bot: str | None = None


def seat(game: str, people: str | None, robots: str | None) -> Seating:
    """People take the first seats, or those they ask for. Someone alone is given company."""
    colours = position_class(game).colours
    players = _people("1" if people is None else people, colours)
    if robots is None:
        robots = USUAL_BOTS[game] if len(players) < 2 else ""
    players += _bots(robots)
    if len(players) > len(colours):
        raise PasaError(f"this game takes at most {len(colours)} players, not {len(players)}")
    wished = [player.colour for player in players if player.colour]
    if len(set(wished)) < len(wished):
        raise PasaError(f"two people cannot both be {max(wished, key=wished.count)}")
    order = list(colours)
    if game == "ludo" and len(players) == 2:  # two sit opposite
        first = colours.index(wished[0]) if wished else 0
        order = [colours[first], colours[first - 2]]
    free = (colour for colour in order if colour not in wished)
    seats = {player.colour or next(free): player for player in players}
    return Seating(
        [colour for colour in colours if colour in seats],
        {colour: player.name for colour, player in seats.items() if player.name},
        {colour: player.bot for colour, player in seats.items() if player.bot},
    )


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",") if entry.strip()]


def _people(text: str, colours: Sequence[str]) -> list[_Player]:
    if re.fullmatch("[0-9]{1,3}", text):
        return [_Player()] * int(text)
    people = []
    for entry in _entries(text):
        name, equals, wish = entry.partition("=")
        colour = known(wish.strip().lower(), colours, "colour", PasaError) if equals else None
        people.append(_Player(clean_name(name), colour))
    return people


def _bots(text: str) -> list[_Player]:
    if text in ("0", "none"):
        return []
    entries = (entry.rpartition("=") for entry in _entries(text))
    return [
        _Player(clean_name(name), bot=known(level.strip().lower(), bots.BOTS, "bot", PasaError))
        for name, _, level in entries
    ]

"""Colours, and their seats in the core."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pasa.common.checks import as_mapping, is_list, known, quoted
from pasa.errors import PasaError, SetupError
from pasa.i18n.phrases import say

COLOURS = ("red", "green", "yellow", "blue", "orange", "purple", "teal", "pink")


def seat_of(colour: str) -> int:
    return COLOURS.index(colour)


def seat_mask(colours: Iterable[str]) -> int:
    return sum(1 << seat_of(colour) for colour in set(colours))


def checked_players(players: object, colours: Sequence[str], fewest: int) -> tuple[str, ...]:
    if not is_list(players):
        raise PasaError(f"players must be a list of colours, not {quoted(players)}")
    if not fewest <= len(players) <= len(colours):
        raise PasaError(
            say(
                "this game takes {fewest} to {most} players, not {given}",
                fewest=fewest,
                most=len(colours),
                given=len(players),
            )
        )
    chosen = tuple(known(player, colours, "colour", PasaError) for player in players)
    if list(chosen) != [colour for colour in colours if colour in chosen]:
        raise PasaError(f"players are listed once each, in seat order: {', '.join(colours)}")
    return chosen


def setup_seat(colour: object, players: Sequence[str]) -> int:
    """The seat of a colour that a setup names."""
    return seat_of(known(colour, players, "player", SetupError))


def by_seat(setup: Mapping[str, Any], key: str, players: Sequence[str]) -> dict[int, object]:
    """One of a setup's colour-to-place mappings, keyed by seat."""
    places = as_mapping(setup.get(key, {}), key, SetupError)
    return {setup_seat(colour, players): place for colour, place in places.items()}

"""What a table asks of the exact analysis, in plain data that can cross to a worker process."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from pasa.boards.analysis import exact, race
from pasa.errors import PasaError
from pasa.records import replay
from pasa.snakes.position import SnakesPosition


def require_ending(terms: Mapping[str, Any]) -> None:
    exact.require_ending(SnakesPosition.begin(terms))


def chances_from(record: Mapping[str, Any], first: int) -> list[list[float]]:
    """Each player's chance to win after `first` actions, and after each later one."""
    rows = []
    for position in islice(replay(record), first, None):
        if not isinstance(position, SnakesPosition):
            raise PasaError("only Snakes and Ladders has exact chances")
        rows.append([round(chance, 6) for chance in race.chances([position])[0]])
    return rows

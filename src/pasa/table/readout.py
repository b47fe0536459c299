"""The position in words, at any point of a table's game."""

from itertools import islice
from typing import Any

from pasa.common.position import Position
from pasa.i18n.phrases import say, to_json
from pasa.records import replay
from pasa.table.record import referee_request
from pasa.table.refusals import ConflictError
from pasa.table.state import Table


def position_at(table: Table, ply: int) -> Position:
    """Slow: it replays the game."""
    if not 0 <= ply <= len(table.played):
        raise ConflictError(say("The game has no such point."))
    return next(islice(replay(referee_request(table)), ply, None))


def in_words(position: Position) -> dict[str, Any]:
    return {
        colour: [to_json(phrase) for phrase in position.whereabouts(colour)]
        for colour in position.terms.players
    }

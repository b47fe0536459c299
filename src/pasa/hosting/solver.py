"""The exact analysis' services to the tables: whether a board ends, and who will win."""

from collections.abc import Mapping
from typing import Any

from pasa.boards.analysis import odds
from pasa.hosting.scheduler import Workers
from pasa.i18n.phrases import say
from pasa.table.record import referee_request
from pasa.table.refusals import ConflictError
from pasa.table.state import Table

MOST_WAITING = 200
MOST_ROWS = 200
LONGEST_GAME = 10_000  # actions


class Solver:
    def __init__(self) -> None:
        self._workers = Workers(1, niceness=5, most_waiting=MOST_WAITING)

    def close(self) -> None:
        self._workers.close()

    async def require_ending(self, terms: Mapping[str, Any]) -> None:
        await self._workers.run(odds.require_ending, terms)

    async def chances(self, table: Table, first: int) -> list[dict[str, float]]:
        """By colour, after `first` actions and after those that follow."""
        if not 0 <= first <= min(len(table.played), LONGEST_GAME):
            raise ConflictError(say("There are no chances for that point in the game."))
        record = referee_request(table)
        del record["play"][first + MOST_ROWS - 1 :]
        rows = await self._workers.run(odds.chances_from, record, first)
        return [dict(zip(record["players"], row, strict=True)) for row in rows]

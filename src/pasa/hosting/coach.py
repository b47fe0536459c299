"""The expert's services to the tables: its moves, hints and reviews."""

import asyncio
import os
from collections import OrderedDict
from dataclasses import dataclass
from random import Random
from typing import Any

from pasa import bots
from pasa.common.position import Position
from pasa.errors import PasaError
from pasa.hosting.scheduler import Workers
from pasa.i18n.phrases import say
from pasa.lab.review.game import PARTS, judge_part, summarise
from pasa.table.record import referee_request
from pasa.table.refusals import ConflictError, TooManyError, UnavailableError
from pasa.table.state import Table

MOST_THINKERS = 4
REVIEWS_KEPT = 50
MOST_REVIEWS_UNDER_WAY = 20


def _best_move(position: Position) -> str:
    return bots.choose(bots.named("expert"), position, Random()).notation


@dataclass
class _Review:
    parts_done: int = 0
    task: asyncio.Task[dict[str, Any] | Exception] | None = None


class Coach:
    def __init__(self) -> None:
        # Apart, so that no move ever waits behind a review.
        self._thinkers = Workers(max(1, min((os.cpu_count() or 1) - 1, MOST_THINKERS)), niceness=5)
        self._reviewer = Workers(1, niceness=10)
        self._reviews: OrderedDict[str, _Review] = OrderedDict()

    def close(self) -> None:
        for review in self._reviews.values():
            if review.task:
                review.task.cancel()
        self._thinkers.close()
        self._reviewer.close()

    async def best_move(self, position: Position) -> str:
        return await self._thinkers.run(_best_move, position)

    def review(self, table: Table) -> dict[str, Any] | float:
        """The review or, until it is ready, the share of it that is done."""
        if not table.finished:
            raise ConflictError(say("A game is reviewed once it is over."))
        review = self._reviews.get(table.id) or self._begin(table)
        if not (review.task and review.task.done()):
            return review.parts_done / (PARTS + 1)
        outcome = review.task.result()
        if isinstance(outcome, UnavailableError):
            del self._reviews[table.id]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _begin(self, table: Table) -> _Review:
        ready = [key for key, review in self._reviews.items() if review.task and review.task.done()]
        if len(self._reviews) - len(ready) >= MOST_REVIEWS_UNDER_WAY:
            raise TooManyError(say("The coach is busy with other games. Try again in a minute."))
        for key in ready[:-REVIEWS_KEPT]:
            del self._reviews[key]
        review = self._reviews[table.id] = _Review()
        review.task = asyncio.create_task(self._make(referee_request(table), review))
        return review

    async def _make(self, record: dict[str, Any], review: _Review) -> dict[str, Any] | Exception:
        judgements = []
        try:
            for part in range(PARTS):
                judgements += await self._reviewer.run(judge_part, record, part)
                review.parts_done += 1
            return await self._reviewer.run(summarise, record, judgements)
        except (PasaError, UnavailableError) as error:
            return error

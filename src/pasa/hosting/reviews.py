"""Reviews of finished games. Each is made in parts, so that a page can show its progress."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from pasa.errors import PasaError
from pasa.hosting.scheduler import QUOTAS, Scheduler
from pasa.i18n.phrases import say
from pasa.lab.review.game import PARTS, judge_part, summarise
from pasa.table.refusals import TooManyError, UnavailableError

REVIEWS_KEPT = 50


@dataclass
class _Review:
    task: asyncio.Task[dict[str, Any] | Exception] = field(init=False)
    parts_done: int = 0


class Reviews:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._reviews: dict[str, _Review] = {}

    def of(self, table_id: str, record: dict[str, Any]) -> dict[str, Any]:
        """The `progress` so far and, at 1, the `review`."""
        review = self._reviews.get(table_id) or self._begin(table_id, record)
        if not review.task.done():
            return {"progress": review.parts_done / (PARTS + 1)}
        outcome = review.task.result()
        if isinstance(outcome, UnavailableError):
            del self._reviews[table_id]
        if isinstance(outcome, Exception):
            raise outcome
        return {"progress": 1, "review": outcome}

    def _begin(self, table_id: str, record: dict[str, Any]) -> _Review:
        ready = [key for key, review in self._reviews.items() if review.task.done()]
        if len(self._reviews) - len(ready) >= QUOTAS["review"].most:
            raise TooManyError(say("The coach is busy with other games. Try again in a minute."))
        for key in ready[:-REVIEWS_KEPT]:
            del self._reviews[key]
        review = self._reviews[table_id] = _Review()
        review.task = asyncio.create_task(self._make(record, review))
        return review

    async def _make(self, record: dict[str, Any], review: _Review) -> dict[str, Any] | Exception:
        judgements = []
        try:
            for part in range(PARTS):
                judgements += await self._scheduler.run("review", judge_part, record, part)
                review.parts_done += 1
            return await self._scheduler.run("review", summarise, record, judgements)
        except (PasaError, UnavailableError) as error:
            return error

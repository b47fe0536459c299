"""The review of either game. That of Snakes and Ladders is exact, and needs SciPy."""

from collections.abc import Mapping, Sequence
from typing import Any

from pasa.boards.analysis import race
from pasa.i18n.phrases import say
from pasa.lab.review import ludo
from pasa.lab.review.judging import Judgement
from pasa.lab.review.ludo import PARTS, judge_part
from pasa.lab.review.outline import outline, positions_to_review

__all__ = ["PARTS", "judge_part", "summarise"]


def summarise(record: Mapping[str, Any], judgements: Sequence[Judgement]) -> dict[str, Any]:
    if record.get("game") == "ludo":
        return ludo.summarise(record, judgements)
    positions = positions_to_review(record)
    caveat = say("This game is all luck: there are no choices to review.")
    return outline(positions[0], race.chances(positions), caveat, {})

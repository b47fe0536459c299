"""The boards that come with pasa. Once released, a name keeps its board."""

from collections.abc import Mapping

from pasa.boards.design import Design
from pasa.i18n.phrases import Phrase, say
from pasa.snakes.board import CLASSIC, Board


def _design(
    title: Phrase,
    size: int,
    columns: int,
    *,
    ladders: dict[int, int],
    snakes: dict[int, int],
    penalties: Mapping[int, int] | None = None,
) -> Design:
    return Design(Board(size, ladders | snakes, penalties or {}, columns), title.text)


BUILT_IN: Mapping[str, Design] = {
    "classic": Design(CLASSIC, say("Classic").text),
    "first": _design(say("First steps"), 20, 5, ladders={3: 6, 10: 19}, snakes={15: 8, 17: 9}),
    "garden": _design(
        say("Garden path"), 30, 6, ladders={2: 9, 5: 18, 12: 14}, snakes={21: 11, 26: 13, 28: 19}
    ),
    "river": _design(
        say("River walk"),
        48,
        8,
        ladders={5: 19, 6: 10, 11: 39, 21: 34},
        snakes={14: 4, 32: 2, 41: 24, 45: 38, 47: 28},
    ),
    "jungle": _design(
        say("Jungle trail"),
        64,
        8,
        ladders={2: 17, 6: 24, 12: 30, 18: 49, 54: 57},
        snakes={19: 4, 39: 21, 40: 23, 56: 37, 61: 44, 63: 29},
        penalties={8: 1, 59: 1},
    ),
    "mountain": _design(
        say("Mountain climb"),
        100,
        10,
        ladders={2: 40, 5: 47, 9: 30, 28: 53, 43: 79, 66: 77, 89: 93},
        snakes={25: 18, 31: 7, 64: 46, 81: 60, 88: 50, 90: 70, 95: 67, 98: 85, 99: 78},
        penalties={37: 1, 73: 2},
    ),
    "voyage": _design(
        say("Long voyage"),
        144,
        12,
        ladders={3: 23, 7: 32, 8: 16, 11: 13, 21: 54, 38: 61, 74: 123, 87: 109, 103: 136, 115: 139},
        snakes={37: 9, 41: 5, 62: 40, 70: 26, 82: 57, 111: 55, 134: 104, 140: 45, 143: 49},
    ),
}

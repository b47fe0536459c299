"""How well a set of snakes and ladders sits on a grid. Lengths are in squares."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pasa.snakes.board import Board, row_and_column, rows_of

CLEARANCE = 0.7  # between the end of one jump and the body of another
FLATTEST = 2  # columns crossed for each row
SHARPEST_CROSSING = math.radians(35)
MOST_LOPSIDED = 4  # snakes for each ladder, or ladders for each snake
FAR = 5.0  # a square is no emptier for being further than this from a jump
SHAPES_KEPT = 2048


class Jump(NamedTuple):
    start: int
    end: int


class _Shape(NamedTuple):
    gaps: NDArray[np.float64]  # from each square to the nearest point of a jump
    covers: frozenset[int]  # the squares where no other jump may end
    touches: frozenset[int]  # two jumps that cross share one of these


def tidy_columns(size: int) -> int:
    """Nearly square, and with a full top row where the size allows."""
    side = math.sqrt(size)

    def flaw(columns: int) -> tuple[float, int]:
        gaps = -size % columns
        return (gaps > 0) + 0.1 * gaps + round(abs(math.log(columns / side)), 6), -columns

    return min(range(math.ceil(side * 0.7), math.floor(side * 1.45) + 1), key=flaw)


class Grid:
    def __init__(self, blank: Board) -> None:
        self.size = blank.size
        self.rows, self.columns = rows_of(blank), min(blank.columns, blank.size)
        self.place = [row_and_column(blank, square) for square in range(blank.size + 1)]
        self.square_at = {self.place[square]: square for square in range(2, blank.size)}
        self.usual_count = max(2, round(0.55 * blank.size**0.72))
        self.longest = max(5.0, 0.7 * max(self.rows, self.columns))
        self._fewest_of_a_kind = max(1, round(self.usual_count / 5), min(2, blank.size // 20 * 2))
        self._points = np.array(self.place, dtype=float)
        self._far = np.full(len(self.place), FAR)
        self._shape = lru_cache(SHAPES_KEPT)(self._measure)

    def _vector(self, jump: Jump) -> tuple[int, int]:
        (row, column), (to_row, to_column) = self.place[jump.start], self.place[jump.end]
        return to_row - row, to_column - column

    def _measure(self, jump: Jump) -> _Shape:
        offsets = self._points - self._points[jump.start]
        way = np.array(self._vector(jump))
        along = np.clip((offsets * way).sum(axis=1) / (way * way).sum(), 0, 1)
        gaps = np.hypot(*(offsets - along[:, None] * way).T)
        within = (frozenset(np.flatnonzero(gaps < reach).tolist()) for reach in (CLEARANCE, 1))
        return _Shape(gaps, *within)

    def _crosses(self, one: Jump, other: Jump) -> bool:
        def parts(line: Jump, ends: Jump) -> bool:
            up, across = self._vector(line)
            first, second = (self._vector(Jump(line.start, end)) for end in ends)
            return (up * first[1] - across * first[0]) * (up * second[1] - across * second[0]) < 0

        return parts(one, other) and parts(other, one)

    def _angle(self, one: Jump, other: Jump) -> float:
        turn = (math.atan2(*self._vector(one)) - math.atan2(*self._vector(other))) % math.pi
        return min(turn, math.pi - turn)

    def admits(self, jump: Jump, others: Sequence[Jump]) -> bool:
        """Whether it changes rows, leaves the goal in view, and lies on no other."""
        up, across = self._vector(jump)
        if not up or abs(across) > FLATTEST * abs(up) or math.hypot(up, across) > self.longest:
            return False
        if not all(self._shape(other).covers.isdisjoint(jump) for other in others):
            return False
        covers = self._shape(jump).covers
        if self.size in covers or not all(map(covers.isdisjoint, others)):
            return False
        return all(self._angle(jump, o) > SHARPEST_CROSSING for o in self._crossed(jump, others))

    def _crossed(self, jump: Jump, others: Sequence[Jump]) -> list[Jump]:
        touches = self._shape(jump).touches
        near = (other for other in others if not touches.isdisjoint(self._shape(other).touches))
        return [other for other in near if self._crosses(jump, other)]

    def crossings_added(self, before: Sequence[Jump], after: Sequence[Jump]) -> int:
        """By a change of one jump."""
        gone, new = set(before).difference(after), set(after).difference(before)
        kept = [jump for jump in after if jump not in new]
        made, lost = (sum(len(self._crossed(jump, kept)) for jump in part) for part in (new, gone))
        return made - lost

    def _emptiness(self, jumps: Sequence[Jump], reach: float) -> float:
        """Grows with the squares that are further than `reach` from every jump."""
        gaps = np.minimum.reduce([self._far, *(self._shape(jump).gaps for jump in jumps)])[1:]
        return round(float((np.maximum(gaps - reach, 0) ** 2).sum()), 6)

    def imbalance(self, jumps: Sequence[Jump]) -> int:
        """How many more of the rarer kind a board needs before it will do."""
        ladders = sum(end > start for start, end in jumps)
        fewer, more = sorted((ladders, len(jumps) - ladders))
        return max(0, self._fewest_of_a_kind - fewer, math.ceil(more / MOST_LOPSIDED) - fewer)

    def ugliness(self, jumps: Sequence[Jump], crossings: int) -> float:
        """Zero is perfect. The weights were set by eye."""
        if not jumps:
            return math.inf
        ladders = [jump for jump in jumps if jump.end > jump.start]
        snakes = [jump for jump in jumps if jump.end < jump.start]
        heads = {snake.start for snake in snakes}
        vectors = [self._vector(jump) for jump in jumps]
        return (
            3 * crossings
            + 25 * self.imbalance(jumps)
            + 2 * (len(ladders) - len(snakes)) ** 2 / self.usual_count
            + 4 * (len(jumps) - self.usual_count) ** 2 / self.usual_count
            + 0.25 * self._emptiness(jumps, 0.7)
            + 0.12 * (self._emptiness(ladders, 1.7) + self._emptiness(snakes, 1.7))
            + 0.6 * sum(head + 1 in heads for head in heads)
            + 0.4 * sum(across == 0 for _, across in vectors)
            + sum(max(0, 2.2 - math.hypot(*vector)) for vector in vectors)
        )

"""What is to be expected of a lone token: turns, rolls and visits."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pasa.boards.analysis.markov.blas_threads import one_thread
from pasa.boards.analysis.markov.chain import NOWHERE, Array, Chain, chained_jumps
from pasa.boards.analysis.markov.solvers import Equations, Solver, UnsolvedError
from pasa.snakes.core import Layout, Rules

LEAK = 1e-7  # a game that is given up one roll in ten million is shorter, and easy to solve


class Means:
    def __init__(self, chain: Chain, solver: Solver) -> None:
        self._chain, self._solver = chain, solver
        self.turns_from = np.append(solver.totals(chain.turns.mean(axis=1)), 0)  # by state
        self.rolls_from = np.append(solver.totals(np.ones(chain.end)), 0)
        self.turns = float(self.turns_from[chain.start])

    @cached_property
    @one_thread()
    def _rolls_at(self) -> Array:
        return self._solver.visits((np.arange(self._chain.end) == self._chain.start) * 1.0)

    @one_thread()
    def deviation(self) -> float:
        """Of the turns. Worked in units of the mean, whose square may be too large to hold."""
        spent, ahead = self._chain.turns, self.turns_from[self._chain.leads_to]
        squares = (spent * (spent + 2 * ahead)).mean(axis=1) / self.turns
        spread = float(self._rolls_at / self.turns @ squares) - 1
        return self.turns * math.sqrt(spread) if spread > 1e-14 else 0.0

    def visits(self, rules: Rules, layout: Layout) -> tuple[Array, Array]:
        """By square: the times that a move ends there, and that the jump from there is taken."""
        chain = self._chain
        moved = chain.landings != NOWHERE
        times = np.broadcast_to(self._rolls_at[:, None] / chain.die, moved.shape)[moved]
        rests = np.bincount(chain.squares[chain.leads_to[moved]], times, layout.last + 1)
        jumps = np.bincount(chain.landings[moved], times, layout.last + 1)
        for start in reversed(chained_jumps(rules, layout)):
            jumps[layout.leads_to[start]] += jumps[start]
        return rests, jumps


class Solution(NamedTuple):
    chain: Chain
    means: Means | None  # None if they are too large to hold, or cannot be vouched for
    floor: Means | None  # the means, or failing them figures that are surely no higher

    def takes_over(self, turns: float, squares: Iterable[int]) -> bool:
        """Whether the mean from any of these squares is known to be above `turns`."""
        states = [self.chain.state_of(square) for square in squares]
        return self.floor is not None and bool(self.floor.turns_from[states].max() > turns)


@one_thread()
def solve(chain: Chain, most_turns: float) -> Solution:
    """A board that is seen to take over `most_turns` is not worth slow work."""
    equations = Equations(chain)
    if means := _attempt(chain, equations.quick_solver):
        return Solution(chain, means, means)
    floor = _attempt(chain, Equations(chain, LEAK).quick_solver)
    if not (floor and floor.turns > most_turns):
        means = _attempt(chain, equations.slow_solver)
    return Solution(chain, means, means or floor)


def _attempt(chain: Chain, make_solver: Callable[[], Solver]) -> Means | None:
    with np.errstate(all="ignore"), suppress(UnsolvedError):
        return Means(chain, make_solver())
    return None

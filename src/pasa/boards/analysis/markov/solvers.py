"""Solving (I - Q)x = b, where Q holds the chances of one roll, without trusting to luck.

Plain elimination loses a digit for every digit in the length of the game. So one solver never
subtracts, and the other proves its answer. Either gives a true answer or raises UnsolvedError.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse.linalg import LinearOperator, gmres, splu

from pasa.boards.analysis.markov.chain import Array, Chain, Matrix, matrix

# Direct work grows with the cube of the number of states that a token can fall to.
FEW_TAILS = 500
QUICK_WORK = 6e7  # tails by moves
MOST_TAILS = 2000
TAILS_AT_ONCE = 32
LARGEST = 1e300

NEAR = 64  # states; a jump within this reach is part of the preconditioner
RESTARTS = 4
ITERATIONS = 80
CLOSE_ENOUGH = 1e-11
WORST_ERROR = 1e-7

Solver: TypeAlias = "Direct | Iterative"


class UnsolvedError(ArithmeticError):
    pass


class Equations:
    """With a `leak`, each roll has that further chance of ending the game."""

    def __init__(self, chain: Chain, leak: float = 0) -> None:
        self.size, self.chance = chain.end, 1 / chain.die
        rows, columns = np.repeat(np.arange(self.size), chain.die), chain.leads_to.ravel()
        moves = (columns != rows) & (columns != chain.end)
        self.rows, self.columns = rows[moves], columns[moves]
        self.finishing = (chain.leads_to == chain.end).mean(axis=1) + leak
        self.leaving = self.finishing + np.bincount(self.rows, minlength=self.size) * self.chance
        self.falls = self.columns < self.rows
        self.tails = np.unique(self.columns[self.falls])

    def part(self, moves: Array, slack: float = 0) -> Matrix:
        """I - Q, with only these moves."""
        states = np.arange(self.size)
        rows, columns = np.append(states, self.rows[moves]), np.append(states, self.columns[moves])
        values = np.append(self.leaving + slack, np.full(moves.sum(), -self.chance))
        return matrix(rows, columns, values, (self.size, self.size))

    def quick_solver(self) -> Solver:
        return Direct(self) if self._are_few_tails() else Iterative(self)

    def slow_solver(self) -> Solver:
        if self._are_few_tails() or len(self.tails) > MOST_TAILS:
            raise UnsolvedError
        return Direct(self)

    def _are_few_tails(self) -> bool:
        return len(self.tails) <= FEW_TAILS and len(self.tails) * len(self.rows) <= QUICK_WORK


def _factors(part: Matrix) -> Any:
    """In the order of the squares and without pivoting, which keeps signs and the band."""
    return splu(part.tocsc(), "NATURAL", diag_pivot_thresh=0, options={"SymmetricMode": True})


class Direct:
    """Between falls a token only goes forward, which is a triangular system. What remains is a
    small dense chain from each snake's tail to the next."""

    def __init__(self, equations: Equations) -> None:
        falls, tails = equations.falls, equations.tails
        self._tails, self._forward = tails, _factors(equations.part(~falls))
        cells = equations.rows[falls], np.searchsorted(tails, equations.columns[falls])
        self._falls = matrix(*cells, equations.chance, (equations.size, len(tails))).tocsc()
        between = np.empty((len(tails), len(tails)))
        for first in range(0, len(tails), TAILS_AT_ONCE):
            some = slice(first, first + TAILS_AT_ONCE)
            between[:, some] = self._forward.solve(self._falls[:, some].toarray())[tails]
        _invert(between, self._forward.solve(equations.finishing)[tails])
        self._returns = between

    def totals(self, costs: Array) -> Array:
        """From each state, the expected sum of `costs` over the states still to be rolled from."""
        at_tails = self._returns @ self._forward.solve(costs)[self._tails]
        return _in_range(self._forward.solve(costs + self._falls @ at_tails))

    def visits(self, start: Array) -> Array:
        """The expected number of rolls from each state."""
        arrivals = start.copy()
        arrivals[self._tails] += self._falls.T @ self._forward.solve(start, "T") @ self._returns
        return _in_range(self._forward.solve(arrivals, "T"))


def _invert(chances: Array, exits: Array) -> None:
    """Turns Q into the inverse of I - Q, by halves.

    After Grassmann, Taksar and Heyman (1985): the chance of leaving a state is the sum of the ways
    out, never 1 less the chance of staying. So the tiniest chance keeps all its digits.
    """
    if len(exits) <= 1:
        chances[:] = 1 / exits
        return
    half = len(exits) // 2
    first, across = chances[:half, :half], chances[:half, half:]
    back, second = chances[half:, :half], chances[half:, half:]
    _invert(first, exits[:half] + across.sum(axis=1))
    back[:] = back @ first
    second += back @ across
    _invert(second, exits[half:] + back @ exits[:half])
    across[:] = first @ across @ second
    first += across @ back
    back[:] = second @ back


def _in_range(answer: Array) -> Array:
    if not (answer < LARGEST).all():
        raise UnsolvedError
    return answer


class Iterative:
    """GMRES, for boards so full of long snakes that elimination would fill the matrix."""

    def __init__(self, equations: Equations) -> None:
        reach = np.abs(equations.rows - equations.columns)
        self._whole = equations.part(reach > 0)
        self._near = _factors(equations.part(reach <= NEAR, slack=1e-10))

    def totals(self, costs: Array) -> Array:
        # The inverse has no negative entry: a residual within a share of every cost puts every
        # total within the same share of the truth.
        return self._solve(self._whole, "N", costs, lambda residual: (residual / costs).max())

    def visits(self, start: Array) -> Array:
        # The residual is tokens gained or lost on the way, of the one that started.
        return np.maximum(self._solve(self._whole.T, "T", start, np.sum), 0)

    def _solve(self, whole: Any, side: str, wanted: Array, size: Callable[[Array], float]) -> Array:
        def eased(vector: Array) -> Any:
            return whole @ self._near.solve(vector, side)

        operator = LinearOperator(whole.shape, eased, dtype=float)
        answer, residual, error = np.zeros_like(wanted), wanted, np.inf
        for _ in range(RESTARTS):
            step, _ = gmres(operator, residual, rtol=1e-8, restart=ITERATIONS, maxiter=1)
            answer += self._near.solve(step, side)
            residual = wanted - whole @ answer
            rounding = np.finfo(float).eps * np.abs(answer)
            error = size(np.abs(residual) + rounding)
            if error < max(CLOSE_ENOUGH, 10 * size(rounding)) or size(rounding) > WORST_ERROR:
                break
        if not error < WORST_ERROR:
            raise UnsolvedError
        return answer

"""Following a lone token turn by turn, until it has finished or its chances have settled."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from scipy.sparse import eye_array

from pasa.boards.analysis.markov.blas_threads import one_thread
from pasa.boards.analysis.markov.chain import Array, Chain, Matrix, matrix
from pasa.boards.analysis.markov.curve import Curve
from pasa.boards.analysis.markov.means import Means

MOST_DENSE = 400  # places; up to here, powers of the matrix take many turns at once
STRIDE = 128  # turns
MOST_TURNS = 3_000_000
NEVER = 1e-18
GONE = 1e-200  # for two players, even with 1e300 turns still to come
EXACT = 1e-12

# Work is counted in multiplications, not by the clock, so that any machine gives the same answer.
WORK_A_CALL = 5000
SPARE_WORK = 2e8  # up to here a curve is followed further than was asked
MOST_WORK = 6e9


class Stretch(NamedTuple):
    ends: Array
    rolls: Array
    chances: Array  # by place, after the stretch
    work: float


class Turns:
    """A place is a state of the chain and the turns still to be missed there."""

    def __init__(self, chain: Chain, means: Means) -> None:
        waits = np.zeros(chain.end + 1, int)
        np.maximum.at(waits, chain.leads_to.ravel(), chain.turns.ravel() - 1)
        self._place_of = np.cumsum(waits + 1) - 1  # of a state with nothing to miss
        states = np.repeat(np.arange(chain.end + 1), waits + 1)
        self._size = len(states)
        to_miss = self._place_of[states] - np.arange(self._size)
        self._turns_left = means.turns_from[states] + to_miss
        self._rolls_left = means.rolls_from[states]

        def moves(which: Array) -> Matrix:
            targets = self._place_of[chain.leads_to[which]] - np.maximum(chain.turns[which] - 1, 0)
            return matrix(self._place_of[which.nonzero()[0]], targets, 1 / chain.die, shape)

        shape, waiting = (self._size, self._size), np.flatnonzero(to_miss)
        extra_rolls = list(_any_number_of(moves(chain.turns == 0)))
        # Their product is one turn. The finish leads nowhere, so it holds only those just arrived.
        self._steps = [
            *extra_rolls,
            moves(chain.turns > 0) + matrix(waiting, waiting + 1, 1, shape),
        ]
        self._rolls: Array = (to_miss == 0) & (states != chain.end)
        self._rolls = reduce(lambda rolls, step: step @ rolls, extra_rolls, self._rolls * 1.0)

    @property
    def is_small(self) -> bool:
        return self._size <= MOST_DENSE

    @one_thread()
    def curve(self, state: int, players: int, tolerance: float) -> Curve:
        """Followed until a game of so many has an error within `tolerance`, or work runs out."""
        chances = (np.arange(self._size) == self._place_of[state]) * 1.0
        ends, rolls = [np.zeros(1)], [np.zeros(1)]
        work, followed, next_look = 0.0, 0, 0
        for stretch in (self._dense if self.is_small else self._sparse)(chances):
            ends.append(stretch.ends)
            rolls.append(stretch.rolls)
            work, followed = work + stretch.work, followed + len(stretch.ends)
            spent = work > MOST_WORK or followed > MOST_TURNS
            if followed < next_look and not spent:
                continue
            next_look = followed + followed // 16
            curve = self._with_tail(np.concatenate(ends), np.concatenate(rolls), stretch.chances)
            will_do = curve.error(players) < tolerance and (
                curve.left < 0.1 or curve.doubt < tolerance
            )
            far_to_go = curve.doubt > 0.01 and curve.rate * followed < 0.2
            if spent or (far_to_go and work > MOST_WORK / 5):
                break
            if curve.error() < EXACT or (will_do and work > SPARE_WORK):
                break
        return curve

    def _with_tail(self, ends: Array, rolls: Array, chances: Array) -> Curve:
        """The tail has the exact mean of what is left. It is true if the last turns agree."""
        left = chances[:-1].sum()
        unfinished = left + np.append(np.cumsum(ends[:0:-1])[::-1], 0)
        if left < GONE:
            return Curve(ends, unfinished, rolls)
        turns_left = (chances * self._turns_left).sum()
        rate, lately = left / turns_left, len(ends) // 8
        doubt = np.abs(ends[-lately:] / unfinished[-lately - 1 : -1] / rate - 1).max()
        tail_rolls = (chances * self._rolls_left).sum() / turns_left
        return Curve(ends, unfinished, rolls, float(rate), float(tail_rolls), min(float(doubt), 1))

    @cached_property
    def _stride(self) -> tuple[Array, Array, Array]:
        """From each place: the ends and the rolls of the next turns, and where they lead."""
        power = reduce(lambda turn, step: step @ turn, self._steps[::-1], np.eye(self._size))
        ends, rolls = power[:, -1:], self._rolls[:, None]
        while ends.shape[1] < STRIDE:
            ends, rolls = np.hstack([ends, power @ ends]), np.hstack([rolls, power @ rolls])
            power = power @ power
        return ends, rolls, power

    def _dense(self, chances: Array) -> Iterator[Stretch]:
        ends, rolls, power = self._stride
        work = power.size + ends.size + rolls.size + 3 * WORK_A_CALL
        while True:
            yield Stretch(chances @ ends, chances @ rolls, chances := chances @ power, work / 4)

    def _sparse(self, chances: Array) -> Iterator[Stretch]:
        """Only the part of the board that the token can be on is worked on."""
        lowest, highest = _reach(self._steps)
        forward, window = [step.T.tocsr() for step in self._steps], slice(0)
        while True:
            # The longer a game can be, the smaller a chance that can still matter.
            held = np.flatnonzero(chances >= NEVER * chances.max() / self._turns_left.max())
            low, high = lowest[held[0]], highest[held[-1]]
            if window != (window := slice(low, high + 1)):
                steps = [step[window, window] for step in forward]
            ends, rolls = np.zeros((2, STRIDE))
            part, rolls_by_place = chances[window], self._rolls[window]
            for turn in range(STRIDE):
                rolls[turn] = np.einsum("i,i", part, rolls_by_place)
                for step in steps:
                    part = step @ part
                ends[turn] = part[-1] if window.stop == self._size else 0
            chances = np.zeros(self._size)
            chances[window] = part
            work = sum(step.nnz + len(part) + WORK_A_CALL for step in steps)
            yield Stretch(ends, rolls, chances, STRIDE * work)

    def curves(self, states: Sequence[int], tolerance: float, cells: int) -> list[Curve] | None:
        """Many at once, backwards from the finish; None if they would take more than `cells`."""
        places, unfinished = self._place_of[states], (self._turns_left > 0) * 1.0
        work = sum(step.nnz + self._size + WORK_A_CALL for step in self._steps)
        rows = [unfinished[places]]
        while rows[-1].max() > tolerance:
            if len(rows) * work > MOST_WORK or len(rows) * len(places) > cells:
                return None
            unfinished = reduce(lambda after, step: step @ after, self._steps[::-1], unfinished)
            rows.append(unfinished[places])
        no_rolls = np.zeros(len(rows))
        return [Curve(-np.diff(left, prepend=1), left, no_rolls) for left in np.array(rows).T]


def _any_number_of(again: Matrix) -> Iterator[Matrix]:
    """Factors of I + A + A² + ..., which is (I + A)(I + A²)(I + A⁴)..."""
    while again.nnz and again.data.max() > NEVER:
        yield again + eye_array(again.shape[0], format="csr")
        again = again @ again


def _reach(steps: Sequence[Matrix]) -> tuple[Array, Array]:
    """By place: the lowest that play from there up can fall to, and the highest that play from
    there down can climb to in a stride."""
    places = np.arange(steps[0].shape[0])
    lowest, highest = places.copy(), places
    for step in steps:
        (rows, columns), up = step.nonzero(), places.copy()
        np.minimum.at(lowest, rows, columns.astype(int))
        np.maximum.at(up, rows, columns.astype(int))
        highest = np.maximum.accumulate(up)[highest]
    lowest = np.minimum.accumulate(lowest[::-1])[::-1]
    for _ in range(math.ceil(math.log2(len(places)))):
        lowest = lowest[lowest]
    for _ in range(math.ceil(math.log2(STRIDE))):
        highest = highest[highest]
    return lowest, highest

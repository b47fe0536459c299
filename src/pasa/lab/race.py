"""Each player's exact chance of winning Snakes and Ladders. The engine supplies every step."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pasa.common.players import seat_of
from pasa.common.seats import MAX_SEATS, TURN, TURNS_BEGUN
from pasa.errors import PasaError
from pasa.snakes import core
from pasa.snakes.core import SIXES, SQUARES, STATE_SIZE, TURNS_TO_MISS, VOID_SIX
from pasa.snakes.position import SnakesPosition

MOST_CELLS = 6_000_000  # turns by squares by sixes in a row
NEGLIGIBLE = 1e-7
SIX_ROUNDS = 40  # with unlimited sixes a turn may go on; beyond this many it is as good as never


def chances(positions: Sequence[SnakesPosition]) -> list[list[float]]:
    """For each position of one game, each player's chance to finish first."""
    rolls = _Rolls(positions[0])
    unfinished = rolls.unfinished_after(
        [rolls.index_of(p, s) for p in positions for s in _seats(p)]
    )
    return [_chances_at(position, rolls, unfinished) for position in positions]


def _seats(position: SnakesPosition) -> list[int]:
    return [seat_of(colour) for colour in position.terms.players]


class _Rolls:
    """Where each face leads from each square and count of sixes, and how many turns that takes."""

    def __init__(self, start: SnakesPosition) -> None:
        rules, layout = start.rules, start.layout
        self._counts = VOID_SIX if rules.six_again and rules.third_six_ends_turn else 1
        self._size = (layout.last + 1) * self._counts
        if self._size * rules.die * 20 > MOST_CELLS:
            raise _too_long()
        self.leads_to = np.zeros((self._size, rules.die), np.int64)
        self.turns = np.zeros_like(self.leads_to)
        self.finished = np.arange(self._size) // self._counts == layout.last
        fresh = [0] * STATE_SIZE
        core.new_game(rules._replace(roll_off=False), fresh, seated=0b11)
        for index in np.flatnonzero(~self.finished).tolist():
            for face in range(1, rules.die + 1):
                state = fresh.copy()
                state[SQUARES], state[SIXES] = divmod(index, self._counts)
                core.roll(rules, layout, state, face)
                goes_on = state[TURNS_BEGUN] == fresh[TURNS_BEGUN] and state[SQUARES] != layout.last
                self.leads_to[index, face - 1] = self._index(state[SQUARES], state[SIXES] * goes_on)
                self.turns[index, face - 1] = 0 if goes_on else 1 + state[TURNS_TO_MISS]

    def _index(self, square: int, sixes: int) -> int:
        return square * self._counts + sixes % self._counts

    def index_of(self, position: SnakesPosition, seat: int) -> int:
        sixes = position.state[SIXES] if position.state[TURN] == seat else 0
        return self._index(position.state[SQUARES + seat], sixes)

    def unfinished_after(self, needed: Sequence[int]) -> NDArray[Any]:
        """`[t, index]`: the chance of not having finished within `t` turns, until it is tiny."""
        table = np.zeros((MOST_CELLS // self._size, self._size))
        table[0] = ~self.finished
        for turn in range(1, len(table)):
            for _ in range(1 if self.turns[~self.finished].all() else SIX_ROUNDS):
                earlier = table[turn].copy()
                table[turn] = table[np.maximum(turn - self.turns, 0), self.leads_to].mean(axis=1)
                table[turn, self.finished] = 0
                if np.abs(table[turn] - earlier).max() < NEGLIGIBLE**2:
                    break
            if table[turn, needed].max() < NEGLIGIBLE:
                return table[: turn + 1]
        raise _too_long()


def _too_long() -> PasaError:
    return PasaError("games on this board are too long for their chances to be worked out")


def _chances_at(position: SnakesPosition, rolls: _Rolls, unfinished: NDArray[Any]) -> list[float]:
    seats = _seats(position)
    if position.places:
        return [float(colour == position.places[0]) for colour in position.terms.players]
    if position.phase == "opening":
        return [1 / len(seats)] * len(seats)
    rounds = np.arange(len(unfinished))
    curves = {}
    for seat in sorted(seats, key=lambda seat: (seat - position.state[TURN]) % MAX_SEATS):
        played = np.maximum(rounds - position.state[TURNS_TO_MISS + seat], 0)
        curves[seat] = unfinished[played, rolls.index_of(position, seat)]
    # To win in a round, those before must be unfinished after it, and those after before it.
    waiting = {seat: curve[:-1] for seat, curve in curves.items()}
    wins = {}
    for seat, curve in curves.items():
        waiting[seat] = curve[:-1] - curve[1:]
        wins[seat] = float(np.prod(list(waiting.values()), axis=0).sum())
        waiting[seat] = curve[1:]
    return [wins[seat] for seat in seats]

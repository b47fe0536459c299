"""The distribution of a lone player's turns."""

import math
from dataclasses import dataclass

import numpy as np

from pasa.boards.analysis.markov.chain import Array

TIE = 1e-12


@dataclass(frozen=True, eq=False)
class Curve:
    """Turn by turn as far as it was followed, and from there a geometric tail."""

    ends: Array  # [t]: the chance of finishing in turn t, from 0
    unfinished: Array  # [t]: of not having finished after it
    rolls: Array  # [t]: the rolls to be expected in it
    rate: float = 1  # in the tail, the chance that a turn is the last
    tail_rolls: float = 0  # in the tail, the rolls of a turn
    doubt: float = 1  # by what share, at most 1, the last turns followed differ from the tail

    @property
    def followed(self) -> int:
        return len(self.ends) - 1

    @property
    def left(self) -> float:
        return float(self.unfinished[-1])

    @property
    def decay(self) -> float:
        """The logarithm of the chance to outlast a turn of the tail."""
        return math.log1p(-min(self.rate, 1 - 1e-16))

    def error(self, players: int = 1) -> float:
        """The share of games, or of all their rounds, in a tail that is not known to be true."""
        in_tail = self.left**players / self.rate
        rounds = float((self.unfinished**players).sum()) + in_tail
        return self.doubt * max(self.left**players, in_tail / rounds)

    def unfinished_after(self, turns: Array) -> Array:
        beyond = np.maximum(turns - self.followed, 0)
        within = np.minimum(turns, self.followed).astype(int)
        return np.asarray(self.unfinished[within] * np.exp(beyond * self.decay))

    def ends_in(self, turns: Array) -> Array:
        within = self.ends[np.minimum(turns, self.followed).astype(int)]
        in_tail = self.unfinished_after(np.maximum(turns - 1, 0)) * self.rate
        return np.where(turns > self.followed, in_tail, within)

    def turns_within(self, share: float, tolerance: float) -> int | None:
        """The fewest turns within which this share of games end, if that is known."""
        if self.left <= 1 - share + TIE:
            return int(np.argmax(self.unfinished <= 1 - share + TIE))
        if self.doubt > tolerance:
            return None
        turns = self.followed + math.ceil(math.log((1 - share) / self.left) / self.decay)
        return round(turns, min(0, 12 - len(str(turns))))  # further digits would be noise

    def likeliest(self) -> int | None:
        """The first of the likeliest turns, unless a later one might beat it, or very many tie."""
        highest = self.ends.max()
        later = self.left * (self.rate * (1 + 2 * self.doubt) if self.doubt < 0.1 else 1)
        peaks = np.flatnonzero(self.ends >= highest * (1 - TIE))
        if later > highest or (len(peaks) > 1 and self.rate < 1000 * TIE):
            return None
        return int(peaks[0])

    def delayed(self, turns: int) -> "Curve":
        """For a player who has first to miss so many turns."""
        ends, rolls = (np.append(np.zeros(turns), values) for values in (self.ends, self.rolls))
        unfinished = np.append(np.ones(turns), self.unfinished)
        return Curve(ends, unfinished, rolls, self.rate, self.tail_rolls, self.doubt)

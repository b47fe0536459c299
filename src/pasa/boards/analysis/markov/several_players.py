"""From lone players to a game. Tokens never meet, so their turns are independent."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from pasa.boards.analysis.markov.curve import Curve
from pasa.snakes.core import Opening, Rules


def win_chances(curves: Sequence[Curve]) -> list[float]:
    """For players in their order of play."""
    rounds = np.arange(max(curve.followed for curve in curves) + 1)
    unfinished = {curve: curve.unfinished_after(rounds) for curve in set(curves)}
    # To win in a round, those before must be unfinished after it, and those after before it.
    others = [unfinished[curve][:-1] for curve in curves]
    in_tail = math.prod(float(unfinished[curve][-1]) for curve in curves)
    in_tail /= -math.expm1(sum(curve.decay for curve in curves))
    wins = []
    for index, curve in enumerate(curves):
        others[index] = curve.ends_in(rounds[1:])
        wins.append(float(math.prod(others, start=np.ones(1)).sum()) + in_tail * curve.rate)
        others[index] = unfinished[curve][1:]
        in_tail *= 1 - curve.rate
    total = sum(wins)
    return [win / total for win in wins]


def game_rolls(curve: Curve, players: int, rules: Rules) -> float:
    """Every throw of a game of several. A player rolls as if alone while the game goes on."""
    before, after = curve.unfinished[:-1], curve.unfinished[1:]
    total = 0.0
    for earlier in range(players):
        later = players - 1 - earlier
        if rules.places:  # while any other is unfinished; in the tail, by inclusion and exclusion
            goes_on = 1 - (1 - after) ** earlier * (1 - before) ** later
            total -= sum(
                (-1) ** (a + b) * math.comb(earlier, a) * math.comb(later, b) * _tail(curve, a, b)
                for a, b in product(range(earlier + 1), range(later + 1))
                if a + b
            )
        else:
            goes_on = after**earlier * before**later
            total += _tail(curve, earlier, later)
        total += float((curve.rolls[1:] * goes_on).sum())
    return total


def _tail(curve: Curve, earlier: int, later: int) -> float:
    """One player's rolls in the tail, while so many others are all unfinished."""
    racing = 1 + earlier + later
    first_round = curve.tail_rolls * curve.left**racing * (1 - curve.rate) ** earlier
    return first_round / -math.expm1(racing * curve.decay)


def opening_rolls(players: int, rules: Rules) -> float:
    """The throws of the roll-off, in which those who tie for the highest roll again."""
    if rules.opening != Opening.ROLL_OFF:
        return 0
    further = [0.0, 0.0]  # by the number of players left in it
    for rollers in range(2, players + 1):
        tied = [
            math.comb(rollers, leaders)
            * sum(lower ** (rollers - leaders) for lower in range(rules.die))
            / rules.die**rollers
            for leaders in range(rollers + 1)
        ]
        again = sum(chance * rolls for chance, rolls in zip(tied, further, strict=False))
        further.append((rollers + again) / (1 - tied[rollers]))
    return further[players] or 1

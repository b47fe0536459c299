"""Whole games between random players, in the subset of Python that numba compiles.

Chance is an input here too: action n uses the two random integers from `draws[2 * n]`. The state
after it goes to `trace[n]`. Both functions return how many actions they played.
"""

from pasa.common.seats import PHASE, Ints, Phase
from pasa.ludo.core import rules as ludo_rules
from pasa.ludo.core import turn as ludo
from pasa.ludo.core.state import FACES
from pasa.ludo.core.use_all import Scratch
from pasa.snakes import core as snakes


def play_ludo(
    rules: ludo_rules.Rules,
    state: Ints,
    draws: Ints,
    trace: list[Ints],
    moves: Ints,
    scratch: Scratch,
) -> int:
    listed = 0
    for action in range(len(trace)):
        if state[PHASE] == Phase.OVER:
            return action
        first, second = draws[2 * action], draws[2 * action + 1]
        if state[PHASE] == Phase.MOVE:
            ludo.play(rules, state, moves[first % listed])
        else:
            ludo.roll(rules, state, first % FACES + 1, second % FACES + 1)
        listed = ludo.settle(rules, state, moves, scratch)
        trace[action][:] = state
    return len(trace)


def play_snakes(
    rules: snakes.Rules, layout: snakes.Layout, state: Ints, draws: Ints, trace: list[Ints]
) -> int:
    for action in range(len(trace)):
        if state[PHASE] == Phase.OVER:
            return action
        snakes.roll(rules, layout, state, draws[2 * action] % rules.die + 1)
        trace[action][:] = state
    return len(trace)

"""`expert`: the network's estimates, sharpened by looking ahead over the dice."""

from typing import NamedTuple

from pasa.bots.core.network import Floats, Network, estimate
from pasa.common.seats import FINISHED, PHASE, SEATED, TURN, Ints, Phase, copy_into, still_playing
from pasa.ludo.core.rules import Rules, Teams
from pasa.ludo.core.state import FACES
from pasa.ludo.core.track import COLOURS
from pasa.ludo.core.turn import play, roll, settle
from pasa.ludo.core.use_all import Scratch

# Only this many moves, and none that looks worse than the best by this share, get a closer look.
MOST_CANDIDATES = 3
HOPELESS = 0.02

# Rows of a Mind's working space, one for each level of the search.
CANDIDATE = 0
ROLLED = 1
REPLY = 2
TRIAL = 3
LEVELS = 4


class Mind(NamedTuple):
    network: Network
    rules: Rules  # the game's, without `use_all`: inside the search it costs more than it tells
    scratch: Scratch
    states: list[Ints]  # LEVELS by STATE_SIZE
    moves: list[Ints]  # LEVELS by MAX_MOVES
    shares: list[Floats]  # LEVELS by COLOURS
    values: Floats  # MAX_MOVES


def rivals_in(rules: Rules, state: Ints) -> int:
    """Who is racing for the next place."""
    return still_playing(state) if rules.teams == Teams.OFF else state[SEATED]


def make(mind: Mind, state: Ints, move: int, level: int) -> int:
    """Put the position after `move` at `level`, with its legal moves; return how many."""
    copy_into(mind.states[level], state)
    play(mind.rules, mind.states[level], move)
    return settle(mind.rules, mind.states[level], mind.moves[level], mind.scratch)


def best_reply(mind: Mind, state: Ints, rivals: int, moves: Ints, listed: int) -> int:
    """The move that the network likes best for the mover; its shares are left at level REPLY."""
    after, trial, shares = mind.states[REPLY], mind.shares[TRIAL], mind.shares[REPLY]
    player = state[TURN]
    best = 0
    for index in range(listed):
        make(mind, state, moves[index], REPLY)
        estimate(mind.rules, after, rivals, mind.network, trial)
        mind.values[index] = trial[player]
        if index == 0 or trial[player] > shares[player]:
            best = index
            for colour in range(COLOURS):
                shares[colour] = trial[colour]
    return best


def after_roll(mind: Mind, state: Ints, rivals: int, first: int, second: int) -> None:
    """Leave at level REPLY the shares after this roll and the best move with it."""
    rolled = mind.states[ROLLED]
    copy_into(rolled, state)
    roll(mind.rules, rolled, first, second)
    listed = settle(mind.rules, rolled, mind.moves[ROLLED], mind.scratch)
    if listed > 0:
        best_reply(mind, rolled, rivals, mind.moves[ROLLED], listed)
    else:
        estimate(mind.rules, rolled, rivals, mind.network, mind.shares[REPLY])


def over_all_rolls(mind: Mind, state: Ints, rivals: int) -> None:
    """Leave at level ROLLED the mean of `after_roll`."""
    mean = mind.shares[ROLLED]
    for colour in range(COLOURS):
        mean[colour] = 0.0
    two_dice = mind.rules.dice == 2
    for first in range(1, FACES + 1):
        for second in range(1 if two_dice else first, first + 1):
            after_roll(mind, state, rivals, first, second)
            chance = (1 if first == second else 2) / (FACES * FACES if two_dice else FACES)
            for colour in range(COLOURS):
                mean[colour] += chance * mind.shares[REPLY][colour]


def look_ahead(mind: Mind, state: Ints, move: int) -> float:
    """The mover's share after `move`, judged by what comes next: a further move, or a roll."""
    player, rivals = state[TURN], rivals_in(mind.rules, state)
    after = mind.states[CANDIDATE]
    listed = make(mind, state, move, CANDIDATE)
    decided = after[PHASE] == Phase.OVER or after[FINISHED] != state[FINISHED]
    if listed > 0:
        best_reply(mind, after, rivals, mind.moves[CANDIDATE], listed)
    elif decided or mind.rules.dice == 2:  # 21 different rolls would take too long
        estimate(mind.rules, after, rivals, mind.network, mind.shares[REPLY])
    else:
        over_all_rolls(mind, after, rivals)
        return mind.shares[ROLLED][player]
    return mind.shares[REPLY][player]


def expert(mind: Mind, state: Ints, moves: Ints, listed: int) -> int:
    best = best_reply(mind, state, rivals_in(mind.rules, state), moves, listed)
    # Kept as a ranking, since the closer look reuses `values`.
    ranking = mind.moves[TRIAL]
    floor = mind.values[best] - HOPELESS
    candidates = 0
    while candidates < min(listed, MOST_CANDIDATES):
        top = 0
        for index in range(listed):
            if mind.values[index] > mind.values[top]:
                top = index
        if mind.values[top] < floor:
            break
        ranking[candidates] = top
        mind.values[top] = -1.0
        candidates += 1
    best_value = -1.0
    for rank in range(candidates if candidates > 1 else 0):
        value = look_ahead(mind, state, moves[ranking[rank]])
        if value > best_value:
            best, best_value = ranking[rank], value
    return best

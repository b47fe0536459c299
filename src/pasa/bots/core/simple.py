"""Bots that look no further than the move in hand. Each returns an index into `moves`."""

from pasa.common.seats import Ints
from pasa.ludo.core.landing import is_repelled, victims
from pasa.ludo.core.moves import PASS, coin_of, count_of, landing_of
from pasa.ludo.core.rules import Rules
from pasa.ludo.core.state import MAX_COINS, STEPS
from pasa.ludo.core.track import HOME, YARD, in_home_run

DRAW_BITS = 32

# What a move may offer, as bits in the order in which `greedy` prefers them.
REACHES_HOME = 1
ENTERS = 2
CAPTURES = 4
GOES_FORWARD = 8


def below(draw: int, limit: int) -> int:
    """One of 0 to `limit` - 1, from a random number of DRAW_BITS."""
    return (draw * limit) >> DRAW_BITS


def attractions(rules: Rules, state: Ints, move: int) -> int:
    if move == PASS:
        return 0
    colour = coin_of(move) // MAX_COINS
    start = state[STEPS + coin_of(move)]
    end = landing_of(move)
    if is_repelled(rules, state, colour, end, start == YARD):
        return 0
    if in_home_run(start) and end <= start:
        return 0
    offers = GOES_FORWARD
    if victims(rules, state, colour, end, count_of(move), start == YARD) != 0:
        offers |= CAPTURES
    if start == YARD:
        offers |= ENTERS
    return offers | REACHES_HOME if end == HOME else offers


def greedy(rules: Rules, state: Ints, moves: Ints, listed: int) -> int:
    """A yardstick: captures, else enters, else goes home, else moves its furthest coin."""
    best, best_appeal = 0, -1
    for index in range(listed):
        appeal = attractions(rules, state, moves[index]) << 8 | state[STEPS + coin_of(moves[index])]
        if appeal > best_appeal:
            best, best_appeal = index, appeal
    return best


def easy(rules: Rules, state: Ints, moves: Ints, listed: int, draw: int) -> int:
    """Plays like a child: goes for what is exciting now, sees no danger, and often daydreams."""
    daydreams = draw & 1 == 1
    return below(draw, listed) if daydreams else greedy(rules, state, moves, listed)

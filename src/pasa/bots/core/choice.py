"""Asking a bot by its level."""

from enum import IntEnum

from pasa.bots.core.heuristic import medium
from pasa.bots.core.search import Mind, expert
from pasa.bots.core.simple import below, easy, greedy
from pasa.common.seats import Ints
from pasa.ludo.core.rules import Rules
from pasa.ludo.core.use_all import Scratch


class Level(IntEnum):
    RANDOM = 0
    EASY = 1
    GREEDY = 2
    MEDIUM = 3
    EXPERT = 4


def decide(
    level: int,
    rules: Rules,
    state: Ints,
    moves: Ints,
    listed: int,
    draw: int,
    scratch: Scratch,
    mind: Mind | None,
) -> int:
    """An index into `moves`. `draw` is the bot's own random number; only `expert` needs a mind."""
    if level == Level.RANDOM or listed == 1:
        return below(draw, listed)
    if level == Level.EASY:
        return easy(rules, state, moves, listed, draw)
    if level == Level.GREEDY:
        return greedy(rules, state, moves, listed)
    if mind is not None and level == Level.EXPERT:
        return expert(mind, state, moves, listed)
    return medium(rules, state, moves, listed, scratch.states[0])

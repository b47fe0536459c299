"""Choosing a move. A bot sees the position, and never the dice to come."""

import random
from collections.abc import Mapping
from random import Random

from pasa.bots.core.choice import Level, decide
from pasa.bots.core.simple import DRAW_BITS
from pasa.bots.mind import mind_for
from pasa.common.checks import known
from pasa.common.position import Position
from pasa.errors import IllegalMoveError, PasaError
from pasa.ludo.game import Ludo
from pasa.ludo.move import Move
from pasa.ludo.position import LudoPosition
from pasa.ludo.scratch import thread_scratch

# The bots that may sit at a table. Simulations also have `greedy`, as a yardstick.
BOTS: Mapping[str, Level] = {level.name.lower(): level for level in Level if level != Level.GREEDY}


def named(name: object) -> Level:
    return BOTS[known(name, BOTS, "bot", PasaError)]


def thinks_long(bot: Level, position: Position) -> bool:
    """Whether this choice takes milliseconds, rather than microseconds."""
    return (
        bot == Level.EXPERT
        and isinstance(position, LudoPosition)
        and len(position.packed_moves) > 1
    )


def choose(bot: Level, position: Position, rng: Random) -> Move:
    if not isinstance(position, LudoPosition) or position.phase != "move":
        raise IllegalMoveError(f"there is no move to choose: {position.headline()}")
    mind = mind_for(position) if thinks_long(bot, position) else None
    moves, draw = list(position.packed_moves), rng.getrandbits(DRAW_BITS)
    index = decide(
        bot, position.rules, position.state, moves, len(moves), draw, thread_scratch(), mind
    )
    return position.legal_moves[index]


def choose_move(game: Ludo, bot: str = "easy", *, rng: Random | None = None) -> Move:
    """The move that the named bot would make now. It is not played.

    Without `rng`, the bot draws from the `random` module, so `random.seed` repeats a game.
    """
    return choose(named(bot), game._position, rng or Random(random.getrandbits(64)))

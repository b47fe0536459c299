"""Choosing a move. A bot sees the position, and never the dice to come."""

import random
from collections.abc import Callable, Mapping
from random import Random
from typing import TypeAlias

from pasa.bots.simple import easy, uniform
from pasa.common.checks import known
from pasa.common.position import Position
from pasa.errors import IllegalMoveError, PasaError
from pasa.ludo.game import Ludo
from pasa.ludo.move import Move
from pasa.ludo.position import LudoPosition

Bot: TypeAlias = Callable[[LudoPosition, Random], Move]

BOTS: Mapping[str, Bot] = {"easy": easy, "random": uniform}


def named(name: object) -> Bot:
    return BOTS[known(name, BOTS, "bot", PasaError)]


def choose(bot: Bot, position: Position, rng: Random) -> Move:
    if not isinstance(position, LudoPosition) or position.phase != "move":
        raise IllegalMoveError(f"there is no move to choose: {position.headline()}")
    return bot(position, rng)


def choose_move(game: Ludo, bot: str = "easy", *, rng: Random | None = None) -> Move:
    """The move that the named bot would make now. It is not played.

    Without `rng`, the bot draws from the `random` module, so `random.seed` repeats a game.
    """
    return choose(named(bot), game._position, rng or Random(random.getrandbits(64)))

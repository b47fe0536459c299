"""Bots that look no further than the move in hand."""

from random import Random

from pasa.ludo.move import Move
from pasa.ludo.position import LudoPosition

ABSENT_MINDED = 0.3  # how often `easy` just picks any move


def uniform(position: LudoPosition, rng: Random) -> Move:
    return rng.choice(position.legal_moves)


def easy(position: LudoPosition, rng: Random) -> Move:
    """Plays like a child: goes for what is exciting now, sees no danger, and often daydreams."""
    if rng.random() < ABSENT_MINDED:
        return uniform(position, rng)
    return max(position.legal_moves, key=lambda move: (_excitement(move), rng.random()))


def _excitement(move: Move) -> tuple[bool, ...]:
    goes_somewhere = not (move.is_pass or move.repelled or move.bounced)
    return goes_somewhere, bool(move.captured), move.reaches_home, move.enters

"""One worker's share of a simulation, compiled if it can be."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pasa.bots.core.choice import Level
from pasa.bots.mind import mind_for, packed
from pasa.common.checks import is_list, known, quoted
from pasa.common.players import seat_of
from pasa.common.position import Position
from pasa.common.seats import MAX_SEATS, Ints
from pasa.errors import PasaError
from pasa.lab.compiled import loops, numba_fault, playouts
from pasa.lab.compiled.playouts import COLUMNS, FIRST_GUEST, Batch, Guest
from pasa.lab.compiled.random_numbers import STREAMS_SIZE, seed_words
from pasa.ludo.core.moves import MAX_MOVES
from pasa.ludo.game import Ludo
from pasa.ludo.move import Move
from pasa.ludo.position import LudoPosition
from pasa.ludo.scratch import new_scratch
from pasa.snakes.position import SnakesPosition

OwnBot: TypeAlias = Callable[[Ludo], Move | str]
Player: TypeAlias = str | OwnBot

LEVELS = {level.name.lower(): level for level in Level}


def can_compile() -> bool:
    return numba_fault() is None


@dataclass(frozen=True)
class Job:
    start: Position
    names: tuple[str, ...]
    levels: tuple[int, ...]
    guests: tuple[OwnBot, ...]
    seed: int
    most_rolls: int
    compiled: bool


def make_job(start: Position, players: Sequence[Player], seed: int, most_rolls: int) -> Job:
    if not is_list(players) or len(players) != len(start.terms.players):
        raise PasaError(
            f"this game needs a list of {len(start.terms.players)} bots, not {quoted(players)}"
        )
    if start.phase == "over":
        raise PasaError("this game is already over")
    names, levels = [], []
    guests: list[OwnBot] = []
    for player in players:
        if callable(player):
            names.append(getattr(player, "__name__", type(player).__name__))
            levels.append(FIRST_GUEST + len(guests))
            guests.append(player)
        else:
            names.append(known(player, LEVELS, "bot", PasaError))
            levels.append(int(LEVELS[player]))
    if not isinstance(start, LudoPosition):
        guests = []  # there is nothing to choose
    compiled = not guests and can_compile()
    return Job(start, tuple(names), tuple(levels), tuple(guests), seed, most_rolls, compiled)


def play_batch(job: Job, first: int, count: int) -> tuple[NDArray[Any], float]:
    """A row of results for each game, and the seconds that they took."""
    began = time.perf_counter()
    start = job.start
    results: Any = np.zeros((count, COLUMNS), np.int64)
    batch = Batch(
        seed=seed_words(job.seed),
        first=first,
        most_rolls=job.most_rolls,
        start=start.state,
        seats=[seat_of(colour) for colour in start.terms.players],
        levels=list(job.levels),
        results=results,
        state=start.state.copy(),
        streams=[0] * STREAMS_SIZE,
    )
    arguments: tuple[Any, ...]
    if isinstance(start, LudoPosition):
        form = loops.layers_for_play if job.compiled else packed
        mind = mind_for(start, form) if Level.EXPERT in job.levels else None
        guests = _seat_guests(job, start) or None
        space = [0] * MAX_SEATS, [0] * MAX_MOVES, new_scratch()
        name, arguments = "play_ludo", (start.rules, batch, *space, mind, guests)
    else:
        assert isinstance(start, SnakesPosition)
        name, arguments = "play_snakes", (start.rules, batch, start.layout)
    if job.compiled:
        from pasa.lab.compiled import compiler, spans

        getattr(compiler, name)(*map(spans.with_spans, arguments))
    else:
        getattr(playouts, name)(*arguments)
    return results, time.perf_counter() - began


def _seat_guests(job: Job, start: LudoPosition) -> list[Guest]:
    seeded_for = -1

    def seat(bot: OwnBot) -> Guest:
        def ask(number: int, state: Ints, moves: Ints) -> int:
            nonlocal seeded_for
            if number != seeded_for:  # so that a bot which uses `random` repeats with the seed
                random.seed(f"{job.seed}/{(seeded_for := number)}")
            position = replace(start, state=state.copy(), packed_moves=tuple(moves))
            move: Any = bot(Ludo._resumed([position], []))
            if move not in position.legal_moves:
                legal = ", ".join(map(str, position.legal_moves))
                raise PasaError(f"a bot chose {move!r}, where the legal moves are {legal}")
            return position.legal_moves.index(move)

        return ask

    return [seat(bot) for bot in job.guests]

"""`pasa.simulate`: many games, on all cores."""

import os
import random
import secrets
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from numbers import Integral
from typing import Any

from numpy.typing import NDArray

from pasa.boards.analysis.exact import length_warning
from pasa.common.checks import quoted
from pasa.errors import PasaError
from pasa.lab.simulate.batches import Job, Player, make_job, play_batch
from pasa.lab.simulate.results import Simulation, Tally
from pasa.ludo.game import Ludo
from pasa.snakes.game import Snakes

MOST_ROLLS = 100_000
# On an endless board all the games share so many rolls, though each gets at least the fewest.
ENDLESS_ROLLS = 2_000_000
FEWEST_ROLLS = 200
LARGEST_COUNT = 10**12
MOST_WORKERS = 256
# A batch grows until it takes this long: the bar stays lively, and memory stays flat.
BATCH_SECONDS = 0.1
LARGEST_BATCH = 20_000


def simulate(
    game: Ludo | Snakes,
    bots: Sequence[Player] | None = None,
    *,
    games: int,
    seed: int | None = None,
    workers: int | None = None,
    max_rolls: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play `games` games from the position of `game`, which is left as it is.

    Each of `bots` is a name, or a function from a `Ludo` game to one of its legal moves; they
    rotate through the seats. A seed gives the same result with any number of workers, compiled
    or not. `progress` is called now and then with the number of games played. A game is cut off
    after `max_rolls`: by default 100,000, or fewer, with a warning, on a practically endless board.
    """
    if not isinstance(game, Ludo | Snakes):
        raise PasaError(f"simulate takes a game, such as pasa.Ludo(), not {quoted(game)}")
    games = _count("games", games, LARGEST_COUNT)
    if max_rolls is None:
        max_rolls, warning = usual_cut_off(game, games)
        if warning:
            warnings.warn(warning, RuntimeWarning, stacklevel=2)
    max_rolls = _count("max_rolls", max_rolls, LARGEST_COUNT)
    workers = _count("workers", _usable_cores() if workers is None else workers, MOST_WORKERS)
    if not isinstance(seed, Integral | None):
        raise PasaError(f"seed must be a whole number, not {quoted(seed)}")
    seed = secrets.randbelow(10**9) if seed is None else int(seed)
    players = ["random"] * len(game.players) if bots is None else bots
    job = make_job(game._position, players, seed, max_rolls)
    tally = Tally(job)
    with _workers(job, workers := min(workers, games)) as pool:
        # An empty batch each, so that starting and compiling are not timed.
        list(pool.map(play_batch, [job] * workers, [0] * workers, [0] * workers))
        began = time.perf_counter()
        for first, results in _batches(pool, job, games, workers):
            tally.add(first, results)
            if progress:
                progress(tally.games)
        return tally.result(seconds=time.perf_counter() - began)


def usual_cut_off(game: Ludo | Snakes, games: int) -> tuple[int, str | None]:
    """The rolls that a game is allowed, and a warning if the board is why they are few."""
    if isinstance(game, Snakes) and (warning := length_warning(game._position)):
        return min(max(ENDLESS_ROLLS // max(games, 1), FEWEST_ROLLS), MOST_ROLLS), warning
    return MOST_ROLLS, None


def _usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MOST_WORKERS)


def _count(name: str, value: object, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise PasaError(f"{name} must be a whole number from 1 to {most:,}, not {quoted(value)}")
    return int(value)


@contextmanager
def _workers(job: Job, count: int) -> Iterator[Executor]:
    """Compiled code runs free of the interpreter's lock, so threads will do for it."""
    if job.compiled or count == 1:
        pool: Executor = ThreadPoolExecutor(count)
    else:
        # Unlike the standard pool, loky can send a lambda or a notebook's function to a process.
        from loky import ProcessPoolExecutor

        pool = ProcessPoolExecutor(count)
    callers_chance = random.getstate()
    try:
        with pool:
            yield pool
    finally:
        if job.guests:
            random.setstate(callers_chance)


def _batches(
    pool: Executor, job: Job, games: int, workers: int
) -> Iterator[tuple[int, NDArray[Any]]]:
    """Each batch's first game and its results, as they come in."""
    running: dict[Future[tuple[NDArray[Any], float]], int] = {}
    handed_out, size = 0, 1
    try:
        while running or handed_out < games:
            while handed_out < games and len(running) < 2 * workers:
                count = min(size, (games - handed_out) // (2 * workers) + 1)
                running[pool.submit(play_batch, job, handed_out, count)] = handed_out
                handed_out += count
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                results, seconds = done.result()
                if seconds < BATCH_SECONDS / 2:
                    size = max(size, min(2 * len(results), LARGEST_BATCH))
                yield running.pop(done), results
    finally:
        for waiting in running:
            waiting.cancel()

"""Choosing the network for a set of rules, and adapting it to them."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pasa.bots import weights
from pasa.bots.core.features import COIN_ROWS, COURSES, PLACES, ROWS
from pasa.bots.weights import TRAITS, Weights
from pasa.common.options import Options
from pasa.ludo.core.rules import Finish

# No move depends on these.
IRRELEVANT = ("opening", "places")


def _lie_of_the_board(options: Options) -> tuple[object, ...]:
    """What decides the worth of each square. A network is of no use where any of it differs."""
    flags = (options.get(name) for name in ("safe_starts", "safe_arms", "capture_first"))
    return *flags, options.get("jumps") == "off", options.get("finish") == "stairs"


def best_for(options: Options) -> Weights:
    """The nearest that was trained on the same kind of board, or else the one for mixed rules."""
    wanted = json.loads(json.dumps(dict(options)))

    def misfit(candidate: Weights) -> int:
        trained = candidate.header["rules"]
        if trained is None:
            return len(wanted)
        if _lie_of_the_board(trained) != _lie_of_the_board(wanted):
            return len(wanted) + 1
        return sum(trained.get(name) != wanted[name] for name in wanted if name not in IRRELEVANT)

    return min(weights.available(), key=misfit)


def traits_of(options: Options) -> list[int]:
    return [index for index, holds in enumerate(TRAITS) if holds(options)]


def by_course(rows: NDArray[Any]) -> NDArray[Any]:
    """A view of the rows that say where a coin stands."""
    return rows[COIN_ROWS : COIN_ROWS + COURSES * PLACES].reshape(COURSES, PLACES, -1)


def by_trait(rows: NDArray[Any]) -> NDArray[Any]:
    """A view of the mixed network's further rows: what each trait adds to each square."""
    return rows[ROWS:].reshape(len(TRAITS), PLACES, -1)


def fitted_rows(network: Weights, options: Options) -> NDArray[Any]:
    rows = network.rows[:ROWS].copy()
    courses, trained = by_course(rows), network.header["rules"]
    if trained is None:
        courses += by_trait(network.rows)[traits_of(options)].sum(axis=0, dtype=rows.dtype)
    elif trained.get("finish") in ("exact", "bounce"):
        # It has only learnt one of the two, and they are much alike.
        courses[[Finish.EXACT, Finish.BOUNCE]] = courses[Finish[trained["finish"].upper()]]
    return rows


def absorb(mixed: NDArray[np.float32], options: Options, change: NDArray[np.float32]) -> None:
    """Share what was learnt under `options` between the common rows and those of its traits."""
    moved = by_course(change)
    by_trait(mixed)[traits_of(options)] += moved.sum(axis=0) / 4
    moved /= 2
    mixed[:ROWS] += change

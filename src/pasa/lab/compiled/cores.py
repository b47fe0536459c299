"""The cores of the rules, the bots and the lab, compiled by numba: the very same functions."""

import hashlib
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.extending import overload, register_jitable

from pasa.bots import lanes, matching
from pasa.bots.core import choice, features, heuristic, network, search, simple
from pasa.bots.core.features import MOST_FACTS
from pasa.bots.core.network import HIDDEN, Layers
from pasa.bots.weights import Weights
from pasa.common import seats
from pasa.lab.compiled import chance, descent, plain_arrays, playouts, self_play
from pasa.ludo.core import landing, moves, route, rules, state, track, turn, use_all
from pasa.snakes import core as snakes

CORE_MODULES = (
    *(seats, rules, track, state, route, landing, moves, use_all, turn, snakes),
    *(simple, heuristic, features, network, search, choice),
    *(chance, playouts, descent, self_play),
)

# The core never allocates and never divides by zero. Without numba's reference counts and
# checks for those, it runs several times faster.
BARE = {"_nrt": False, "error_model": "numpy"}

# Python never calls the inner functions, so they need no wrappers.
INNER = {**BARE, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

# Everything else is inlined, which spares passing the options and arrays from call to call.
CALLED = (
    *(use_all.keep_full_runs, use_all.longest_run, simple.greedy, heuristic.medium),
    *(heuristic.worth, network.estimate, search.best_reply, search.after_roll, search.expert),
    *(search.over_all_rolls, search.look_ahead, search.make),
)

# In training the weights are floats, whose sum depends on its order, and so on the processor's
# vectors. Counted in whole grains it does not.
GRAINS = 2**24


def _copy_into(target: Any, source: Any) -> None:
    for index in range(len(source)):
        target[index] = source[index]


def _strength(network: Any, colour: Any) -> Any:
    hidden = network.hidden[colour]
    for unit in range(HIDDEN):
        hidden[unit] = 0
    rows, facts = network.rows, network.facts
    index = colour * MOST_FACTS + 1
    stop = index + facts[index - 1]
    while index + 4 <= stop:  # four rows at a time, since storing `hidden` is the slow part
        a, b = rows[facts[index]], rows[facts[index + 1]]
        c, d = rows[facts[index + 2]], rows[facts[index + 3]]
        for unit in range(HIDDEN):
            hidden[unit] += (a[unit] + b[unit]) + (c[unit] + d[unit])
        index += 4
    for rest in range(index, stop):
        row = rows[facts[rest]]
        for unit in range(HIDDEN):
            hidden[unit] += row[unit]
    total = 0
    for unit in range(HIDDEN):
        total += int(max(hidden[unit], np.int8(0)) * network.output[unit] * GRAINS)
    return total * network.unit / GRAINS


# Where Python is quick with a whole list or array at once, compiled code is quick with a loop.
AS_LOOPS: dict[Callable[..., Any], Callable[..., Any]] = {
    seats.copy_into: _copy_into,
    network.strength: _strength,
}


def _register_core() -> None:
    for function, loops in AS_LOOPS.items():
        options = {**INNER, "forceinline": True}
        overload(function, jit_options=options, strict=False)(lambda *_, loops=loops: loops)
    for module in CORE_MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function not in AS_LOOPS:
                register_jitable(**INNER, forceinline=function not in CALLED)(function)


def cache_folder() -> Path:
    """Named by all of the source. numba alone watches one file, and would run stale rules."""
    sources = (
        *(inspect.getfile(module) for module in (*CORE_MODULES, lanes, plain_arrays)),
        __file__,
    )
    digest = hashlib.sha256(b"".join(Path(source).read_bytes() for source in sources))
    return platformdirs.user_cache_path("pasa", appauthor=False) / digest.hexdigest()[:16]


def _entry_point(function: Callable[..., None]) -> Callable[..., None]:
    compiled: Any = numba.njit(nogil=True, **BARE)(function)
    folder = cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return compiled  # type: ignore[no-any-return]
    if os.access(folder, os.W_OK):
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        compiled.enable_caching()
        numba.config.CACHE_DIR = usual
    return compiled  # type: ignore[no-any-return]


def layers(rows: Any, output: Any, kind: type[np.generic]) -> Layers:
    rows, output = (plain_arrays.aligned(np.array(numbers, kind)) for numbers in (rows, output))
    return rows.reshape(-1, HIDDEN), output, np.zeros((track.COLOURS, HIDDEN), kind)


def layers_for_play(network: Weights) -> Layers:
    return layers(matching.rows_for_play(network), network.output, np.int32)


def as_arrays(value: Any) -> Any:
    """An argument of the core with its lists turned into arrays, also inside a named tuple."""
    if isinstance(value, list):
        value = np.array(value, dtype=np.result_type(np.asarray(value or 0), np.int64))
    if isinstance(value, np.ndarray):
        return value.view(plain_arrays.PlainArray)
    if isinstance(value, tuple):
        return type(value)(*map(as_arrays, value))
    return value


_register_core()

play_ludo = _entry_point(playouts.play_ludo)
play_snakes = _entry_point(playouts.play_snakes)
learn = _entry_point(self_play.learn)

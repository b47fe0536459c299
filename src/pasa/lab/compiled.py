"""The rules core, compiled by numba: the very same functions, over NumPy arrays."""

import inspect
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from pasa.common import seats
from pasa.lab import playouts
from pasa.ludo.core import landing, moves, route, state, track, turn, use_all
from pasa.snakes import core as snakes

CORE_MODULES = (seats, track, state, route, landing, moves, use_all, turn, snakes)


def _register_core() -> None:
    for module in CORE_MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(function)


def as_arrays(value: Any) -> Any:
    """An argument of the core with its lists turned into arrays, also inside a named tuple."""
    if isinstance(value, list):
        return np.array(value, dtype=np.int64)
    if isinstance(value, tuple):
        return type(value)(*map(as_arrays, value))
    return value


_register_core()

# Not cached on disk: numba's cache watches one file, and would go on running edited rules.
play_ludo: Callable[..., int] = numba.njit(playouts.play_ludo)
play_snakes: Callable[..., int] = numba.njit(playouts.play_snakes)

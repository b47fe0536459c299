"""The same seeded games, compiled and interpreted, compared state by state."""

import random

import pytest

import pasa
from pasa.common.seats import PHASE, Phase
from pasa.lab import compiled, playouts
from pasa.ludo.core.moves import MAX_MOVES
from pasa.ludo.scratch import new_scratch
from tests.support.games import LUDO_PRESETS

# One process compiles for all of them.
pytestmark = pytest.mark.xdist_group("compiled")

ACTIONS = 6000
SEEDS = range(3)


def compare(name, before, state, after):
    for seed in SEEDS:
        rng = random.Random(seed)
        draws = [rng.getrandbits(30) for _ in range(2 * ACTIONS)]
        trace = [[0] * len(state) for _ in range(ACTIONS)]
        arguments = [*before, state.copy(), draws, trace, *after]
        arrays = [compiled.as_arrays(argument) for argument in arguments]
        played = getattr(playouts, name)(*arguments)
        assert getattr(compiled, name)(*arrays) == played
        assert arrays[len(before) + 2].tolist() == trace
        assert trace[played - 1][PHASE] == Phase.OVER


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        *((preset, {}) for preset in LUDO_PRESETS),
        ("indian", {"teams": "shared", "again_on": [1, 6]}),
        ("english", {"teams": "partners", "jumps": "stars"}),
        ("danish", {"places": True, "capture_first": True}),
    ],
)
def test_ludo(preset, rules):
    start = pasa.Ludo(preset, **rules)._position
    compare("play_ludo", [start.rules], start.state, [[0] * MAX_MOVES, new_scratch()])


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"finish": "bounce", "six_again": True, "third_six": "end_turn", "places": True},
        {"board": pasa.Board(30, {3: 9, 9: 20, 25: 3}, {20: 2}), "die": 4, "finish": "reach"},
    ],
)
def test_snakes(rules):
    start = pasa.Snakes(players=5, **rules)._position
    compare("play_snakes", [start.rules, start.layout], start.state, [])

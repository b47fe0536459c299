import re
import subprocess
import sys
from pathlib import Path
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from pettingzoo.test import api_test, render_test, seed_test

from pasa.envs import ludo_v0
from pasa.envs._episode import Episode
from tests.support.games import LUDO_PRESETS, ludo_games, position

# The conformance test's advice on style, which PettingZoo's own board games do not follow either.
pytestmark = [
    pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)"),
    pytest.mark.filterwarnings("ignore:We recommend agents to be named"),
    pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros"),
]


@pytest.mark.parametrize("preset", LUDO_PRESETS)
@pytest.mark.slow
def test_pettingzoos_conformance_and_seed_tests(preset):
    api_test(ludo_v0.env(preset=preset), num_cycles=300)
    seed_test(lambda: ludo_v0.env(preset=preset), num_cycles=50)


def test_rendering():
    render_test(lambda render_mode: ludo_v0.env("quick", render_mode=render_mode))
    env = ludo_v0.env(render_mode="rgb_array")
    env.reset(seed=1)
    image = env.render()
    assert (image.shape, image.dtype) == ((480, 480, 3), np.uint8)
    assert image[460, 100].tolist() == [0xE0, 0x2F, 0x3C]  # red's yard


@pytest.mark.parametrize("preset", ["classic", "african_teams"])
def test_gymnasiums_checks(preset):
    check_env(
        gymnasium.make(
            "pasa/Ludo-v0", preset=preset, opponents=["easy", "medium", "random"]
        ).unwrapped
    )


@settings(max_examples=20)
@given(ludo_games())
def test_every_legal_move_has_an_action_of_its_own(game):
    episode, rng = Episode(game, np.random.default_rng(1)), Random(1)
    for _ in range(200):
        if episode.game.is_over:
            break
        assert set(episode.moves().values()) == set(episode.game.legal_moves)
        episode.play(rng.choice(episode.game.legal_moves))


def test_the_documented_layout():
    episode = Episode(
        position(red="0 14x2 30", green="0 0 0 7", play="6 4"), np.random.default_rng()
    )
    seen = episode.observe("red")
    coins, rest = seen["observation"][:472].reshape(4, 2, 59), seen["observation"][472:]
    assert (coins[0, 0, 14], coins[0, 1, 14], coins[0, 1, 30], coins[1, 0, 7]) == (2, 2, 0, 1)
    assert rest.tolist() == [1, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0]
    assert episode.moves()[np.ravel_multi_index((3, 0, 1, 1, 0), (6, 2, 4, 4, 2))] == "4:14x2"
    assert seen["action_mask"].shape == (385,)
    assert episode.observe("green")["observation"][7] == 1


def test_the_winning_team_is_rewarded():
    env = ludo_v0.env("quick", teams="shared")
    env.reset(seed=1)
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], ended, _, _ = env.last()
        env.step(None if ended else env.action_space(agent).sample(seen["action_mask"]))
    winners = env.unwrapped.game.winners
    assert len(winners) == 2
    assert rewards == {agent: 1 if agent in winners else -1 for agent in env.possible_agents}


@pytest.mark.slow
def test_the_example_learns_to_beat_random_play():
    example = Path(__file__).parents[2] / "examples" / "learn_to_play.py"
    output = subprocess.check_output([sys.executable, example], text=True)
    assert int(re.search(r"Won (\d+) of 200", output)[1]) > 122  # chance does so once in 1,000

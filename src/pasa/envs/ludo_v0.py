"""Ludo for PettingZoo (`env`) and, against bots, for Gymnasium (`gym_env`, or "pasa/Ludo-v0")."""

from collections.abc import Sequence
from random import Random
from typing import Any, Unpack

try:
    import gymnasium
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ImportError as error:
    raise ImportError(
        "pasa.envs needs the rl extra: pip install '.[rl]' in pasa's folder"
    ) from error

import numpy as np
from gymnasium import spaces

from pasa import bots
from pasa.common.options import DEFAULT_PRESET
from pasa.envs import _episode
from pasa.envs._episode import ACTIONS, RENDER_MODES, Episode
from pasa.errors import PasaError
from pasa.ludo.game import Ludo
from pasa.ludo.options import LudoOptions

__all__ = ["env", "gym_env", "raw_env"]

ILLEGAL_REWARD = -1.0


class raw_env(AECEnv):  # type: ignore[misc]  # noqa: N801  # PettingZoo's name for it
    metadata = {  # noqa: RUF012
        "name": "ludo_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        preset: str = DEFAULT_PRESET,
        *,
        players: int | Sequence[str] = 4,
        render_mode: str | None = None,
        **rules: Unpack[LudoOptions],
    ) -> None:
        super().__init__()
        self.render_mode = _episode.checked_render_mode(render_mode)
        self._start = Ludo(preset, players=players, **rules)
        self._chance = np.random.default_rng()
        self.possible_agents = list(self._start.players)
        self.observation_spaces = {a: _episode.observation_space() for a in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}

    @property
    def game(self) -> Ludo:
        """A copy of the game so far."""
        return self._episode.game.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self._episode = Episode(self._start, self._chance)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._take_stock()

    def observe(self, agent: str) -> dict[str, Any]:
        return self._episode.observe(agent)

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        moves = self._episode.moves()
        if int(action) not in moves:
            raise ValueError(f"action {action} is not legal; these are: {sorted(moves)}")
        self._cumulative_rewards[agent] = 0.0
        self._episode.play(moves[int(action)])
        self._take_stock()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _take_stock(self) -> None:
        game = self._episode.game
        self.agent_selection: str = game.turn or self.agents[0]
        self.rewards = {agent: self._episode.reward(agent) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, game.is_over)
        self.truncations = dict.fromkeys(self.agents, self._episode.truncated)


def env(preset: str = DEFAULT_PRESET, **options: Any) -> Any:
    """`raw_env` in PettingZoo's usual wrappers: an illegal action ends the game with -1."""
    guarded = wrappers.TerminateIllegalWrapper(raw_env(preset, **options), ILLEGAL_REWARD)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))


class gym_env(gymnasium.Env[dict[str, Any], Any]):  # noqa: N801  # to match `env` and `raw_env`
    """You are red, and `opponents` take the other seats in order."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        preset: str = DEFAULT_PRESET,
        *,
        opponents: Sequence[str] = ("random",) * 3,
        render_mode: str | None = None,
        **rules: Unpack[LudoOptions],
    ) -> None:
        self.render_mode = _episode.checked_render_mode(render_mode)
        if isinstance(opponents, str) or "players" in rules:
            raise PasaError('give one opponent for each other seat, as in opponents=["easy"]')
        self._start = Ludo(preset, players=len(opponents) + 1, **rules)
        self._learner, *others = self._start.players
        self._bots = dict(zip(others, map(bots.named, opponents), strict=True))
        self.observation_space = _episode.observation_space()
        self.action_space = spaces.Discrete(ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        super().reset(seed=seed)
        self._bots_chance = Random(int(self.np_random.integers(2**62)))
        while True:  # the others may finish before the learner has had a single move
            self._episode = Episode(self._start, self.np_random)
            self._let_bots_play()
            if not self._episode.game.is_over:
                return self._episode.observe(self._learner), {}

    def step(self, action: Any) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        episode = self._episode
        move = episode.moves().get(int(action))
        if move is None:
            return episode.observe(self._learner), ILLEGAL_REWARD, True, False, {"illegal": True}
        episode.play(move)
        self._let_bots_play()
        if self.render_mode == "human":
            self.render()
        outcome = episode.reward(self._learner), episode.game.is_over, episode.truncated
        return episode.observe(self._learner), *outcome, {}

    def action_masks(self) -> Any:
        """Under the name that maskable learners look for."""
        return self._episode.observe(self._learner)["action_mask"].astype(bool)

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def _let_bots_play(self) -> None:
        game = self._episode.game
        while game.turn in self._bots and not self._episode.truncated:
            self._episode.play(
                bots.choose(self._bots[game.turn], game._position, self._bots_chance)
            )


gymnasium.register("pasa/Ludo-v0", entry_point=f"{__name__}:gym_env")

"""One game as the environments see it: the dice are thrown until somebody has to move."""

import io
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pasa.common.players import seat_of
from pasa.common.seats import SEATED, TURN, has
from pasa.errors import PasaError
from pasa.ludo.core.state import FACES, HAS_CAPTURED, MAX_COINS, REPEATS, ROLLS_OWED
from pasa.ludo.core.track import COLOURS, LAP
from pasa.ludo.game import Ludo
from pasa.ludo.move import Move

# An action is (score - 1, whose coin, its rank from the front, coins moved - 1, forms a pile).
ACTION_SHAPE = (FACES, 2, MAX_COINS, MAX_COINS, 2)
PASS = int(np.prod(ACTION_SHAPE))
ACTIONS = PASS + 1

PLACES = LAP + 1
OBSERVATION_SIZE = COLOURS * (2 * PLACES + 3) + FACES + 2
LARGEST_COUNT = 6
MOST_ACTIONS = 100_000
RENDER_MODES = ["human", "ansi", "rgb_array"]
IMAGE_SIDE = 480


def observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, LARGEST_COUNT, (OBSERVATION_SIZE,), np.int8),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise PasaError(f"render_mode is one of {', '.join(RENDER_MODES)}, not {mode!r}")
    return mode


def _ahead(step: int) -> float:
    """The lapping square lies just before the start."""
    return 0.5 if step == LAP else step


class Episode:
    def __init__(self, start: Ludo, chance: np.random.Generator) -> None:
        self.game = start.copy()
        self._chance = chance
        self._roll_on()

    @property
    def truncated(self) -> bool:
        return not self.game.is_over and len(self.game._history) >= MOST_ACTIONS

    def moves(self) -> dict[int, Move]:
        """The legal moves by their action numbers."""
        return {self._number(move): move for move in self.game.legal_moves}

    def play(self, move: Move) -> None:
        self.game.move(move)
        self._roll_on()

    def reward(self, colour: str) -> float:
        if not self.game.is_over:
            return 0.0
        return 1.0 if colour in self.game.winners else -1.0

    def observe(self, colour: str) -> dict[str, NDArray[np.int8]]:
        position = self.game._position
        state, viewer = position.state, seat_of(colour)
        coins = np.zeros((COLOURS, 2, PLACES), np.int8)
        for piece in position.pieces:
            side = (seat_of(piece.colour) - viewer) % COLOURS
            coins[side, : 1 + (piece.size > 1), piece.at] += piece.size
        seats = [(viewer + side) % COLOURS for side in range(COLOURS)]
        rest = [
            *(has(mask, seat) for mask in (state[SEATED], state[HAS_CAPTURED]) for seat in seats),
            *(seat == state[TURN] for seat in seats),
            *(position.held.count(face) for face in range(1, FACES + 1)),
            *(min(state[index], LARGEST_COUNT) for index in (ROLLS_OWED, REPEATS)),
        ]
        mask = np.zeros(ACTIONS, np.int8)
        if colour == position.turn:
            mask[list(self.moves())] = 1
        observation = np.concatenate([coins.ravel(), np.array(rest, np.int8)])
        return {"observation": observation, "action_mask": mask}

    def render(self, mode: str | None) -> Any:
        if mode == "rgb_array":
            from PIL import Image
            from resvg_py import svg_to_bytes

            png = svg_to_bytes(svg_string=self.game.svg(), width=IMAGE_SIDE, background="#fff")
            return np.array(Image.open(io.BytesIO(bytes(png))).convert("RGB"))
        if mode == "human":
            print(self.game)
        return str(self.game) if mode == "ansi" else None

    def _roll_on(self) -> None:
        while self.game.phase in ("opening", "roll") and not self.truncated:
            self.game.roll(*self._chance.integers(1, FACES + 1, self.game._position.dice).tolist())

    def _number(self, move: Move) -> int:
        if move.is_pass:
            return PASS
        own = (piece for piece in self.game._position.pieces if piece.colour == move.colour)
        rank = sum(piece.size for piece in own if _ahead(piece.at) > _ahead(move.start))
        parts = (
            move.score - 1,
            move.colour != self.game.turn,
            rank,
            move.count - 1,
            move.forms_pile,
        )
        return int(np.ravel_multi_index(tuple(map(int, parts)), ACTION_SHAPE))

"""`pasa.Snakes`."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from pasa.common.checks import is_whole, without_nulls
from pasa.common.game import Game
from pasa.common.options import DEFAULT_PRESET
from pasa.common.players import COLOURS
from pasa.errors import PasaError
from pasa.snakes.board import Board
from pasa.snakes.options import SnakesOptions
from pasa.snakes.position import SnakesPosition


class Snakes(Game[SnakesPosition]):
    """A game of Snakes and Ladders, on the classic board unless another is given.

    `players` is their colours in seat order, or how many there are. `setup` starts from a
    position, such as `{"turn": "red", "squares": {"red": 97}}`.
    """

    def __init__(
        self,
        preset: str = DEFAULT_PRESET,
        *,
        players: int | Sequence[str] = 2,
        board: Board | None = None,
        setup: Mapping[str, Any] | None = None,
        **rules: Unpack[SnakesOptions],
    ) -> None:
        if is_whole(players):
            if not 1 <= players <= len(COLOURS):
                raise PasaError(f"this game takes 1 to {len(COLOURS)} players, not {players}")
            players = COLOURS[:players]
        request = {"preset": preset, "rules": rules, "players": players}
        optional = without_nulls({"board": board, "setup": setup})
        super().__init__(SnakesPosition.begin(request | optional))

    @property
    def board(self) -> Board:
        return self._position.board

    @property
    def squares(self) -> dict[str, int]:
        """Each colour's square; 0 is off the board."""
        return self._position.squares

"""`pasa.Ludo`."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from pasa.common.checks import is_whole, without_nulls
from pasa.common.game import Game
from pasa.common.options import DEFAULT_PRESET
from pasa.common.position import ROLL
from pasa.errors import InvalidMoveError, PasaError
from pasa.ludo.move import Move
from pasa.ludo.options import LudoOptions
from pasa.ludo.position import LudoPosition

USUAL_COLOURS = {2: ("red", "yellow"), 3: LudoPosition.colours[:3], 4: LudoPosition.colours}


class Ludo(Game[LudoPosition]):
    """A game of Ludo: a preset, with any options set on top of it.

    `players` is their colours in seat order, or how many there are. `setup` starts from a
    position, such as `{"turn": "red", "coins": {"red": "0 0 14x2"}}`.
    """

    def __init__(
        self,
        preset: str = DEFAULT_PRESET,
        *,
        players: int | Sequence[str] = 4,
        setup: Mapping[str, Any] | None = None,
        **rules: Unpack[LudoOptions],
    ) -> None:
        if is_whole(players):
            if players not in USUAL_COLOURS:
                raise PasaError(f"this game takes 2 to 4 players, not {players}")
            players = USUAL_COLOURS[players]
        request = {"preset": preset, "rules": rules, "players": players, "setup": setup}
        super().__init__(LudoPosition.begin(without_nulls(request)))

    @property
    def coins(self) -> dict[str, str]:
        """Each colour's coins as steps, such as "0 14x2 57"."""
        return self._position.coins

    @property
    def held(self) -> tuple[int, ...]:
        """The scores rolled and not yet played, highest first."""
        return self._position.held

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move; none unless the phase is "move"."""
        return self._position.legal_moves

    def move(self, move: Move | str) -> None:
        """Make one of the legal moves, given as it is listed or in notation."""
        action = move.notation if isinstance(move, Move) else move
        if isinstance(action, str) and ROLL.fullmatch(action):
            raise InvalidMoveError(f'"{action}" is a roll; a move also names a coin, as in "6:0"')
        self.play(action)

"""The errors that pasa raises for input it refuses."""

from collections.abc import Iterable
from typing import ClassVar


class PasaError(ValueError):
    """Input was refused; the message says why. `kind` is the referee's name for the fault."""

    kind: ClassVar[str] = "request"


class RulesError(PasaError):
    """An unknown preset or option, a bad value, or options that cannot go together."""

    kind = "rules"


class BoardError(PasaError):
    """A Snakes and Ladders board that cannot be read or played. `squares` are those at fault."""

    kind = "board"

    def __init__(self, reason: object, squares: Iterable[int] = ()) -> None:
        super().__init__(reason)
        self.squares = tuple(squares)


class SetupError(PasaError):
    """A starting position that the rules do not allow."""

    kind = "setup"


class ActionError(PasaError):
    """A roll or move was refused. While a record is read, `at` is the action's index in it."""

    kind = "action"
    at: int | None = None


class InvalidMoveError(ActionError):
    """The text is not a roll or a move at all."""


class IllegalMoveError(ActionError):
    """The roll or move is well written, but the rules do not allow it now."""

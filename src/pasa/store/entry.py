"""One line of a table's log, and what can go wrong in keeping it."""

import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    data: dict[str, Any] = field(default_factory=dict)
    at: float = field(default_factory=time.time)


class Marks(NamedTuple):
    """What follows from a table's log, and is kept beside it to be searched."""

    due: float | None  # when a bot or the timer has to act
    finished: bool


class StoreError(Exception):
    """The database cannot be used. The message is one line, for the operator."""


class TakenError(Exception):
    """Another writer has already used that entry number, table ID or code."""

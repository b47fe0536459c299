"""Who is at a table right now. This lives in memory only, and is no part of the log."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Patience:
    """Seconds."""

    blink: float = 2  # a reload, or the gap between two polls, is no absence
    reconnect: float = 20  # after this, "reconnecting" becomes "away"
    slow_turn: float = 60  # after this, the others may hand the turn's seat to a bot
    host: float = 120  # after this away, another player may take over as host
    idle_room: float = 300  # after this, a table that nobody looks at leaves memory


class Presence:
    def __init__(self, patience: Patience) -> None:
        self._patience = patience
        self.awake_since = time.time()
        self._connections = Counter[int]()
        self._in_view = Counter[int]()
        self._last_seen: dict[int, float] = {}

    def arrive(self, person: int, in_view: bool) -> None:
        self._connections[person] += 1
        self._in_view[person] += in_view

    def depart(self, person: int, in_view: bool) -> None:
        self._connections[person] -= 1
        self._in_view[person] -= in_view
        if in_view:
            self.seen(person)

    def seen(self, person: int) -> None:
        self._last_seen[person] = time.time()

    def _unseen_for(self, person: int) -> float:
        if self._in_view[person]:
            return 0
        return time.time() - self._last_seen.get(person, self.awake_since)

    def of(self, person: int) -> Literal["here", "reconnecting", "away"]:
        unseen = self._unseen_for(person)
        if self._in_view[person] or (person in self._last_seen and unseen < self._patience.blink):
            return "here"
        hidden = self._connections[person] > 0
        return "away" if hidden or unseen >= self._patience.reconnect else "reconnecting"

    def is_absent(self, person: int) -> bool:
        return self.of(person) == "away"

    def is_gone(self, person: int) -> bool:
        return self._unseen_for(person) >= self._patience.host

    def is_slow(self, waiting_since: float) -> bool:
        return time.time() - waiting_since >= self._patience.slow_turn

    def next_change_in(self, people: Iterable[int]) -> float | None:
        """Seconds until someone's state may change by time alone."""
        waits = (
            limit - self._unseen_for(person)
            for person in people
            if not self._in_view[person]
            for limit in (self._patience.blink, self._patience.reconnect, self._patience.host)
        )
        return min((wait for wait in waits if wait > 0), default=None)

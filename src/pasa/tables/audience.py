"""The connections that listen to one table, and what they are told of each other."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pasa.tables.presence import Patience, Presence
from pasa.tables.refusals import RefusalError
from pasa.tables.table import Table
from pasa.tables.views import encode

# Some 200 updates: a client that is this far behind is not reading.
MOST_UNSENT_BYTES = 256 * 1024


@dataclass(eq=False)
class Listener:
    digest: str | None
    person: int | None
    in_view: bool
    since: float = field(default_factory=time.monotonic)
    farewell: RefusalError | None = None
    dropped: asyncio.Event = field(default_factory=asyncio.Event)
    _news: asyncio.Event = field(default_factory=asyncio.Event)
    _unsent: deque[str] = field(default_factory=deque)
    _unsent_bytes: int = 0

    def tell(self, message: str) -> None:
        """Never waits, so that one slow client cannot hold up a table."""
        if self.dropped.is_set():
            return
        self._unsent.append(message)
        self._unsent_bytes += len(message)
        self._news.set()
        if self._unsent_bytes > MOST_UNSENT_BYTES:
            self.drop()

    def drop(self, farewell: RefusalError | None = None) -> None:
        self.farewell = farewell
        self.take()
        self.dropped.set()
        self._news.set()

    def take(self) -> list[str]:
        messages = list(self._unsent)
        self._unsent.clear()
        self._unsent_bytes = 0
        self._news.clear()
        return messages

    async def news(self) -> None:
        await self._news.wait()


class Audience:
    def __init__(self, table: Callable[[], Table], patience: Patience) -> None:
        self._table = table
        self.presence = Presence(patience)
        self.listeners: set[Listener] = set()
        self._last_told = ""
        self._recheck: asyncio.TimerHandle | None = None

    def tell(self, message: str) -> None:
        for listener in self.listeners:
            listener.tell(message)

    @contextmanager
    def admit(self, listener: Listener) -> Iterator[None]:
        if listener.person is not None:
            self.presence.arrive(listener.person, listener.in_view)
        self.refresh_presence()
        self.listeners.add(listener)
        try:
            yield
        finally:
            self.listeners.discard(listener)
            if listener.person is not None:
                self.presence.depart(listener.person, listener.in_view)
            self.refresh_presence()

    def set_in_view(self, listener: Listener, in_view: bool) -> None:
        if listener.person is not None and in_view != listener.in_view:
            self.presence.depart(listener.person, listener.in_view)
            self.presence.arrive(listener.person, in_view)
            listener.in_view = in_view
            self.refresh_presence()

    def presence_message(self) -> str:
        table = self._table()
        people = {person: self.presence.of(person) for person in table.people}
        host_gone = self.presence.is_gone(table.host)
        return encode({"type": "presence", "people": people, "host_gone": host_gone})

    def refresh_presence(self) -> None:
        if (message := self.presence_message()) != self._last_told:
            self._last_told = message
            self.tell(message)
        self._cancel_recheck()
        if (wait := self.presence.next_change_in(self._table().people)) is not None:
            self._recheck = asyncio.get_running_loop().call_later(wait, self.refresh_presence)

    def dismiss(self, farewell: RefusalError | None = None) -> None:
        self._cancel_recheck()
        for listener in self.listeners:
            listener.drop(farewell)

    def _cancel_recheck(self) -> None:
        if self._recheck:
            self._recheck.cancel()

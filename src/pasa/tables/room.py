"""A table in memory. A command is checked, its entries are committed, and then everyone is told."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeAlias

from pasa.common.phrases import say
from pasa.store.entry import Entry, StoreError, TakenError
from pasa.store.log import Store
from pasa.tables import access, play, views
from pasa.tables.audience import Audience, Listener
from pasa.tables.coach import Coach
from pasa.tables.dice import DiceSource
from pasa.tables.presence import Patience
from pasa.tables.refusals import NotFoundError, RefusalError, TooManyError, UnavailableError
from pasa.tables.table import Table

Command: TypeAlias = Callable[[Table], Sequence[Entry]]

UPDATES_KEPT = 64  # whoever has missed more gets a snapshot
MOST_SIDE_ENTRIES = 5000  # chat and the like; rolls and moves do not count
RETRY_SECONDS = 1.0

logger = logging.getLogger(__name__)


def no_such_table() -> NotFoundError:
    return NotFoundError(say("There is no such table. Its host may have deleted it."))


@contextmanager
def store_failures() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        logger.error("%s", error)
        phrase = say("The server could not save that, so it was not done. Try again in a moment.")
        raise UnavailableError(phrase) from error


class Room:
    def __init__(
        self, table: Table, store: Store, dice: DiceSource, patience: Patience, coach: Coach
    ) -> None:
        self.table = table
        self.audience = Audience(lambda: self.table, patience)
        self.last_used = time.monotonic()
        self.closed = False
        self._store = store
        self._dice = dice
        self._coach = coach
        self._lock = asyncio.Lock()
        self._recent: deque[str] = deque(maxlen=UPDATES_KEPT)
        self._changed = asyncio.Event()
        self._marks: tuple[bool, bool] | None = None
        self._caretaker = asyncio.create_task(self._take_care())

    @property
    def is_needed(self) -> bool:
        """Whether someone is listening, or something will happen without being asked for."""
        due = play.next_automatic(self.table, self.audience.presence.awake_since)
        return bool(self.audience.listeners) or due is not None or self._lock.locked()

    async def run(self, command: Command) -> None:
        async with self._lock:
            with store_failures():
                while not self.closed:
                    if await self._try(command):
                        return
            raise no_such_table()

    async def act(self, digest: str | None, ply: int, action: str) -> None:
        await self.run(lambda table: play.act(table, digest, ply, action, self._dice))

    async def delete(self, digest: str | None) -> None:
        async with self._lock:
            access.host(self.table, digest)
            with store_failures():
                await self._store.delete(self.table.id)
            self.close(no_such_table())

    def close(self, farewell: RefusalError | None = None) -> None:
        self.closed = True
        self._caretaker.cancel()
        self.audience.dismiss(farewell)

    def note_visit(self, digest: str | None) -> None:
        """A request shows that its sender is there, also without a connection."""
        self.last_used = time.monotonic()
        if (person := self.table.person_with(digest)) is not None:
            self.audience.presence.seen(person)
            self.audience.refresh_presence()

    @contextmanager
    def listen(self, digest: str | None, in_view: bool) -> Iterator[Listener]:
        access.require_sight(self.table, digest)
        listener = Listener(digest, self.table.person_with(digest), in_view)
        try:
            with self.audience.admit(listener):
                yield listener
        finally:
            self.last_used = time.monotonic()

    def greeting(self, listener: Listener) -> list[str]:
        hello = {"type": "hello", "you": listener.person, "now": time.time()}
        return [views.encode(hello), self.audience.presence_message()]

    def missed_since(self, after: int | None) -> list[str]:
        """The updates after that entry or, if they are no longer at hand, a snapshot."""
        behind = -1 if after is None else self.table.number - after
        if 0 <= behind <= len(self._recent):
            return list(self._recent)[len(self._recent) - behind :]
        return [views.encode(views.snapshot(self.table) | self._clock())]

    def _clock(self) -> dict[str, float | None]:
        return {"deadline": play.deadline(self.table, self.audience.presence.awake_since)}

    async def _try(self, command: Command) -> bool:
        """False if another writer was first; the room has then caught up, to check again."""
        entries = command(self.table)
        if not entries:
            return True
        side_entries = self.table.number - len(self.table.played)
        if entries[0].kind == "chat" and side_entries >= MOST_SIDE_ENTRIES:
            raise TooManyError(say("This table's chat is full."))
        try:
            await self._store.append(self.table.id, self.table.number, entries)
        except TakenError:
            if theirs := await self._store.read(self.table.id, self.table.number):
                self._advance(theirs)
            else:  # pruned meanwhile
                self.close(no_such_table())
            return False
        self._advance(entries)
        return True

    def _advance(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            message = views.encode(views.advance(self.table, entry) | self._clock())
            self._recent.append(message)
            self.audience.tell(message)
        if any(entry.kind not in ("action", "chat") for entry in entries):
            self._show_out_unwelcome()
            self.audience.refresh_presence()
        self._changed.set()

    def _show_out_unwelcome(self) -> None:
        for listener in self.audience.listeners:
            try:
                access.require_sight(self.table, listener.digest)
            except RefusalError as refusal:
                listener.drop(refusal)

    async def _take_care(self) -> None:
        """Play the bots and the timer. Both follow from the log, so they survive a restart."""
        awake_since = self.audience.presence.awake_since
        while True:
            self._changed.clear()
            due = play.next_automatic(self.table, awake_since)
            try:
                await self._keep_marks()
                if due is not None and due <= time.time():
                    await self._act_for_bot(awake_since)
                    continue
            except Exception as error:  # whatever it was, the table must not be left stuck
                if not isinstance(error, RefusalError):
                    logger.exception("a bot could not play")
                due = time.time() + RETRY_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(None if due is None else due - time.time()):
                    await self._changed.wait()

    async def _act_for_bot(self, awake_since: float) -> None:
        position = self.table.position
        if play.needs_thought(self.table, position):
            move = await self._coach.best_move(position)
            await self.run(lambda table: play.considered_move(table, position, move))
        else:
            await self.run(
                lambda t: play.automatic_actions(t, time.time(), awake_since, self._dice)
            )

    async def _keep_marks(self) -> None:
        marks = (self.table.running and bool(self.table.settings["timer"]), self.table.finished)
        if marks != self._marks:
            with store_failures():
                await self._store.mark(self.table.id, timed=marks[0], finished=marks[1])
            self._marks = marks

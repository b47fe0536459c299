"""A table in memory. A command is checked, its entries are committed, and then everyone is told."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from pasa.hosting.audience import Audience, Listener
from pasa.hosting.house import House
from pasa.hosting.presence import Presence
from pasa.i18n.phrases import say
from pasa.store.entry import Entry, Marks, StoreError, TakenError, tag_of
from pasa.store.exchange import News
from pasa.table import access, play, views
from pasa.table.refusals import NotFoundError, RefusalError, TooManyError
from pasa.table.state import Table, fold

Command: TypeAlias = Callable[[Table], Sequence[Entry]]

UPDATES_KEPT = 64  # whoever has missed more gets a snapshot
MOST_SIDE_ENTRIES = 5000  # chat and the like; rolls and moves do not count
RETRY_SECONDS = 1.0

logger = logging.getLogger(__name__)


def no_such_table() -> NotFoundError:
    return NotFoundError(say("There is no such table. Its host may have deleted it."))


class Room:
    def __init__(self, table: Table, house: House) -> None:
        self.table = table  # replaced by each change, never changed
        presence = Presence(house.patience, lambda: house.note_presence(self.table.id))
        self.audience = Audience(lambda: self.table, presence)
        self.last_used = time.monotonic()
        self.closed = False
        self._house = house
        self._marks = play.marks_of(table)
        self._lock = asyncio.Lock()
        self._recent: deque[str] = deque(maxlen=UPDATES_KEPT)
        self._alarm: asyncio.TimerHandle | None = None
        self._bot_at_work: asyncio.Task[None] | None = None
        self._not_before = 0.0
        self._set_alarm()

    @property
    def is_needed(self) -> bool:
        """Whether someone is listening, or something is about to happen unasked."""
        due = self._due()
        soon = due is not None and due < time.time() + self._house.patience.idle_room
        return bool(self.audience.listeners) or soon or self._lock.locked()

    async def run(self, command: Command) -> None:
        async with self._lock:
            while not self.closed:
                if await self._try(command):
                    return
            raise no_such_table()

    async def act(self, digest: str | None, ply: int, action: str) -> None:
        await self.run(lambda table: play.act(table, digest, ply, action, self._house.dice))

    async def delete(self, digest: str | None) -> None:
        async with self._lock:
            access.host(self.table, digest)
            with self._house.storing():
                await self._house.store.delete(self.table.id)
            self.close(no_such_table())

    async def take_news(self, news: News) -> None:
        """From the other servers."""
        if news.entries or not news.intact:
            async with self._lock:
                with self._house.replaying(self.table.id):
                    if news.intact and news.after <= self.table.number:
                        self._catch_up(news.entries[self.table.number - news.after :])
                    else:
                        await self._read_again()
        if self.audience.presence.hear(news.reports):
            self.audience.refresh_presence()

    def close(self, farewell: RefusalError | None = None) -> None:
        self.closed = True
        self._set_alarm()
        if self._bot_at_work:
            self._bot_at_work.cancel()
        self.audience.dismiss(farewell)

    def note_visit(self, digest: str | None) -> None:
        """A request shows that its sender is there, also without a connection."""
        self.last_used = time.monotonic()
        person = self.table.person_with(digest)
        if person is not None and self.audience.presence.seen(person):
            self.audience.refresh_presence()

    @contextmanager
    def listen(self, listener: Listener) -> Iterator[None]:
        access.require_sight(self.table, listener.digest)
        try:
            with self.audience.admit(listener):
                yield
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
        return [self._encoded(views.snapshot(self.table), self.table)]

    def _encoded(self, message: dict[str, object], table: Table) -> str:
        message["deadline"] = play.deadline(table, self._house.awake_since)
        return views.encode(message)

    async def _try(self, command: Command) -> bool:
        """False if another writer was first; the room has then caught up, to check again."""
        table, store = self.table, self._house.store
        entries = command(table)
        if not entries:
            return True
        if entries[0].kind == "chat" and table.number - len(table.played) >= MOST_SIDE_ENTRIES:
            raise TooManyError(say("This table's chat is full."))
        after, messages = self._prepare(entries)
        marks = play.marks_of(after)
        with self._house.storing():
            try:
                changed = None if marks == self._marks else marks
                await store.append(table.id, table.number, entries, changed, table.last_at)
            except TakenError:
                with self._house.replaying(table.id):
                    await self._read_again()
                if self.table.tip == table.tip and not self.closed:
                    raise StoreError(f"table {tag_of(table.id)} takes no entries") from None
                return False
        self._not_before = 0
        self._publish(entries, after, marks, messages)
        return True

    def _prepare(self, entries: Sequence[Entry]) -> tuple[Table, list[str]]:
        after = self.table.fork()
        return after, [self._encoded(views.advance(after, entry), after) for entry in entries]

    async def _read_again(self) -> None:
        tip, store = self.table.tip, self._house.store
        log = await store.read(tip.table_id, tip.number - 1)
        if log and tip.was_at(log[0].at):
            self._catch_up(log[1:])
        elif log := await store.read(tip.table_id):
            logger.warning("the database has lost entries of table %s", tag_of(tip.table_id))
            stored = await asyncio.to_thread(fold, tip.table_id, log)
            self._take_over(log, stored, [self._encoded(views.snapshot(stored), stored)])
            self._recent.clear()
        else:  # pruned meanwhile
            self.close(no_such_table())

    def _catch_up(self, theirs: Sequence[Entry]) -> None:
        if theirs:
            self._take_over(theirs, *self._prepare(theirs))

    def _take_over(self, theirs: Sequence[Entry], after: Table, messages: Sequence[str]) -> None:
        # The server that wrote last plays the bots. This one steps in if that has died.
        due = play.next_automatic(after, self._house.awake_since) or 0
        self._not_before = max(due, time.time()) + self._house.patience.peer
        self._publish(theirs, after, play.marks_of(after), messages)

    def _publish(
        self, entries: Sequence[Entry], after: Table, marks: Marks, messages: Sequence[str]
    ) -> None:
        self.table, self._marks = after, marks
        for message in messages:
            self._recent.append(message)
            self.audience.tell(message)
        if any(entry.kind not in ("action", "chat") for entry in entries):
            self._show_out_unwelcome()
            self.audience.refresh_presence()
        self._set_alarm()

    def _show_out_unwelcome(self) -> None:
        for listener in self.audience.listeners:
            try:
                access.require_sight(self.table, listener.digest)
            except RefusalError as refusal:
                listener.drop(refusal)

    def _due(self) -> float | None:
        if self._marks.due is None or self.closed:
            return None
        return max(play.next_automatic(self.table, self._house.awake_since) or 0, self._not_before)

    def _set_alarm(self) -> None:
        """For the bots and the timer. Both follow from the log, so they survive a restart."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if self._bot_at_work or (due := self._due()) is None:
            return
        if (wait := due - time.time()) > 0:
            self._alarm = asyncio.get_running_loop().call_later(wait, self._set_alarm)
        else:
            self._bot_at_work = asyncio.create_task(self._act_for_bot())

    async def _act_for_bot(self) -> None:
        house, position = self._house, self.table.position
        try:
            if play.needs_thought(self.table, position):
                move = await house.coach.best_move(position)
                await self.run(lambda table: play.considered_move(table, position, move))
            else:
                await self.run(
                    lambda t: play.automatic_actions(t, time.time(), house.awake_since, house.dice)
                )
        except Exception as error:  # whatever it was, the table must not be left stuck
            if not isinstance(error, RefusalError):
                logger.exception("a bot could not play")
            self._not_before = time.time() + RETRY_SECONDS
        self._bot_at_work = None
        self._set_alarm()

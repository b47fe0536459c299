"""Keeping this server's rooms in step with the other servers on its database.

Notices only make that quick. Every room is also asked after every few seconds, and before a
request is answered, so a notice that is lost delays a push and does nothing worse.
"""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from pasa.hosting.house import House
from pasa.hosting.live_table import Room, no_such_table
from pasa.store import exchange
from pasa.store.batching import Batcher
from pasa.store.database import SharedDatabase
from pasa.store.entry import tag_of
from pasa.table.refusals import UnavailableError

ROUND_SECONDS = 2
REPORT_SECONDS = 0.1
ROOMS_AT_ONCE = 200
ANSWER_SECONDS = 5


class Peers:
    def __init__(self, database: SharedDatabase, house: House) -> None:
        self._database = database
        database.answer_seconds = ANSWER_SECONDS
        self.can_write = True  # as of the last report
        self._house = house
        self._rooms: dict[str, Room] = {}  # by tag
        self._unreported = house.unreported = set[str]()
        self._refreshes = Batcher(self._fetch, ROOMS_AT_ONCE)

    def follow(self, room: Room) -> None:
        self._rooms[tag_of(room.table.id)] = room

    def forget(self, room: Room) -> None:
        self._rooms.pop(tag_of(room.table.id), None)
        self._unreported.add(room.table.id)

    async def refresh(self, room: Room) -> None:
        """Afterwards the room knows all that was stored before the call."""
        if failure := await self._refreshes.add(room):
            raise failure

    @property
    def chores(self) -> list[Callable[[], Awaitable[None]]]:
        return [self._listen, self._go_round, self._keep_reporting]

    async def _listen(self) -> None:
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def heard(tags: list[str]) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._refresh_soon, tags)

        listening = (heard, stop)
        threading.Thread(target=self._database.listen, args=listening, daemon=True).start()
        try:
            await loop.create_future()
        finally:
            stop.set()

    async def report(self) -> None:
        """Who is here, at the tables where that has changed."""
        changed, people = self._unreported.copy(), {}
        self._unreported.clear()
        for table_id in changed:
            room = self._rooms.get(tag_of(table_id))
            people[table_id] = dict(room.audience.presence.here) if room else None
        try:
            with self._house.storing():
                known = await self._house.store.ask(
                    lambda db: exchange.report(self._database, db, people)
                )
        except UnavailableError:
            self._unreported |= changed
            self.can_write = False
            return
        self.can_write = True
        if not known:
            self._unreported |= {room.table.id for room in self._rooms.values()}

    def _refresh_soon(self, tags: Iterable[str]) -> None:
        for room in filter(None, map(self._rooms.get, tags)):
            # A failure has been logged, and the next round makes up for it.
            self._refreshes.add(room).add_done_callback(
                lambda done: done.cancelled() or done.exception()
            )

    async def _fetch(self, rooms: list[Room]) -> list[UnavailableError | None]:
        tips = {room: room.table.tip for room in rooms if not room.closed}
        with self._house.storing():
            news = await self._house.store.ask(
                lambda db: exchange.news(self._database, db, tips.values())
            )
        failures = {}
        for room in tips:
            try:
                if room.table.id in news:
                    await room.take_news(news[room.table.id])
                else:
                    room.close(no_such_table())
            except UnavailableError as failure:
                failures[room] = failure
        return [failures.get(room) for room in rooms]

    async def _go_round(self) -> None:
        while True:
            rooms = list(reversed(self._rooms.values()))  # the newest have missed the last round
            groups = range(0, len(rooms) or 1, ROOMS_AT_ONCE // 4)
            for first in groups:
                refreshes = map(self._refreshes.add, rooms[first : first + groups.step])
                await asyncio.gather(*refreshes, return_exceptions=True)
                await asyncio.sleep(ROUND_SECONDS / len(groups))

    async def _keep_reporting(self) -> None:
        reported_at = 0.0
        while True:
            if self._unreported or time.time() - reported_at > ROUND_SECONDS:
                reported_at = time.time()
                await self.report()
            await asyncio.sleep(REPORT_SECONDS)

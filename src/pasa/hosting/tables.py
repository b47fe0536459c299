"""All the tables: those in use are in memory as rooms, the rest only in the store."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from pasa.hosting.cluster import Peers
from pasa.hosting.coach import Coach
from pasa.hosting.house import House
from pasa.hosting.live_table import Room, no_such_table
from pasa.hosting.presence import Patience
from pasa.hosting.solver import Solver
from pasa.i18n.phrases import say
from pasa.store.database import SharedDatabase
from pasa.store.entry import Entry, TakenError
from pasa.store.log import Store
from pasa.table import access, keys, play, views
from pasa.table import creation as founding
from pasa.table.dice import DiceSource, derive
from pasa.table.refusals import ConflictError, NotFoundError, RefusalError, UnavailableError
from pasa.table.state import Table, fold

T = TypeVar("T")

WAKE_SECONDS = 1
UNREADY_AFTER_SECONDS = 5  # without an answer from the database
LAST_REPORT_SECONDS = 1

logger = logging.getLogger(__name__)


async def _persist(chore: Callable[[], Awaitable[None]]) -> None:
    """Nobody awaits a chore, so one that failed would be missed in silence."""
    while True:
        try:
            await chore()
        except Exception:
            logger.exception("a chore failed, and starts again")
        await asyncio.sleep(WAKE_SECONDS)


class Hall:
    def __init__(
        self, store: Store, dice: DiceSource = derive, patience: Patience | None = None
    ) -> None:
        self.coach = Coach()
        self.solver = Solver()
        self.house = House(store, dice, patience or Patience(), self.coach)
        self._store = store
        shared = store.database if isinstance(store.database, SharedDatabase) else None
        self._peers = shared and Peers(shared, self.house)
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._ready_until = time.monotonic() + UNREADY_AFTER_SECONDS
        # Replaying a game takes tens of milliseconds, which running games must not wait for.
        self._back_office = ThreadPoolExecutor(1, "pasa-replay")

    @property
    def rooms_in_memory(self) -> int:
        return len(self._rooms)

    @property
    def is_ready(self) -> bool:
        return time.monotonic() < self._ready_until and (not self._peers or self._peers.can_write)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        chores = [self._watch_store, self._sweep, *(self._peers.chores if self._peers else [])]
        tasks = [asyncio.create_task(_persist(chore)) for chore in chores]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            for room in self._rooms.values():
                room.close()
            if self._peers:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._peers.report(), LAST_REPORT_SECONDS)
            self.dismiss_workers()
            self._back_office.shutdown(cancel_futures=True)

    def dismiss_workers(self) -> None:
        self.coach.close()
        self.solver.close()

    def dismiss_listeners(self) -> None:
        for room in self._rooms.values():
            room.audience.dismiss()

    async def aside(self, work: Callable[[], T]) -> T:
        """Do slow work off the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self._back_office, work)

    async def create(
        self, first_entries: Callable[[], Sequence[Entry]], *, own_board: bool = False
    ) -> Room:
        def found() -> tuple[Sequence[Entry], Table]:
            log = first_entries()
            return log, fold(keys.new_table_id(), log)

        while True:
            log, table = await self.aside(found)
            if own_board:
                await self.solver.require_ending(log[0].data["terms"])
            with self.house.storing(), suppress(TakenError):  # the code is in use: draw another
                await self._store.create(table.id, table.code, log, play.marks_of(table))
                return self._open(table)

    async def room(self, table_id: str) -> Room:
        """It knows all that any server stored before the call."""
        room = self._rooms.get(table_id)
        if room is None or room.closed:
            if not keys.is_table_id(table_id):
                raise no_such_table()
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            room = await asyncio.shield(self._loading[table_id])
        room.last_used = time.monotonic()
        await self.refresh(room)
        return room

    async def refresh(self, room: Room) -> None:
        if self._peers:
            await self._peers.refresh(room)
        if room.closed:
            raise no_such_table()

    async def with_code(self, code: str) -> str:
        with self.house.storing():
            table_id = await self._store.with_code(code)
        if table_id is None:
            raise NotFoundError(say("No table has that code. Check the digits and try again."))
        return table_id

    async def history(self, table_id: str) -> str:
        """Every update so far, as JSON."""
        log = await self._read(table_id)
        # Encoded one by one: a single call would hold the interpreter for the whole game.
        updates = map(views.encode, views.history(table_id, log))
        return await self.aside(lambda: f'{{"updates":[{",".join(updates)}]}}')

    async def rematch(self, room: Room, digest: str | None) -> str:
        """The table of the next game. If two players ask at once, both get the same one."""
        person = access.member(room.table, digest)
        if not room.table.finished:
            raise ConflictError(say("The game is not over yet."))
        known = room.table.rematch
        if known is None or not await self._exists(known):
            host = person if room.audience.presence.is_gone(room.table.host) else room.table.host
            made = await self.create(lambda: founding.rematch_of(room.table, host))
            link = [Entry("rematch", {"id": made.table.id})]
            await room.run(lambda table: link if table.rematch == known else [])
            if room.table.rematch != made.table.id:
                await made.delete(made.table.people[made.table.host])
        return str(room.table.rematch)

    async def _exists(self, table_id: str) -> bool:
        with self.house.storing():
            return bool(await self._store.existing([table_id]))

    async def _read(self, table_id: str) -> list[Entry]:
        with self.house.storing():
            log = await self._store.read(table_id)
        if not log:
            if pruned := self._rooms.get(table_id):
                pruned.close(no_such_table())
            raise no_such_table()
        return log

    async def _load(self, table_id: str) -> Room:
        try:
            log = await self._read(table_id)
            with self.house.replaying(table_id):
                table = await self.aside(lambda: fold(table_id, log))
            return self._open(table)
        finally:
            del self._loading[table_id]

    def _open(self, table: Table) -> Room:
        room = self._rooms.get(table.id)
        if room is None or room.closed:
            room = self._rooms[table.id] = Room(table, self.house)
            if self._peers:
                self._peers.follow(room)
        return room

    async def _watch_store(self) -> None:
        """Load the tables whose bots or timer are due, also those of a server that has died."""
        overdue = 2 * self.house.patience.peer if self._peers else 0
        while True:
            try:
                with self.house.storing():
                    due = await self._store.due(time.time() - overdue)
                self._ready_until = time.monotonic() + UNREADY_AFTER_SECONDS
            except UnavailableError:
                due, self._ready_until = [], 0
            if not self.is_ready:
                self.house.awake_since = time.time()
            give_way_at = time.monotonic() + WAKE_SECONDS
            for table_id in due:
                if table_id not in self._rooms and time.monotonic() < give_way_at:
                    with suppress(RefusalError):
                        await self.room(table_id)
            await asyncio.sleep(WAKE_SECONDS)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self.house.patience.idle_room / 4)
            stale = time.monotonic() - self.house.patience.idle_room
            for table_id, room in list(self._rooms.items()):
                if room.closed or (room.last_used < stale and not room.is_needed):
                    self._rooms.pop(table_id).close()
                    if self._peers:
                        self._peers.forget(room)
            with suppress(UnavailableError), self.house.storing():
                rooms = dict(self._rooms)
                for pruned in rooms.keys() - await self._store.existing(rooms):
                    rooms[pruned].close(no_such_table())

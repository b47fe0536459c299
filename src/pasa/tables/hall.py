"""All the tables: those in use are in memory as rooms, the rest only in the store."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from pasa.common.phrases import say
from pasa.store.entry import Entry, TakenError
from pasa.store.log import Store
from pasa.tables import access, founding, keys, views
from pasa.tables.coach import Coach
from pasa.tables.dice import DiceSource, derive
from pasa.tables.presence import Patience
from pasa.tables.refusals import ConflictError, NotFoundError, RefusalError, UnavailableError
from pasa.tables.room import Room, no_such_table, store_failures
from pasa.tables.solver import Solver
from pasa.tables.table import fold

T = TypeVar("T")

logger = logging.getLogger(__name__)


class Hall:
    def __init__(
        self, store: Store, dice: DiceSource = derive, patience: Patience | None = None
    ) -> None:
        self._store = store
        self._dice = dice
        self._patience = patience or Patience()
        self.coach = Coach()
        self.solver = Solver()
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}
        # Replaying a game takes tens of milliseconds, which running games must not wait for.
        self._back_office = ThreadPoolExecutor(2, "pasa-replay")

    @property
    def rooms_in_memory(self) -> int:
        return len(self._rooms)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        chores = [asyncio.create_task(chore) for chore in (self._wake_timed(), self._sweep())]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            for room in self._rooms.values():
                room.close()
            self.coach.close()
            self.solver.close()
            self._back_office.shutdown(cancel_futures=True)

    def dismiss_listeners(self) -> None:
        for room in self._rooms.values():
            room.audience.dismiss()

    async def aside(self, work: Callable[[], T]) -> T:
        """Do slow work off the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self._back_office, work)

    async def create(
        self, first_entries: Callable[[], Sequence[Entry]], *, own_board: bool = False
    ) -> Room:
        while True:
            log, table_id = await self.aside(first_entries), keys.new_table_id()
            if own_board:
                await self.solver.require_ending(log[0].data["terms"])
            with store_failures(), suppress(TakenError):  # the code is in use: draw another
                await self._store.create(table_id, log[0].data["code"], log)
                return await self.room(table_id)

    async def room(self, table_id: str) -> Room:
        room = self._rooms.get(table_id)
        if room is None or room.closed:
            if not keys.is_table_id(table_id):
                raise no_such_table()
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            room = await asyncio.shield(self._loading[table_id])
        room.last_used = time.monotonic()
        return room

    async def with_code(self, code: str) -> str:
        with store_failures():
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
        with store_failures():
            return bool(await self._store.existing([table_id]))

    async def _read(self, table_id: str) -> list[Entry]:
        with store_failures():
            log = await self._store.read(table_id)
        if not log:
            if pruned := self._rooms.get(table_id):
                pruned.close(no_such_table())
            raise no_such_table()
        return log

    async def _load(self, table_id: str) -> Room:
        try:
            log = await self._read(table_id)
            with store_failures():
                table = await self.aside(lambda: fold(table_id, log))
            self._rooms[table_id] = Room(table, self._store, self._dice, self._patience, self.coach)
            return self._rooms[table_id]
        finally:
            del self._loading[table_id]

    async def _wake_timed(self) -> None:
        """Timers must run with nobody looking. Bots can wait until somebody asks for the table."""
        for table_id in await self._store.timed():
            try:
                await self.room(table_id)
            except RefusalError as refusal:
                logger.error("table %s was not resumed: %s", table_id, refusal)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self._patience.idle_room / 4)
            stale = time.monotonic() - self._patience.idle_room
            for table_id, room in list(self._rooms.items()):
                if room.closed or (room.last_used < stale and not room.is_needed):
                    self._rooms.pop(table_id).close()
            with suppress(UnavailableError), store_failures():
                rooms = dict(self._rooms)
                for pruned in rooms.keys() - await self._store.existing(rooms):
                    rooms[pruned].close(no_such_table())

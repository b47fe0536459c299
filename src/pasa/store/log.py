"""Reading and appending to the tables' logs. A write has reached the disk when it returns."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from pasa.store.database import open_database, reporting
from pasa.store.entry import Entry, TakenError
from pasa.store.schema import entries, tables

T = TypeVar("T")


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = open_database(path)
        # SQLite takes one writer at a time; in WAL mode readers do not wait for it.
        self._writer = ThreadPoolExecutor(1, "pasa-write")
        self._readers = ThreadPoolExecutor(2, "pasa-read")

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()

    async def create(self, table_id: str, code: str, log: Sequence[Entry]) -> None:
        def insert(connection: sa.Connection) -> None:
            row = {"id": table_id, "code": code, "timed": False, "finished": False}
            connection.execute(sa.insert(tables), row)
            _insert_entries(connection, table_id, 0, log)

        await self._on(self._writer, insert)

    async def append(self, table_id: str, after: int, new: Sequence[Entry]) -> None:
        """Add entries `after + 1` onwards, all or none. Of two racing writers, one loses."""
        await self._on(self._writer, lambda db: _insert_entries(db, table_id, after, new))

    async def read(self, table_id: str, after: int = 0) -> list[Entry]:
        query = (
            sa.select(entries.c.kind, entries.c.data, entries.c.at)
            .where(entries.c.table_id == table_id, entries.c.number > after)
            .order_by(entries.c.number)
        )
        return await self._on(self._readers, lambda db: [Entry(*row) for row in db.execute(query)])

    async def mark(self, table_id: str, *, timed: bool, finished: bool) -> None:
        """A finished table gives up its code, so that there are few to guess at."""
        marks = {"timed": timed, "finished": finished, **({"code": None} if finished else {})}
        change = sa.update(tables).where(tables.c.id == table_id).values(marks)
        await self._on(self._writer, lambda db: db.execute(change))

    async def with_code(self, code: str) -> str | None:
        query = sa.select(tables.c.id).where(tables.c.code == code)
        found: str | None = await self._on(self._readers, lambda db: db.scalar(query))
        return found

    async def existing(self, table_ids: Iterable[str]) -> set[str]:
        # Written into the statement, as SQLite limits the number of parameters.
        wanted = sa.bindparam(
            "ids", list(table_ids), sa.Text(), expanding=True, literal_execute=True
        )
        query = sa.select(tables.c.id).where(tables.c.id.in_(wanted))
        return await self._on(self._readers, lambda db: set(db.scalars(query)))

    async def timed(self) -> list[str]:
        query = sa.select(tables.c.id).where(tables.c.timed == sa.true())
        return await self._on(self._readers, lambda db: list(db.scalars(query)))

    async def count_idle(self, since: float, *, unfinished_too: bool) -> int:
        query = sa.select(sa.func.count()).select_from(tables).where(_idle(since, unfinished_too))
        return await self._on(self._readers, lambda db: db.scalar(query) or 0)

    async def delete_idle(self, since: float, *, unfinished_too: bool) -> int:
        return await self._delete(_idle(since, unfinished_too))

    async def delete(self, table_id: str) -> None:
        await self._delete(tables.c.id == table_id)

    async def _delete(self, which: sa.ColumnElement[bool]) -> int:
        def erase(connection: sa.Connection) -> int:
            count = connection.execute(sa.delete(tables).where(which)).rowcount
            connection.commit()
            # Until it is truncated, the write-ahead log still holds the old pages.
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            return count

        return await self._on(self._writer, erase)

    async def _on(self, threads: ThreadPoolExecutor, work: Callable[[sa.Connection], T]) -> T:
        def transact() -> T:
            with reporting(self._path), self._engine.connect() as connection:
                try:
                    result = work(connection)
                except sa.exc.IntegrityError as error:
                    raise TakenError from error
                connection.commit()
                return result

        return await asyncio.get_running_loop().run_in_executor(threads, transact)


def _insert_entries(db: sa.Connection, table_id: str, after: int, new: Sequence[Entry]) -> None:
    rows = [
        {"table_id": table_id, "number": number, "kind": e.kind, "data": e.data, "at": e.at}
        for number, e in enumerate(new, after + 1)
    ]
    db.execute(sa.insert(entries), rows)


def _idle(since: float, unfinished_too: bool) -> sa.ColumnElement[bool]:
    recent = sa.exists().where(entries.c.table_id == tables.c.id, entries.c.at >= since)
    return ~recent if unfinished_too else ~recent & tables.c.finished

"""A SQLite file, for one server."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from pasa.store.database import LOCK_WAIT_SECONDS, Database, check_is_ours, upgrade
from pasa.store.entry import StoreError, Tip

PRAGMAS = (
    "synchronous = FULL",  # in WAL mode anything less can lose a commit in a power cut
    "fullfsync = ON",  # macOS needs this for the same reason
    "wal_autocheckpoint = 250",  # pages; commits wait for a checkpoint, so each is kept small
    "foreign_keys = ON",
    "secure_delete = ON",  # deleted names and chat leave no trace in the file
)


class SqliteFile(Database):
    driver_error = sqlite3.Error

    def __init__(self, path: Path) -> None:
        self.path = path

    def __str__(self) -> str:
        return str(self.path)

    def require_existing(self) -> None:
        if not self.path.is_file():
            raise StoreError(f"there is no database at {self}")

    @contextmanager
    def serving(self) -> Iterator[None]:
        """A lock on an empty file beside it, which the system frees however the server ends."""
        real = self.path.resolve()
        with self.reporting():
            lock = sqlite3.connect(f"{real}-server", timeout=0, check_same_thread=False)
        with closing(lock):
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise StoreError(
                    f"a pasa server is running on {self}; stop it first, "
                    "or use PostgreSQL for several servers"
                ) from None
            yield

    def begin_snapshot(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def begin_write(
        self, connection: sa.Connection, table_ids: Collection[str], tips: Iterable[Tip] = ()
    ) -> bool:
        """sqlite3 begins by itself, there is nobody to tell, and the file keeps what it took."""
        return True

    def scrub(self, connection: sa.Connection) -> None:
        # Until it is truncated, the write-ahead log still holds the old pages.
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def back_up(self, copy: "SqliteFile") -> None:
        """Into an empty file. The original is only read, whichever version wrote it."""
        with self.reporting(), closing(sqlite3.connect(self.path, LOCK_WAIT_SECONDS)) as source:
            source.execute("VACUUM INTO ?", [str(copy)])

    def make_private_file(self) -> None:
        # The secrets of running games are in it, so other users of the machine may not read it.
        path = self.path
        if path.is_dir():
            raise StoreError(f"cannot use the database {path}: it is a folder, not a file")
        if path.parent.is_file():
            raise StoreError(
                f"cannot use the database {path}: {path.parent} is a file, not a folder"
            )
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)

    def _engine(self) -> sa.Engine:
        self.make_private_file()
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(self.path)),
            connect_args={"timeout": LOCK_WAIT_SECONDS},
            hide_parameters=True,  # they hold names, chat and dice secrets
        )
        sa.event.listen(engine, "connect", _configure)
        return engine

    def _migrate(self, connection: sa.Connection) -> None:
        check_is_ours(connection, self)
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # sqlite3 opens no transaction for DDL by itself, and a half-made schema is no use.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        upgrade(connection)


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")

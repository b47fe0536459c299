"""Connections to one SQLite file take turns, so that none commits while another checkpoints."""

import asyncio
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pasa.store import sqlite
from pasa.store.copying import back_up
from pasa.store.errors import StoreError
from pasa.store.locating import locate
from pasa.store.log import Store
from pasa.store.marks import Marks
from pasa.table.entry import Entry

IDLE = Marks(due=None, finished=False)


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # Playwright may have this thread's loop
        return thread.submit(asyncio.run, coroutine).result()


@pytest.fixture
def store(database):
    with closing(Store(locate(database))) as store:
        run(store.create("a", "1", [Entry("made", {"name": "Gudrun"})], IDLE))
        yield store


WRITES = {
    "move": lambda store: run(store.append("a", 1, [Entry("action")])),
    "prune": lambda store: run(store.delete_idle(["a"], since=2**40, unfinished_too=True)),
    "open": lambda store: locate(store.database.path).open().dispose(),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_nobody_writes_between_anothers_commit_and_its_checkpoint(write, database, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_WAIT_SECONDS", 0.05)
    other = locate(database)
    with closing(Store(locate(database))) as store:
        run(store.create("a", "1", [Entry("made")], IDLE))
        engine = other.open()
        with engine.connect() as connection:
            other.begin_write(connection, ["a"])
            connection.exec_driver_sql("UPDATE tables SET due = 1")
            connection.commit()  # SQLite's own lock is free from here on
            with pytest.raises(StoreError, match="locked"):
                write(store)
        write(store)
        engine.dispose()


def test_a_backup_waits_for_no_writer_and_leaves_one_file(store, database, tmp_path):
    copy = tmp_path / "copies" / "copy.db"
    engine = store.database.open()
    with engine.connect() as connection:
        store.database.begin_write(connection, ["a"])
        back_up(locate(database), locate(copy), print)
    engine.dispose()
    assert list(copy.parent.iterdir()) == [copy]
    assert b"Gudrun" in copy.read_bytes()


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_a_lock_file_made_by_root_belongs_to_the_databases_owner(database):
    database.touch()
    os.chown(database, 10001, 10001)
    locate(database).open().dispose()
    assert locate(database).lock_file("writer").stat().st_uid == 10001


def test_what_is_pruned_beside_a_writer_is_erased_and_nothing_else_is_lost(store, database):
    async def play():
        await store.create("b", "2", [Entry("made")], IDLE)
        for number in range(1, 400):
            await store.append("b", number, [Entry("action")])

    def in_the_log():
        return b"Gudrun" in database.with_name(f"{database.name}-wal").read_bytes()

    assert in_the_log()
    with closing(Store(locate(database))) as pruner, ThreadPoolExecutor(1) as thread:
        playing = thread.submit(asyncio.run, play())
        assert WRITES["prune"](pruner) == 1
        playing.result()
    assert not in_the_log()
    assert len(run(store.read("b"))) == 400
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert b"Gudrun" not in database.read_bytes()

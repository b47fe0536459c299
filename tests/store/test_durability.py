import sqlite3
from contextlib import closing

import pytest

from pasa.store.database import open_database
from tests.support.crashes import crash_repeatedly
from tests.support.waiting import cannot_run, until


def actions_on_disk(database, table):
    query = "SELECT count(*) FROM entries WHERE kind = 'action' AND table_id = ?"
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query, [table.id]).fetchone()[0]


def test_every_commit_is_synced(database):
    engine = open_database(database)
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    engine.dispose()


def test_nothing_acknowledged_or_shown_is_lost_when_the_server_is_killed(process):
    tables = crash_repeatedly(process, kills=6)
    assert sum(len(table.acknowledged) for table in tables) >= 6


def test_bots_play_on_after_a_kill(process):
    seats = dict.fromkeys(["red", "green"], "easy")
    table = process.table("snakes", seats, board={"size": 10_000, "jumps": []})
    seen = until(lambda: table.played)
    process.kill()
    assert actions_on_disk(process.database, table) < 5000
    process.start()
    table.wait_for(phase="over")
    assert table.played[: len(seen)] == seen


def test_a_timer_runs_again_after_a_kill_with_nobody_asking(process):
    host, _ = process.couple("snakes", timer=1)
    until(lambda: host.played)
    process.kill()
    before = actions_on_disk(process.database, host)
    process.start()
    until(lambda: actions_on_disk(process.database, host) > before)


def test_on_a_full_disk_the_move_is_not_made_and_can_be_made_later(process):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        cannot_run("limiting another process's files needs Linux")
    table = process.table("snakes", {"red": "here", "blue": "easy"})
    unlimited = (resource.RLIM_INFINITY, resource.RLIM_INFINITY)
    resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    reply = table.act("roll", 0)
    assert (reply.status_code, reply.json()["error"]["kind"]) == (503, "unavailable")
    assert table.played == []
    resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, unlimited)
    table.play("roll")
    until(lambda: actions_on_disk(process.database, table) == 2)
    assert "cannot use the database" in process.output
    assert table.token not in process.output

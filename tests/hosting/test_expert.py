"""The expert at a real table."""

import os
import signal
from pathlib import Path

import pytest

import pasa
from tests.support.servers import play_out
from tests.support.sockets import listening
from tests.support.waiting import cannot_run, until

EXPERTS = {"red": "expert", "green": "medium", "yellow": "expert", "blue": "easy"}


@pytest.mark.slow
def test_experts_play_a_table_out_and_other_tables_play_during_its_review(server):
    table = server.table(seats=EXPERTS, preset="modern")
    assert server.table().request("GET", "/review").status_code == 409
    table.wait_for(phase="over")
    other = server.table("snakes", board={"size": 10_000, "jumps": []})
    progress = []
    while (reply := table.request("GET", "/review")).status_code == 202:
        progress.append(reply.json()["progress"])
        other.do("actions", action="roll", ply=len(progress) - 1)
    assert progress == sorted(progress)
    assert len(set(progress)) > 3
    reports = reply.json()["review"]["reports"]
    assert reports["red"]["cost"] == 0 < reports["blue"]["cost"]


def test_a_hint_is_the_experts_move_and_everyone_is_told(server):
    host, guest = server.couple(preset="quick", hints=True)
    server.dice.load(2, 1, 3)
    host.play("roll", "2:0")
    guest.play("roll", "1:0")
    host.play("roll")
    with listening(guest) as line:
        line.next("snapshot")
        advice = {host.do("hint", ply=5)["action"] for _ in range(2)}
        assert line.next("update")["note"]["text"] == "{who} took a hint."
    assert advice == {pasa.choose_move(pasa.from_record(host.get()["record"]), "expert")}


def workers_of(server):
    tasks = Path(f"/proc/{server.process.pid}/task")
    if not tasks.exists():
        cannot_run("finding a process's children needs Linux")
    children = [
        int(stat.parent.name)
        for stat in Path("/proc").glob("[0-9]*/stat")
        if read(stat).rpartition(")")[2].split()[1:2] == [str(server.process.pid)]
    ]
    return [pid for pid in children if "spawn_main" in read(Path(f"/proc/{pid}/cmdline"))]


def read(path):
    try:
        return path.read_text()
    except OSError:
        return ""


@pytest.mark.slow
def test_a_dead_worker_is_replaced_and_none_outlives_a_killed_server(process):
    table = process.table(seats={"red": "here", "blue": "expert"}, preset="quick")
    play_out(table)
    for pid in workers_of(process):
        os.kill(pid, signal.SIGKILL)
    process.table(seats=EXPERTS, preset="quick").wait_for(phase="over")
    workers = until(lambda: workers_of(process))
    process.kill()
    until(lambda: not any(read(Path(f"/proc/{pid}/cmdline")) for pid in workers))

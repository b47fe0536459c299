"""What a server adds to a table: a disk, a clock, and who is there."""

import pytest

from pasa.hosting.presence import Timeouts
from pasa.hosting.resources import LIGHT_EFFORT
from tests.support.databases import sql
from tests.support.servers import Seat, play_out
from tests.support.sockets import listening
from tests.support.waiting import until

HASTY = Timeouts(blink=0.05, reconnect=0.1, slow_turn=0.3, host=0.3)
SHORT = {"size": 12, "jumps": []}


def test_watchers_can_be_shut_out(server):
    host, guest = server.couple()
    with listening(host.stranger) as watcher:
        watcher.next("snapshot")
        host.do("settings", watchers=False)
        assert watcher.next("error")["error"]["kind"] == "token"
    for path in ("", "/record", "/history", "/tallies", "/scene"):
        assert host.stranger.request("GET", path).status_code == 401
        assert guest.request("GET", path).status_code == 200
    assert host.stranger.post("poll").status_code == 401
    assert "Ravi" not in server.http.get(f"/t/{host.id}").text


def test_names_are_stored_as_text(server):
    names = {"red": "'); DROP TABLE entries;--", "yellow": "दादी 👩\u200d👧"}
    table = server.table(names=names)
    server.restart()
    assert table.get("/record")["names"] == names


def test_deleting_a_table_erases_its_names_and_chat_from_the_disk(server, database):
    def on_disk():
        return b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))

    other = server.table()
    host, guest = server.couple()
    guest.do("chat", text="A private remark")
    assert b"A private remark" in on_disk()
    assert host.token.encode() not in on_disk()
    assert guest.request("DELETE").status_code == 403
    with listening(guest) as line:
        line.next("snapshot")
        assert host.request("DELETE").status_code == 200
        assert line.next("error")["error"]["kind"] == "not_found"
    assert guest.request("GET").status_code == 404
    assert not any(text in on_disk() for text in (b"A private remark", b"Ravi"))
    other.play("roll")


def test_the_timer_fires_and_its_deadline_is_told(server):
    host, guest = server.couple("snakes", timer=1)
    until(lambda: host.get("/record")["stand_ins"])
    guest.do("pause", paused=True)
    assert host.do("poll")["messages"][-1]["deadline"] is None
    host.do("pause", paused=False)
    assert host.do("poll")["messages"][-1]["deadline"] is not None


def test_a_table_that_everyone_has_left_leaves_memory(serve):
    server = serve(timeouts=Timeouts(idle_table=0.2))
    host, guest = server.couple("snakes")
    guest.do("leave")
    host.do("leave")
    until(lambda: server.tables.in_memory == 0)
    guest.do("return")
    until(lambda: len(guest.played) == 1)


def test_an_open_page_keeps_its_players_seat(server):
    host, guest = server.couple()
    with listening(host) as line:
        line.next("hello")
        assert guest.post("stand-in", colour="red").status_code == 409
        assert guest.post("host").status_code == 409


@pytest.mark.parametrize("page_left_open", [False, True])
def test_a_host_who_walks_away_is_missed(serve, page_left_open):
    host, guest = serve(timeouts=HASTY).couple("snakes")
    with listening(host if page_left_open else guest):
        until(lambda: guest.post("stand-in", colour="red").is_success and guest.table["host"] == 1)


def test_everyone_gets_the_same_rematch_and_a_deleted_one_is_made_anew(server):
    host, guest = server.couple("snakes", board=SHORT)
    play_out(host, guest)
    first = host.do("rematch")["id"]
    assert guest.do("rematch")["id"] == first
    assert Seat(server, first, host.token).request("DELETE").status_code == 200
    again = Seat(server, guest.do("rematch")["id"], host.token)
    again.do("start")
    assert sum(again.table["wins"].values()) == 1


def test_a_long_game_is_read_in_a_worker_as_a_short_one_is_in_place(server, monkeypatch):
    table = server.table(seats={"red": "easy", "blue": "easy"}, preset="quick")
    table.wait_for(phase="over")
    answers = []
    for light in (0, 1000 * LIGHT_EFFORT):
        monkeypatch.setattr("pasa.hosting.resources.LIGHT_EFFORT", light)
        server.restart()
        answers.append([table.get(path) for path in ("", "/history", "/whereabouts?ply=9")])
    assert answers[0] == answers[1]


def test_a_table_of_a_newer_pasa_is_named_as_such(server, database, caplog):
    table = server.table("snakes", board={"size": 2 * LIGHT_EFFORT, "jumps": []})
    server.stop()
    sql(database, "UPDATE entries SET data = json_set(data, '$.format', 99) WHERE number = 1")
    server.start()
    assert table.request("GET").status_code == 503
    assert "written by a newer pasa" in caplog.text

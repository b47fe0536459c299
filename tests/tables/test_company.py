"""The host's powers, and that nobody is stuck."""

import sqlite3
from contextlib import closing

import pytest

from pasa.hosting.presence import Patience
from tests.support.servers import Seat, play_out
from tests.support.sockets import listening
from tests.support.waiting import until

HASTY = Patience(blink=0.05, reconnect=0.1, slow_turn=0.3, host=0.3)
SHORT = {"size": 30, "jumps": []}


def holders(table):
    return {seat["colour"]: seat["bot"] or seat["person"] for seat in table.table["seats"]}


def test_the_host_fills_closes_and_opens_seats(server):
    host = server.table(seats={"red": "here", "green": "open", "yellow": "open", "blue": "open"})
    guest = host.join("Ravi")
    assert guest.post("seats", colour="blue", holder="easy").status_code == 403
    assert host.post("seats", colour="green", holder="easy").status_code == 409
    host.do("seats", colour="yellow", holder="closed")
    host.do("seats", colour="blue", holder="random")
    assert holders(host) == {"red": 0, "green": 1, "blue": "random"}
    host.do("seats", colour="yellow", holder="open")
    host.join("Dadi")
    host.do("start")
    assert list(host.state["coins"]) == ["red", "green", "yellow", "blue"]


def test_a_seat_that_the_rules_need_cannot_be_closed(server):
    seats = {"red": "here", "green": "open", "yellow": "easy", "blue": "easy"}
    reply = server.table(seats=seats, preset="african_teams").post(
        "seats", colour="green", holder="closed"
    )
    assert "teams need four players" in reply.json()["error"]["message"]


def test_a_removed_players_token_stops_working_even_when_the_seat_is_taken_again(server):
    host = server.table(seats={"red": "here", "blue": "open"})
    pest = host.join("Pest")
    assert pest.post("remove", colour="red").status_code == 403
    host.do("remove", colour="blue")
    host.join("Ravi")
    assert pest.post("chat", text="Boo").status_code == 401


def test_a_bot_takes_a_removed_players_seat_in_a_running_game(server):
    host, guest = server.couple("snakes", board=SHORT)
    host.do("remove", colour="yellow")
    assert guest.act("roll").status_code == 401
    play_out(host)
    record = host.get("/record")
    assert (record["names"]["yellow"], record["bots"], record["stand_ins"][0]) == ("Ravi", {}, 1)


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


def test_chat_can_be_switched_off_and_is_not_for_watchers(server):
    host, guest = server.couple()
    assert host.stranger.post("chat", text="Hi").status_code == 401
    assert guest.post("settings", chat=False).status_code == 403
    host.do("settings", chat=False)
    assert guest.post("chat", text="Hi").status_code == 403


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("दादी", "दादी"),
        ("  Nguye\u0302\u0303n\n Lan ", "Nguyễn Lan"),
        ("\x1b[2Jwipe\x07", "[2Jwipe"),
        ("\u202eabc", "abc"),
        ("👩\u200d👧", "👩\u200d👧"),
        ("'); DROP TABLE entries;--", "'); DROP TABLE entries;--"),
    ],
)
def test_a_name_stays_one_line_of_text(server, typed, stored):
    assert server.table(names={"red": typed}).get("/record")["names"] == {"red": stored}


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


def test_the_timer_has_a_bot_play_one_whole_turn_and_the_record_says_so(server):
    server.dice.load(6, 6, 2)
    host, _ = server.couple(timer=1)
    until(lambda: len(host.played) >= 6)
    host.do("settings", timer=0)
    record = host.get("/record")
    assert record["play"][:3] == ["6", "6", "2"]
    assert record["stand_ins"][:6] == [0, 1, 2, 3, 4, 5]
    assert not any(seat["stand_in"] for seat in host.table["seats"])


def test_the_timer_plays_only_one_turn_of_a_solo_game(server):
    table = server.table("snakes", {"red": "here"}, timer=1)
    until(lambda: len(table.played) >= 2)
    with closing(sqlite3.connect(server.settings.database)) as log:
        first, second, *_ = log.execute("SELECT at FROM entries WHERE kind = 'action'")
    assert second[0] - first[0] >= 1


def test_a_pause_stops_moves_and_the_timer(server):
    host, guest = server.couple(timer=3600)
    guest.do("pause", paused=True)
    assert host.act("roll").status_code == 409
    assert host.do("poll")["messages"][-1]["deadline"] is None
    host.do("pause", paused=False)
    assert host.do("poll")["messages"][-1]["deadline"] is not None
    host.play("roll")


def test_a_player_who_leaves_is_played_for_and_takes_the_seat_back(server):
    host, guest = server.couple("snakes")
    server.dice.load(2, 2, 3)
    guest.do("leave")
    host.play("roll")
    until(lambda: len(host.played) == 2)
    guest.do("return")
    host.play("roll")
    guest.play("roll")
    assert host.get("/record")["stand_ins"] == [1]


def test_when_everyone_has_left_the_game_waits(server):
    host, guest = server.couple("snakes", board=SHORT)
    guest.do("leave")
    host.do("leave")
    room = server.hall._rooms[host.id]
    until(lambda: not room.is_needed)
    assert host.played == []
    host.play("roll")
    assert not host.table["seats"][0]["stand_in"]


def test_a_present_players_seat_cannot_be_handed_away(server):
    host, guest = server.couple()
    with listening(host) as line:
        line.next("hello")
        assert guest.post("stand-in", colour="red").status_code == 409
        assert guest.post("host").status_code == 409


@pytest.mark.parametrize("page_left_open", [False, True])
def test_when_the_host_walks_away_for_good_the_others_finish(serve, page_left_open):
    host, guest = serve(patience=HASTY).couple("snakes", board=SHORT)
    with listening(host if page_left_open else guest):
        until(lambda: guest.post("stand-in", colour="red").is_success and guest.table["host"] == 1)
    play_out(guest)


def test_a_lobby_outlives_its_host(serve):
    host = serve(patience=HASTY).table(seats={"red": "here", "green": "open", "blue": "open"})
    guest = host.join("Ravi")
    until(lambda: guest.post("host").status_code == 200)
    guest.do("seats", colour="blue", holder="easy")
    guest.do("start")


def test_a_host_who_leaves_the_lobby_hands_over(server):
    host = server.table(seats={"red": "here", "blue": "open"})
    assert host.post("leave").status_code == 409
    guest = host.join("Ravi")
    host.do("leave")
    assert (holders(guest), guest.table["host"]) == ({"red": None, "blue": 1}, 1)


def test_a_rematch_carries_everyone_over_and_keeps_the_score(server):
    host, guest = server.couple("snakes", board=SHORT)
    assert guest.post("rematch").status_code == 409
    commitments = set()
    for games in (1, 2, 3):
        play_out(host, guest)
        assert sum(host.table["wins"].values()) == games
        commitments.add(host.table["dice"]["commitment"])
        next_id = host.do("rematch")["id"]
        assert guest.do("rematch")["id"] == next_id
        host, guest = (Seat(server, next_id, seat.token) for seat in (host, guest))
        assert [seat["name"] for seat in host.table["seats"]] == ["Asha", "Ravi"]
        host.do("start")
    assert len(commitments) == 3


def test_a_host_who_has_only_just_looked_away_stays_host(serve):
    host, guest = serve(patience=Patience(blink=0.05, reconnect=0.1)).couple()
    until(lambda: guest.post("stand-in", colour="red").is_success)
    assert host.table["host"] == 0


def test_a_deleted_rematch_is_made_anew_and_a_newcomer_inherits_no_wins(server):
    host, guest = server.couple("snakes", board=SHORT)
    play_out(host, guest)
    Seat(server, host.do("rematch")["id"], host.token).request("DELETE")
    next_id = guest.do("rematch")["id"]
    winner, loser = (host, guest) if host.state["winners"] == ["red"] else (guest, host)
    Seat(server, next_id, winner.token).do("leave")
    assert Seat(server, next_id, loser.token).join("Newcomer").table["wins"] == {}


@pytest.mark.parametrize("blank", ["\u3164", "\u2800", "\u200b\ufe0f"])
def test_a_name_that_cannot_be_seen_is_no_name(server, blank):
    door = server.table(seats={"red": "here", "blue": "open"}).stranger
    assert door.post("join", name=blank).status_code == 422

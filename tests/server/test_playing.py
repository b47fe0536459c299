"""The routes of a table, in the order of their promises."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pasa import referee
from pasa.hosting.presence import Patience
from pasa.store.locating import locate
from pasa.store.log import Store
from tests.support.games import LUDO_PRESETS
from tests.support.servers import Seat, play_out
from tests.support.sockets import listening
from tests.support.waiting import until


def refusal(reply):
    assert reply.json()["error"]["message"]
    return reply.status_code, reply.json()["error"]["kind"]


def test_with_no_open_seat_the_game_has_begun(server):
    assert server.table().state["turn"] == "red"
    assert server.table(wait=True).state is None


@pytest.mark.parametrize("game", ["ludo", "snakes"])
def test_the_record_gives_the_state_through_the_referee(server, game):
    table = server.table(
        game, {"red": "here", "blue": "easy"}, rules={"coins": 1} if game == "ludo" else {}
    )
    play_out(table)
    seen = table.stranger.get()
    assert referee.answer(seen["record"]) == seen["state"]
    assert None not in seen["record"].values()
    assert ("board" in seen["record"]) == (game == "snakes")


@pytest.mark.parametrize("preset", LUDO_PRESETS)
def test_bots_play_a_table_out_by_themselves(server, preset):
    seats = {"red": "easy", "green": "random", "yellow": "easy", "blue": "random"}
    assert server.table(seats=seats, preset=preset).wait_for(phase="over")["winners"]


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ({"game": "chess"}, "request"),
        ({"seats": {"red": "here"}}, "request"),
        ({"seats": {"red": "here", "mauve": "here"}}, "request"),
        ({"seats": {"red": "here", "blue": "genius"}}, "request"),
        ({"names": {"red": "x" * 33}}, "request"),
        ({"timer": -1}, "request"),
        ({"rules": {"teams": "shared"}}, "rules"),
        ({"game": "snakes", "board": {"size": 9, "jumps": [[9, 1]]}}, "board"),
        *(({key: ["6"]}, "request") for key in ("dice", "seed", "play", "setup")),
    ],
)
def test_a_table_that_cannot_be_is_refused(server, body, kind):
    body = {"game": "ludo", "seats": {"red": "here", "blue": "here"}, **body}
    assert refusal(server.http.post("/api/tables", json=body)) == (422, kind)


@pytest.mark.parametrize("table_id", ["a" * 16, "x", "%00", "%F0%9F%8E%B2", "a" * 5000])
def test_any_unknown_id_is_404(server, table_id):
    nobody = Seat(server, table_id, "token")
    for reply in (
        nobody.request("GET"),
        nobody.post("join"),
        nobody.post("start"),
        nobody.act("roll", 0),
    ):
        assert refusal(reply) == (404, "not_found")
    assert server.http.get(f"/t/{table_id}").status_code == 404


def test_nobody_can_list_the_tables(server):
    server.table()
    assert refusal(server.http.get("/api/tables")) == (405, "request")


def test_joining_and_starting(server):
    host = server.table(seats={"red": "here", "green": "open", "blue": "open"})
    assert host.post("start").status_code == 409
    assert host.stranger.post("join", name="Ravi", colour="red").status_code == 409
    assert host.stranger.post("join", name=" \u200b ").status_code == 422
    assert host.stranger.do("join", name="Ravi", colour="blue")["colour"] == "blue"
    guest = host.join("Dadi")
    assert host.stranger.post("start").status_code == 401
    assert guest.post("start").status_code == 403
    host.do("start")
    host.do("start")
    assert [seat["name"] for seat in host.table["seats"]] == ["", "Dadi", "Ravi"]
    assert host.stranger.post("join", name="Late").status_code == 409


def test_of_many_who_take_the_last_seat_at_once_one_sits(server):
    door = server.table(seats={"red": "here", "blue": "open"}).stranger
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda n: door.post("join", name=f"Guest {n}"), range(12)))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 11


def test_nobody_rolls_before_the_start_out_of_turn_or_for_another_seat(server):
    host = server.table(seats={"red": "here", "yellow": "open"})
    guest = host.join("Ravi")
    assert host.act("roll").status_code == 409
    host.do("start")
    assert host.stranger.act("roll").status_code == 401
    assert Seat(server, host.id, server.table().token).act("roll").status_code == 401
    assert guest.act("roll").status_code == 403
    assert guest.act("roll", ply=5).status_code == 409
    assert host.act("roll", ply=-1).status_code == 409
    assert host.played == []


def test_a_host_without_a_seat_cannot_play(server):
    host = server.table(seats={"red": "open", "blue": "easy"})
    assert host.act("roll", ply=9).status_code == 403


@pytest.mark.parametrize("action", ["6", "6,6", "6:0", "pass", "", "ROLL"])
def test_a_player_cannot_name_a_roll_or_make_an_illegal_move(server, action):
    table = server.table()
    assert refusal(table.act(action)) == (422, "action")
    assert table.played == []


def test_a_repeated_action_changes_nothing_however_long_ago(server):
    host, guest = server.couple(preset="quick", rules={"coins": 1})
    server.dice.load(3)
    with ThreadPoolExecutor(6) as pool:
        assert {
            reply.status_code for reply in pool.map(lambda _: host.act("roll", 0), range(6))
        } == {200}
    assert host.played == ["3"]
    assert refusal(host.act("roll")) == (422, "action")
    play_out(host, guest)
    server.restart()
    played = host.played
    assert [host.act("roll", 0).status_code, host.act("3:0", 1).status_code] == [200, 200]
    assert [guest.act("roll", 0).status_code, host.act("roll", 1).status_code] == [409, 409]
    assert host.act("roll").status_code == 403
    assert host.played == played


def test_an_idle_table_leaves_memory_and_comes_back_whole(serve):
    server = serve(patience=Patience(idle_room=0.2))
    server.dice.load(6, 2)
    table = server.table(names={"red": "Asha"})
    table.play("roll", "roll")
    before = table.get()
    until(lambda: server.hall.rooms_in_memory == 0)
    assert table.get() == before


def test_a_pruned_table_is_no_longer_served_to_those_at_it(serve):
    server = serve(patience=Patience(idle_room=0.2))
    table = server.table()
    with listening(table) as line, closing(Store(locate(server.settings.database))) as store:
        line.next("snapshot")
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, store.delete(table.id)).result()
        assert line.next("error")["error"]["kind"] == "not_found"
    assert table.request("GET").status_code == 404


def test_head_requests_and_mistyped_pages(server):
    assert (server.http.head("/healthz").status_code, server.http.head("/").content) == (200, b"")
    reply = server.http.get("/nope", headers={"Accept": "text/html"})
    assert (reply.status_code, "There is no such page." in reply.text) == (404, True)
    assert refusal(server.http.get("/api/nope")) == (404, "not_found")

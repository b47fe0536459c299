import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from pasa.hosting.live_table import UPDATES_KEPT
from pasa.hosting.presence import Timeouts
from pasa.server.sockets import MOST_UNSENT_BYTES
from pasa.table.keys import token_hash
from tests.support.servers import Seat, play_out
from tests.support.sockets import listening
from tests.support.waiting import until

LONG_BOARD = {"size": 10_000, "jumps": []}


def test_a_watcher_gets_a_snapshot_and_then_each_update_in_order(server):
    table = server.table("snakes")
    server.dice.load(4)
    with listening(table.stranger) as line:
        assert line.next("hello")["you"] is None
        snapshot = line.next("snapshot")
        table.play("roll")
        update = line.next("update")
    assert update["number"] == snapshot["number"] + 1
    assert [event["kind"] for event in update["step"]["events"]] == ["roll", "move", "ladder"]
    assert update["position"]["pieces"][0] == {"colour": "red", "at": 14, "size": 1}


def test_a_returning_client_gets_what_it_missed_or_else_a_snapshot(server):
    table = server.table("snakes", board=LONG_BOARD)
    with listening(table) as line:
        last = line.next("snapshot")["number"]
    table.play("roll", "roll")
    with listening(table, after=last) as line:
        assert [line.next("update")["number"] for _ in range(2)] == [last + 1, last + 2]
    table.play(*["roll"] * UPDATES_KEPT)
    for after in (last, 10**30, -5):
        assert table.do("poll", after=after)["messages"][-1]["type"] == "snapshot"


def test_actions_on_the_socket_are_checked_as_over_http(server):
    host, guest = server.couple()
    server.dice.load(6, 2)
    with listening(host) as line, listening(guest) as waiting, listening(host.stranger) as watcher:
        for sender, ply, action, kind in (
            (watcher, 0, "roll", "token"),
            (waiting, 0, "roll", "forbidden"),
            (line, 1, "roll", "conflict"),
            (line, 0, "6", "action"),
            (line, 0, "6:0", "action"),
        ):
            sender.say(ply=ply, action=action)
            refused = sender.next("refused")
            assert (refused["ply"], refused["error"]["kind"]) == (ply, kind)
        for ply in (0, 0, 1):
            line.say(ply=ply, action="roll")
        assert [watcher.next("update")["step"]["ply"] for _ in range(2)] == [0, 1]
    assert host.played == ["6", "2"]


def test_presence_goes_from_here_to_reconnecting_to_away(serve):
    host, guest = serve(timeouts=Timeouts(blink=0.1, reconnect=0.6)).couple()
    with listening(host) as line:

        def sees(state):
            line.next("presence", lambda message: message["people"] == {"0": "here", "1": state})

        sees("away")
        with listening(guest) as guests_line:
            sees("here")
            guests_line.say(in_view=False)
            sees("away")
            guests_line.say(in_view=True)
            sees("here")
        sees("reconnecting")
        sees("away")


def test_a_socket_from_another_site_is_refused(server):
    table = server.table()
    with listening(table, origin=server.url) as line:
        assert line.next("hello")["you"] == 0
    for origin in ("https://elsewhere.example", "null", f"{server.url}.example"):
        with pytest.raises(InvalidStatus, match="403"):
            connect(table.socket_url, origin=origin, proxy=None)


def test_nothing_sent_holds_a_live_secret_or_a_token(server):
    host, guest = server.couple("snakes", board={"size": 20, "jumps": []})
    with listening(guest) as line:
        host.play("roll")
        host.do("chat", text="Hello")
        line.next("update", lambda update: "chat" in update)
        paths = ("", "/record", "/history", "/tallies", "/scene")
        sent = [*line.heard, *(host.request("GET", path).text for path in paths)]
        sent += [host.post("poll").text, server.http.get(f"/t/{host.id}").text]
    play_out(host, guest)
    tokens = (host.token, guest.token)
    for secret in (host.table["dice"]["secret"], *tokens, *map(token_hash, tokens)):
        assert secret not in "".join(sent)


def test_a_client_that_stops_reading_is_dropped_and_the_table_plays_on(server):
    table = server.table("snakes", board=LONG_BOARD)
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.connect(("127.0.0.1", server.port))
    listeners = server.tables._live[table.id].audience.listeners
    with listening(table.stranger, sock=deaf, max_queue=1), listening(table) as attentive:
        until(lambda: len(listeners) == 2)
        for ply in range(2500):
            table.do("actions", action="roll", ply=ply)
            assert attentive.next("update")["step"]["ply"] == ply
            unsent = [each.unsent for each in list(listeners)]
            assert max(unsent) <= MOST_UNSENT_BYTES
            if len(listeners) == 1:
                break
        assert [listener.person for listener in listeners] == [0]


def test_an_unknown_table_is_named_as_such_on_the_socket(server):
    with connect(Seat(server, "a" * 16, None).socket_url, proxy=None) as line:
        assert json.loads(line.recv(timeout=30))["error"]["kind"] == "not_found"
        with pytest.raises(ConnectionClosed):
            line.recv(timeout=30)

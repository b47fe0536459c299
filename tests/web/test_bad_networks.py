"""Lost messages, dead lines, proxies, and a server that dies."""

import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.proxies import FaultyProxy, Nginx, free_port
from tests.support.servers import play_out
from tests.support.waiting import until

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
SHORT = {"size": 40, "jumps": []}


@pytest.fixture
def proxy(server, cleanup):
    return cleanup(FaultyProxy(server.port))


@pytest.mark.parametrize("lost", ["actions_to_lose", "replies_to_lose"])
def test_a_lost_move_or_reply_is_sent_again_and_played_once(server, proxy, phone, lost):
    table = server.table("snakes", {"red": "here"})
    phone.sit(table, proxy.url).wait_to_roll()
    # With the socket gone too, nothing else can tell the page that the roll was made.
    phone.page.route("**/poll", lambda route: route.abort())
    proxy.blocks_websockets = True
    proxy.cut()
    setattr(proxy, lost, 2)
    phone.press_at(*phone.centre("#dice"))
    while proxy.actions_seen < 3:
        expect(phone("#dice")).to_have_class(re.compile("shaking"))
    proxy.blocks_websockets = False
    expect(phone("#log li")).to_have_count(1)
    phone.wait_to_roll()
    assert len(table.played) == 1


def test_a_roll_sent_down_a_dead_socket_is_sent_again_and_played_once(server, proxy, phone):
    table = server.table("snakes", {"red": "here"})
    phone.sit(table, proxy.url).wait_to_roll()
    proxy.stall()
    phone.roll()
    assert sum('"action"' in frame for frame in phone.frames) == 1
    assert len(table.played) == 1


def test_after_a_graceful_stop_the_page_reconnects_by_itself(process, phone):
    host, guest = process.couple("snakes")
    phone.sit(guest)
    process.process.terminate()
    assert process.process.wait(30) == 0
    process.start()
    host.play("roll")
    phone.roll()


def test_a_dead_line_is_noticed_and_a_sleeper_catches_up_unaided(server, proxy, phone):
    host, guest = server.couple("snakes")
    phone.sit(guest, proxy.url)
    proxy.stall(new_ones_too=True)
    expect(phone("#connection")).to_have_text("Connection lost. Reconnecting…")
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    for seat in (host, guest) * 3 + (host,):
        seat.play("roll")
    proxy.recover()
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    phone.wait_to_roll()
    expect(phone("#connection")).to_be_empty()
    expect(phone("#log li")).to_have_count(7)
    assert phone.steps_of("red") == [host.state["squares"]["red"]]
    assert sum("/history" in url for url in phone.requests) == 1


def test_a_game_that_ended_during_a_long_outage_shows_its_result(server, proxy, phone):
    host, guest = server.couple("snakes", board={"size": 300, "jumps": []})
    phone.sit(guest, proxy.url)
    proxy.stall(new_ones_too=True)
    play_out(host, guest)
    proxy.recover()
    expect(phone("#ending-title")).to_contain_text("wins!")
    expect(phone("#log li")).to_have_count(len(host.played))


def test_after_a_change_of_network_the_new_line_plays_beside_the_dead_one(server, proxy, phone):
    host, guest = server.couple("snakes")
    phone.sit(host, proxy.url).wait_to_roll()
    listeners = server.tables._live[host.id].audience.listeners
    proxy.stall()
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    phone.roll()
    assert [listener.person for listener in list(listeners)].count(0) >= 2
    guest.play("roll")
    phone.roll()


def test_with_websockets_blocked_a_game_is_played_to_its_end(server, proxy, new_device):
    proxy.blocks_websockets = True
    host = server.table(
        "snakes", {"red": "here", "green": "open"}, board=SHORT, rules={"finish": "reach"}
    )
    asha, ravi = new_device().sit(host, proxy.url), new_device().sit(host.stranger, proxy.url)
    ravi("#join-form input").fill("Ravi")
    ravi.press(ravi.button("Sit down"))
    expect(asha('#lobby-seats [data-colour="green"]')).to_contain_text("Here")
    asha.press("#start")
    while asha.take_next_step(wait=False) | ravi.take_next_step(wait=False):
        pass
    expect(asha("#log [data-kind=roll]")).to_have_count(len(host.played))
    assert asha("#log").text_content() == ravi("#log").text_content()
    assert any("/poll" in url for url in ravi.requests)


def test_behind_the_documented_nginx_an_idle_table_hears_the_next_move(
    serve, cleanup, tmp_path, phone
):
    # nginx's default time-out is 60 seconds; a table idles for three times the shortened one.
    timeout, port = 8, free_port()
    server = serve(public_url=f"http://127.0.0.1:{port}/ludo", trusted_proxies=("127.0.0.1/32",))
    recipe = re.search(r"```nginx\n(.*?)```", HOSTING.read_text(), re.DOTALL)[1]
    shortened = f"proxy_read_timeout {timeout}s; proxy_send_timeout {timeout}s;"
    nginx = cleanup(Nginx(tmp_path, port, shortened + recipe.replace("7272", str(server.port))))
    host, guest = server.couple("snakes")
    server.http.get(f"/t/{host.id}")  # the first page compiles the templates
    sockets = []
    phone.page.on("websocket", lambda socket: sockets.append(socket))
    phone.sit(guest, f"{nginx.url}/ludo")
    assert phone("#link").input_value() == f"{nginx.url}/ludo/t/{host.id}"
    idle_until = time.monotonic() + 3 * timeout
    while time.monotonic() < idle_until:
        sockets[0].wait_for_event("framereceived")
    host.play("roll")
    phone.roll()
    assert [socket.is_closed() for socket in sockets] == [False]
    phone.press(phone.page.get_by_role("link", name="First page"))
    expect(phone("#unfinished li")).to_have_count(1)
    assert all(url.startswith(f"{nginx.url}/ludo/") for url in phone.requests)
    logged = nginx.access_log.read_text()
    assert host.id in logged
    assert guest.token not in logged


def test_after_a_kill_in_a_persons_turn_the_page_plays_on_with_the_same_roll(process, new_device):
    host, _ = process.couple(preset="quick")
    phone = new_device({"forced": False}).sit(host)
    phone.roll()
    expect(phone(".pick")).to_have_count(1)
    (roll,) = host.played
    process.kill()
    expect(phone("#connection")).to_contain_text("Reconnecting")
    phone.pick("red", 0)
    process.start()
    expect(phone("#log")).to_contain_text(f"Asha rolled {roll}. Asha brought a coin out.")
    until(lambda: host.played == [roll, f"{roll}:0"])


def test_while_the_database_is_away_the_player_is_told_and_can_move_later(server, database, phone):
    table = server.table("snakes")
    phone.sit(table).wait_to_roll()
    with closing(sqlite3.connect(database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        phone.press_at(*phone.centre("#dice"))
        expect(phone("#toast")).to_contain_text("it was not made")
    assert table.played == []
    phone.roll()

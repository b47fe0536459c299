"""A busy server's workers answer late. The page waits, and does not call the server unreachable."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect


@pytest.fixture
def a_minute_late(phone):
    phone.page.clock.install()

    @contextmanager
    def answer(address):
        with phone.holding(address) as wait_for_request:
            yield
            wait_for_request()
            phone.page.clock.fast_forward("01:00")

    return answer


def with_a_choice(server):
    setup = {"coins": {"red": "0 0 16 30", "yellow": "0 0 0 46"}}
    table = server.opened({"game": "ludo", "preset": "modern", "setup": setup, "play": ["4"]})
    table.do("settings", hints=True)
    return table


def test_a_late_hint_is_awaited_visibly_and_asked_for_once(server, phone, a_minute_late):
    with a_minute_late("**/hint"):
        phone.sit(with_a_choice(server)).press("#hint")
        expect(phone("#hint")).to_have_attribute("aria-busy", "true")
        phone.press("#hint")
    expect(phone('.choices [data-action="4:16"]')).to_be_visible()
    expect(phone("#hint")).not_to_have_attribute("aria-busy", "true")
    assert sum(address.endswith("/hint") for address in phone.requests) == 1


def test_a_move_calls_off_the_hint_without_a_word(server, phone):
    phone.page.route("**/hint", lambda _: None)
    with phone.page.expect_request("**/hint"):
        phone.sit(with_a_choice(server)).press("#hint")
    with phone.page.expect_event("requestfailed", lambda request: request.url.endswith("/hint")):
        phone.pick("red", 30)
    phone.wait_to_roll()
    assert phone("#toast").text_content() == ""
    expect(phone("#hint")).not_to_have_attribute("aria-busy", "true")


def test_late_chances_are_shown(server, phone, a_minute_late):
    phone.sit(server.table("snakes")).press(phone.button("Menu"))
    with a_minute_late("**/chances?*"):
        phone("[name=chances]").check()
        expect(phone(".plate small").first).to_have_text("… · At start")
    expect(phone(".plate small").first).to_contain_text("%")


def test_a_saved_game_opens_late(server, phone, a_minute_late, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps({"game": "snakes", "play": ["4"]}))
    phone.page.goto(server.url)
    phone.press(phone.button("Open a saved game"))
    phone("[name=record]").set_input_files(tmp_path / "game.json")
    with a_minute_late("**/records"):
        phone.press(phone.button("Open"))
        expect(phone.button("Open")).to_have_attribute("aria-busy", "true")
    expect(phone("#log")).to_contain_text("Red rolled 4.")


def test_another_board_is_timed_and_played_late(server, phone, a_minute_late):
    phone.page.goto(f"{server.url}/new/snakes")
    expect(phone("#board-length")).to_contain_text("min")
    classic_length = phone("#board-length").text_content()
    other = phone("[name=board] option:not([value=classic])").first.get_attribute("value")
    with a_minute_late("**/boards/preview"):
        phone("[name=board]").select_option(other)
    expect(phone("#board-length")).to_contain_text("min")
    expect(phone("#board-length")).not_to_have_text(classic_length)
    with a_minute_late("**/api/tables"):
        phone.press("#play")
        expect(phone("#play")).to_have_attribute("aria-busy", "true")
    phone.wait_to_roll()

"""An iPhone's ways, acted out in Chromium: what iOS 15 lacks, and silence before a first touch."""

import re

import pytest
from playwright.sync_api import expect

from pasa.records import GAMES
from pasa.web import assets
from tests.support.fitting import CUT_OFF

# The CSS that came after Safari 15.4. Misspelt, it is as unknown to Chromium.
TOO_NEW = r"(?<=\d)cq(?=[whibm])|container(?=[-: ])|color-mix|clip(?=;)|text-wrap"
NO_SOCKETS = """window.WebSocket = function () {
    throw new DOMException("The operation is insecure.", "SecurityError");
}"""
# As in WebKit's AudioContext.cpp and SpeechSynthesis.cpp: each must be asked for during a tap.
SILENT_UNTIL_TAPPED = """
    const duringTap = () => ["click", "pointerup"].includes(window.event?.type);
    Object.assign(window, {notes: 0, said: [], soundState: "suspended"});
    let maySound = false, maySpeak = false;
    Object.defineProperty(AudioContext.prototype, "state", {get: () => soundState});
    AudioContext.prototype.resume = async () => {
        maySound ||= duringTap();
        await null;
        if (maySound) soundState = "running";
    };
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
    speechSynthesis.speak = ({text}) => (maySpeak ||= duringTap()) && text && said.push(text);
"""
NOTES_IN_THE_CUE = 2
BOARD = {"size": 12, "jumps": []}


@pytest.fixture
def old_iphone(new_device):
    def misspell(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=re.sub(TOO_NEW, "unknown", reply.text()))

    phone = new_device(reduced_motion="reduce")
    phone.context.route(re.compile(r"\.(css|js)$"), misspell)
    phone.context.add_init_script(NO_SOCKETS)
    return phone


@pytest.fixture
def iphone(phone):
    phone.context.add_init_script(SILENT_UNTIL_TAPPED)
    return phone


@pytest.mark.parametrize("game", GAMES)
def test_ios_15_shows_the_board_and_its_coins_as_others_do(server, phone, old_iphone, game):
    table = server.table(game, dict.fromkeys(GAMES[game].colours[:4], "here"))
    for device in (phone, old_iphone):
        device.sit(table).wait_to_roll()
    for width, height in ((320, 568), (375, 629), (667, 330), (768, 950), (1024, 690)):
        for device in (phone, old_iphone):
            device.page.set_viewport_size({"width": width, "height": height})
        for part in ("#board", ".piece >> nth=0", "#dock"):
            expect(old_iphone(part)).to_be_in_viewport(ratio=0.99)
            wanted = pytest.approx(phone(part).bounding_box(), abs=3)
            assert old_iphone(part).bounding_box() == wanted, (width, part)
        expect(old_iphone(".plate").last).to_be_in_viewport(ratio=0.99)
        assert not old_iphone.page.evaluate(CUT_OFF), width


def test_ios_15_plays_a_game_to_its_end_without_a_socket(server, old_iphone):
    setup = {"coins": {"red": "50 53 57 57"}}
    table = server.opened({"game": "ludo", "players": ["red", "blue"], "setup": setup})
    server.dice.load(4, 1, 3, 1, 4)
    old_iphone.sit(table).play_to_the_end()
    assert table.state["winners"] == ["red"]


def test_every_user_select_has_the_prefix_that_safari_needs():
    for path in assets.STATIC.glob("css/*.css"):
        text = path.read_text("utf-8")
        assert text.count(" user-select:") == text.count(" -webkit-user-select:"), path.name


def test_a_waiting_player_is_asked_for_the_touch_that_lets_the_cue_sound(server, iphone):
    host, guest = server.couple("snakes")
    iphone.sit(guest).press(iphone.button("Turn on sound"))
    expect(iphone("#offer")).to_be_hidden()
    assert iphone.page.evaluate("notes") == 0
    host.play("roll")
    iphone.wait_to_roll()
    assert iphone.page.evaluate("notes") > NOTES_IN_THE_CUE


def test_a_cue_that_could_not_sound_comes_once_at_the_first_touch(server, iphone):
    host, _ = server.couple("snakes")
    iphone.sit(host).wait_to_roll()
    assert iphone.page.evaluate("notes") == 0
    iphone.press(iphone.button("Menu"))
    expect(iphone("#menu")).to_be_visible()
    assert iphone.page.evaluate("notes") == NOTES_IN_THE_CUE


def test_a_cue_that_came_while_the_phone_was_locked_sounds_on_return(server, iphone):
    host, guest = server.couple("snakes")
    iphone.sit(guest).press(iphone.button("Turn on sound"))
    iphone.page.evaluate("soundState = 'interrupted'")
    host.play("roll")
    iphone.wait_to_roll()
    iphone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert iphone.page.evaluate("notes") == NOTES_IN_THE_CUE


def test_a_lesson_speaks_after_the_tap_on_the_die_and_after_a_reload(server, iphone):
    table = server.table("snakes", {"red": "here"}, board=BOARD, lesson={"counting": "landing"})
    server.dice.load(4)
    iphone.sit(table).wait_to_roll()
    iphone.press_at(*iphone.centre("#dice"))
    expect(iphone("#sum")).to_have_text("0 + 4 = ?")
    assert iphone.page.evaluate("said") == ["0 + 4"]
    iphone.page.reload()
    expect(iphone("#sum")).to_have_text("0 + 4 = ?")
    assert iphone.page.evaluate("said") == []
    iphone.press("#sum")
    assert iphone.page.evaluate("said") == ["0 + 4"]

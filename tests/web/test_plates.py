"""The name plates, with the longest things that they have to say."""

import pytest
from playwright.sync_api import expect

from pasa.hosting.presence import Timeouts
from pasa.records import GAMES
from tests.support.browsers import DESKTOP
from tests.support.fitting import BROKEN_WORDS, CUT_OFF

NAMES = ("Asha", "Dadi", "Ravi", "Liv", "Minh", "Bo", "Anu", "Lan")
WINDOWS = ((320, 568), (360, 640), (640, 360), (740, 300), (820, 1180), (1366, 768))
SCREENS = [(size, 100) for size in WINDOWS] + [(size, 200) for size in WINDOWS[1:]]
SCREENS += [((568, 320), 100), ((667, 375), 100)]
TABLES = {
    "two dice": {"game": "ludo", "preset": "indian"},
    "teams": {"game": "ludo", "preset": "african_teams"},
    "eight": {"game": "snakes"},
}


@pytest.fixture
def server(serve):
    """Whoever has no page open stays "reconnecting", however long the test takes."""
    return serve(timeouts=Timeouts(blink=0, reconnect=86_400, host=86_400))


def after_a_round(server, game, **terms):
    """The host is to roll. One guest has no line, one has left, and the others are bots."""
    colours = GAMES[game].colours
    names = dict(zip(colours, NAMES, strict=False))
    seats = dict.fromkeys(colours, "expert") | {colours[0]: "here"}
    seats |= dict.fromkeys(colours[1:3], "open")
    guests = [names.pop(colour) for colour in colours[1:3]]
    host = server.table(game, seats, names=names, **terms)
    unconnected, leaver = map(host.join, guests)
    host.do("start")
    leaver.do("leave")
    server.dice.load(*[2, 3] * len(colours))
    host.play("roll")
    unconnected.play("roll")
    host.wait_for(turn=colours[0])
    return host


def resize(device, size, percent):
    device.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    device("html").evaluate("(root, percent) => root.style.fontSize = `${percent}%`", percent)


@pytest.mark.parametrize("language", ["en", "da", "hi", "vi"])
@pytest.mark.parametrize("table", TABLES)
def test_nothing_said_of_a_player_is_cut_off(server, new_device, table, language):
    device = new_device({"chances": True}, screen=DESKTOP, locale=language, reduced_motion="reduce")
    device.sit(after_a_round(server, **TABLES[table])).wait_to_roll()
    expect(device('.plate[data-colour="green"]')).to_have_attribute("data-presence", "reconnecting")
    if table == "eight":
        expect(device('.plate[data-colour="red"]')).to_contain_text("%")
    faults = []
    for screen in SCREENS:
        resize(device, *screen)
        faults += [f"{screen}: {fault}" for fault in device.page.evaluate(CUT_OFF)]
        if screen[1] == 100:  # a word twice the size can be wider than its plate
            broken = device(".plate small").evaluate_all(BROKEN_WORDS)
            faults += [f"{screen}: {word} is broken" for word in broken]
    assert not faults, "\n".join(faults)


def test_the_last_roll_gives_way_only_where_the_words_need_its_room(server, phone):
    phone.sit(after_a_round(server, **TABLES["two dice"])).wait_to_roll()
    expect(phone('.plate[data-colour="yellow"] small')).to_have_text("A bot stands in")
    expect(phone('.plate[data-colour="red"] .tray')).to_be_in_viewport(ratio=0.99)
    expect(phone('.plate[data-colour="yellow"] .tray')).not_to_be_in_viewport()
    resize(phone, (820, 1180), 100)
    expect(phone('.plate[data-colour="yellow"] .tray')).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("players", "size"), [(4, (568, 320)), (8, (640, 360)), (8, (844, 390))])
def test_a_phone_on_its_side_has_room_for_whole_names(server, phone, players, size):
    colours = GAMES["snakes"].colours[:players]
    names = {colour: f"Grandma {number}" for number, colour in enumerate(colours)}
    phone.sit(server.table("snakes", dict.fromkeys(colours, "here"), names=names)).wait_to_roll()
    resize(phone, size, 100)
    assert not phone.page.evaluate(CUT_OFF)
    expect(phone("#dock")).to_be_in_viewport(ratio=0.99)

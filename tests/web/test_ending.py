"""The result of a game for eight, on small screens."""

import pytest
from playwright.sync_api import expect

from pasa.records import GAMES
from tests.support.browsers import PHONE
from tests.support.fitting import BROKEN_WORDS, CUT_OFF

NAMES = ("Grandma", "Grandpa", "Mormor", "Christopher", "Bà ngoại", "Asha", "Liv", "Minh")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 640), (667, 375)])
def test_the_winner_and_the_buttons_are_in_sight_and_names_whole(server, new_device, width, height):
    names = dict(zip(GAMES["snakes"].colours, NAMES, strict=True))
    table = server.table("snakes", dict.fromkeys(names, "easy"), names=names)
    table.wait_for(phase="over")
    screen = PHONE | {"viewport": {"width": width, "height": height}}
    device = new_device(screen=screen, reduced_motion="reduce").sit(table)
    for selector in ("#results .place >> nth=0", "#rematch", "#ending .tiles"):
        expect(device(selector)).to_be_in_viewport(ratio=0.99)
    expect(device("#results bdi")).to_have_count(8)
    assert not device("#results bdi").evaluate_all(BROKEN_WORDS)
    assert device(".results-frame").evaluate("frame => frame.scrollWidth - frame.clientWidth") == 0
    assert not device.page.evaluate(CUT_OFF)

    device.press("#ending [data-open=coach]")
    expect(device("#coach-players span")).to_have_count(8)
    assert not device("#coach-players span").evaluate_all(BROKEN_WORDS)
    assert not device.page.evaluate(CUT_OFF)

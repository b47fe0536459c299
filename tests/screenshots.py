"""Pictures of every screen, to be looked at: `python -m tests.screenshots [FOLDER] [SCREEN]...`."""

import random
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import pasa
from pasa.records import GAMES
from tests.support import tour
from tests.support.browsers import DESKTOP, PHONE, Device, find_chromium, launch
from tests.support.servers import ThreadServer
from tests.support.tour import NAMES

TOUCH = {"has_touch": True, "is_mobile": True}
SCREENS = {
    "phone": (PHONE, "light"),
    "phone-dark": (PHONE, "dark"),
    "sideways": ({"viewport": {"width": 640, "height": 360}, **TOUCH}, "light"),
    "tablet": ({"viewport": {"width": 820, "height": 1180}, **TOUCH}, "light"),
    "desktop": (DESKTOP, "dark"),
}


def played(game, enough):
    random.seed(7)
    while not (game.is_over or enough(game)):
        game.move(pasa.choose_move(game)) if game.phase == "move" else game.roll()
    return game.record() | {"names": {colour: NAMES.get(colour, "") for colour in game.players}}


def boards(device, server):
    def show(record, ready=".pick"):
        device.sit(server.opened(record))
        expect(device(ready).first).to_be_attached()

    def has_a_choice(game):
        return len(game.history) > 20 * game.rules["coins"] ** 2 and len(game.legal_moves) > 1

    for preset in GAMES["ludo"].rulebook.presets:
        show(played(pasa.Ludo(preset), has_a_choice))
        yield f"ludo-{preset}"
    for players in (3, 8):
        show(played(pasa.Snakes(players=players), lambda game: len(game.history) > 36), ".piece")
        yield f"snakes-{players}"
    crowd = {"red": "0 9 9 22", "green": "0 0 9 48", "yellow": "0 35 48 57", "blue": "22 22 35 57"}
    record = {"game": "ludo", "names": NAMES, "preset": "modern"}
    show(record | {"setup": {"coins": crowd}, "play": ["3"]})
    yield "crowd"


def photograph(browser, server, folder, screen):
    size, theme = SCREENS[screen]
    device = Device(browser, {"forced": False}, size, color_scheme=theme, device_scale_factor=2)

    for part in (*tour.PARTS, boards):
        for name in part(device, server):
            name = f"{screen}-{part.__name__}-{name}"
            print(name)
            device.page.wait_for_timeout(200)
            device.page.screenshot(path=folder / f"{name}.png", animations="disabled")
    assert not device.faults, device.faults


def main(folder="screenshots", *screens):
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        server = ThreadServer(Path(data, "pasa.db"), public_url="https://ludo.example.org")
        browser = launch(playwright, find_chromium(playwright))
        for screen in screens or SCREENS:
            photograph(browser, server, Path(folder), screen)
        server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])

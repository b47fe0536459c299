"""Pictures of every screen, to be looked at: `python -m tests.screenshots [FOLDER] [SCREEN]...`."""

import random
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import pasa
from pasa.records import GAMES
from tests.support.browsers import DESKTOP, PHONE, Device, find_chromium, launch
from tests.support.servers import ThreadServer

NAMES = {"red": "Asha", "green": "Dadi", "yellow": "Ravi", "blue": "Mette"}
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


def at_the_board(device, server, snap):
    def show(record, name, ready=".pick"):
        device.sit(server.opened(record))
        expect(device(ready).first).to_be_attached()
        snap(name)

    def has_a_choice(game):
        return len(game.history) > 20 * game.rules["coins"] ** 2 and len(game.legal_moves) > 1

    for preset in GAMES["ludo"].rulebook.presets:
        show(played(pasa.Ludo(preset), has_a_choice), f"ludo-{preset}")
    for players in (3, 8):
        game = pasa.Snakes(players=players)
        show(played(game, lambda game: len(game.history) > 36), f"snakes-{players}", ".piece")
    crowd = {"red": "0 9 9 22", "green": "0 0 9 48", "yellow": "0 35 48 57", "blue": "22 22 35 57"}
    pile = {"red": "10 14x2 20", "green": "0 5x3", "yellow": "0 0 3 40"}
    record = {"game": "ludo", "names": NAMES}
    show(record | {"preset": "modern", "setup": {"coins": crowd}, "play": ["3"]}, "crowd")
    show(record | {"setup": {"coins": pile}, "play": ["6", "4"]}, "piles")
    device.pick("red", 10)
    snap("pile-choice")
    for button, name in (("Menu", "menu"), ("Rules Classic", "rules")):
        device.page.keyboard.press("Escape")
        device.press(device.button(button))
        snap(name)
    show(played(pasa.Ludo("modern", places=True), lambda game: False), "ending", "#ending[open]")
    device.press("#ending [data-open=coach]")
    expect(device(".miniature").first).to_be_visible()
    snap("coach")
    device(".miniature").first.scroll_into_view_if_needed()
    snap("coach-moment")
    device.page.keyboard.press("Escape")
    device.press("#offer")
    device.press("#ending [data-review]")
    device.press(device.button("One step back"))
    snap("review")


def online(device, server, snap):
    seats = {"red": "here", "green": "open", "yellow": "open", "blue": "easy"}
    host = server.table(seats=seats, names={"red": "Asha"}, preset="quick", timer=300)
    device.sit(host.stranger)
    snap("invitation")
    guest = host.join("Dadi")
    device.page.goto("about:blank")
    device.sit(host)
    snap("lobby")
    host.join("Ravi")
    device.press("#start")
    device.wait_to_roll()
    guest.do("chat", text="Good luck, everyone!")
    snap("online")
    if device("#open-chat").is_visible():
        device.press("#open-chat")
        snap("chat")
        device.page.keyboard.press("Escape")
    device.menu("Players")
    snap("players")
    finished = server.table(seats=dict.fromkeys(NAMES, "easy"), names=NAMES)
    finished.wait_for(phase="over")
    device.sit(finished)
    device.press("#ending [data-open=fairness]")
    expect(device(".bars").first).to_be_visible()
    snap("fairness")


def first_pages(device, server, snap):
    for path, name in (("/", "home"), ("/new/snakes", "setup-snakes"), ("/new/ludo", "setup")):
        device.page.goto(server.url + path)
        snap(name)
    device.press("#house-rules summary")
    device("[data-rule=enter_on]").scroll_into_view_if_needed()
    snap("house-rules")


def photograph(browser, server, folder, screen):
    size, theme = SCREENS[screen]
    device = Device(browser, {"forced": False}, size, color_scheme=theme, device_scale_factor=2)

    def snap(name):
        print(f"{screen}-{name}")
        device.page.wait_for_timeout(300)
        device.page.screenshot(path=folder / f"{screen}-{name}.png", animations="disabled")

    for part in (first_pages, at_the_board, online):
        part(device, server, snap)
    device.page.goto(server.url)
    snap("home-with-games")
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

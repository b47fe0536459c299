"""The lesson, the way to the rules, and coins that say why they cannot move."""

from playwright.sync_api import expect

from pasa.web.guide.tutorial import INSTRUCTIONS, tutorial
from tests.web.test_at_the_board import BY_HAND, assert_outlined, at_position


def tap(phone, colour, step):
    phone.press_at(*phone.centre(f'.piece[data-colour="{colour}"][data-at="{step}"] >> nth=0'))


def test_the_lesson_can_be_played_by_keyboard_to_a_real_game(server, phone):
    phone.page.goto(f"{server.url}/learn")
    phone("#dice").focus()
    for step, instruction in zip(tutorial()["steps"], INSTRUCTIONS, strict=True):
        expect(phone("#instruction")).to_have_text(str(instruction))
        phone.page.keyboard.press("Enter")
        if phone("#moves button").count():
            phone(f'[data-action="{step["action"]}"]').press("Enter")
        if step["stuck"]:
            expect(phone("#reply")).to_contain_text("a pile of 2 cannot share a 3 evenly")
    expect(phone("#play")).to_be_focused()
    expect(phone("#announcer")).to_contain_text("Red captured Green!")
    expect(phone("#announcer")).to_contain_text("Red made a pile.")
    phone.page.keyboard.press("Enter")
    expect(phone("#setup")).to_be_visible()


def test_the_lesson_answers_every_other_tap(server, phone):
    phone.page.goto(f"{server.url}/learn")

    def after(step):
        expect(phone("#instruction")).to_have_text(str(INSTRUCTIONS[step + 1]))

    for colour, step, answer in (("red", 0, "Roll first"), ("green", 43, "not your coin")):
        tap(phone, colour, step)
        expect(phone("#reply")).to_contain_text(answer)
    for step in (0, 1):
        phone.press("#dice")
        after(step)
    tap(phone, "red", 0)
    after(2)
    tap(phone, "red", 0)
    expect(phone("#reply")).to_contain_text("a coin enters on 6, not 3")
    tap(phone, "green", 43)
    after(3)
    for step in (4, 5, 6):
        phone.press("#dice")
        after(step)
    tap(phone, "red", 4)
    expect(phone("#reply")).to_contain_text("That is allowed too")


def test_house_rules_go_from_the_setup_page_to_the_rules_page_and_back(server, phone):
    phone.page.goto(f"{server.url}/rules/ludo?preset=indian&enter_on=2,5")
    phone.press("#play")
    expect(phone("#play small")).to_have_text("Indian, with house rules")
    phone.press("#read-rules")
    expect(phone(".ours")).to_contain_text("Roll 2 or 5 to bring a coin out")


def test_in_a_game_any_coin_that_cannot_move_says_why(server, new_device):
    phone = new_device(BY_HAND)

    def check(*taps):
        for colour, step, why in taps:
            tap(phone, colour, step)
            expect(phone("#toast")).to_contain_text(why)

    coins = {"red": "0 20 56 57", "green": "0 0 0 30", "yellow": "0 0 3x2"}
    setup = {"coins": coins, "captured": ["red"]}
    table = server.opened({"game": "ludo", "preset": "african_teams", "setup": setup})
    phone.sit(table).wait_to_roll()
    check(("red", 20, "Roll first"))
    server.dice.load(3)
    phone.roll()
    expect(phone(".pick")).to_have_count(1)
    check(
        ("red", 0, "enters on 6"),
        ("red", 56, "overshoot"),
        ("red", 57, "is home"),
        ("yellow", 3, "cannot share a 3"),
        ("green", 30, "not your coin"),
    )
    _, guest = server.couple(rules={"opening": "first_seat"})
    phone.sit(guest)
    expect(phone(".piece")).to_have_count(8)
    check((phone(".piece").last.get_attribute("data-colour"), 0, "not your turn"))


def test_horses_stand_out_on_every_colour(server, new_device):
    for theme in ("light", "dark"):
        phone = new_device(color_scheme=theme, reduced_motion="reduce", device_scale_factor=3)
        for steps in ("0 1 53 57", "0 5 14 57"):
            coins = dict.fromkeys(("red", "green", "yellow", "blue"), steps)
            phone.sit(at_position(server, "vietnamese", **coins)).wait_to_roll()
            assert_outlined(phone, ".piece")

"""The lesson, and the way to the rules."""

from playwright.sync_api import expect

from pasa.web.guide.tutorial import INSTRUCTIONS, tutorial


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
            expect(phone.button("Your pile 54 from home")).to_be_visible()
    expect(phone("#play")).to_be_focused()
    expect(phone("#announcer")).to_contain_text("Red captured Green!")
    expect(phone("#announcer")).to_contain_text("Red made a pile.")
    expect(phone("#announcer")).to_contain_text("It is now 48 from home.")
    phone.page.keyboard.press("Enter")
    expect(phone("#setup")).to_be_visible()


def test_the_lesson_answers_every_other_tap(server, phone):
    phone.page.goto(f"{server.url}/learn")

    def after(step):
        expect(phone("#instruction")).to_have_text(str(INSTRUCTIONS[step + 1]))

    for colour, step, answer in (("red", 0, "Roll first"), ("green", 45, "not your coin")):
        phone.tap_coin(colour, step)
        expect(phone("#reply")).to_contain_text(answer)
    for step in (0, 1):
        phone.press("#dice")
        after(step)
    phone.tap_coin("red", 0)
    after(2)
    phone.tap_coin("red", 0)
    expect(phone("#reply")).to_contain_text("a coin enters on 6, not 5")
    phone.tap_coin("green", 45)
    after(3)
    for step in (4, 5, 6):
        phone.press("#dice")
        after(step)
    phone.tap_coin("red", 6)
    expect(phone("#reply")).to_contain_text("That is allowed too")


def test_house_rules_go_from_the_setup_page_to_the_rules_page_and_back(server, phone):
    phone.page.goto(f"{server.url}/rules/ludo?preset=indian&enter_on=2,5")
    phone.press("#play")
    expect(phone("#play small")).to_have_text("Indian, with house rules")
    phone.press("#read-rules")
    expect(phone(".ours")).to_contain_text("Roll 2 or 5 to bring a coin out")

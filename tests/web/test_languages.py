import re

import pytest
from babel.messages.pofile import read_po
from playwright.sync_api import expect

from pasa.i18n.catalogues import LOCALES, load_catalogues
from scripts.catalogues import marked_text

LANGUAGES = ("da", "hi", "vi")
POLISH = """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\\n"

msgid "a turn"
msgid_plural "{count} turns"
msgstr[0] "tura"
msgstr[1] "{count} tury"
msgstr[2] "{count} tur"
"""  # noqa: E501


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{[^}]*\}", text))


@pytest.fixture(scope="module")
def marked():
    return {message.id: message for message in marked_text() if message.id}


@pytest.mark.parametrize("path", sorted(LOCALES.glob("*.po")), ids=lambda path: path.stem)
def test_no_text_is_missing_and_every_placeholder_is_kept(path, marked):
    with path.open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    assert {m.id for m in catalogue if m.id} == marked.keys(), "run scripts/catalogues.py"
    for message in filter(lambda message: message.id, catalogue):
        assert dict(message.locations).keys() == dict(marked[message.id].locations).keys()
        assert all(forms(message.string)), message.id
        assert not message.fuzzy, message.id
        wanted = placeholders(forms(message.id)[-1])
        *for_few, for_many = map(placeholders, forms(message.string))
        assert for_many == wanted, message.id
        assert all(wanted - {"{count}"} <= found <= wanted for found in for_few), message.id


def test_the_browsers_first_known_language_is_used(server):
    assert tuple(load_catalogues(LOCALES)) == ("en", *LANGUAGES)
    for wishes, language in (("sv,da-DK;q=0.9,en;q=0.8", "da"), ("hi-IN", "hi"), ("xx", "en")):
        page = server.http.get("/", headers={"Accept-Language": wishes}).text
        assert f'<html lang="{language}">' in page


def test_a_languages_own_plural_rule_holds_on_the_server_and_in_the_page(
    serve, new_device, tmp_path
):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    counts, polish = [1, 2, 5, 12, 22, 1001, 1012, 1024], load_catalogues(tmp_path)["pl"]
    wanted = ["tura", "2 tury", "5 tur", "12 tur", "22 tury", "1001 tur", "1012 tur", "1024 tury"]
    assert [polish.ngettext("a turn", "", n).format(count=n) for n in counts] == wanted
    phone = new_device(locale="pl-PL")
    phone.page.goto(serve(locales=tmp_path).url)
    module = phone("link[href$='/i18n.js']").first.get_attribute("href")
    in_page = """async ([module, counts]) => {
        const {counted} = await import(module);
        return counts.map(count => counted("a turn", "{count} turns", count));
    }"""
    assert phone.page.evaluate(in_page, [module, counts]) == wanted


def test_each_player_reads_one_table_in_their_own_language_and_can_switch(server, new_device):
    host, guest = server.couple("snakes", board={"size": 20, "jumps": [], "penalties": [[4, 2]]})
    asha, ravi = new_device(locale="hi-IN").sit(host), new_device(locale="da-DK").sit(guest)
    server.dice.load(4)
    asha.roll()

    def expect_penalty(device, language):
        missed = load_catalogues(LOCALES)[language].ngettext("{who} must miss a turn.", "", 2)
        expect(device("#log")).to_contain_text(missed.format(who="Asha", count=2))
        expect(device("html")).to_have_attribute("lang", language)

    expect_penalty(asha, "hi")
    expect_penalty(ravi, "da")
    ravi.press("[data-open=menu]")
    ravi.press("#menu [name=language][value=vi]")
    expect_penalty(ravi, "vi")
    ravi.page.goto(f"{server.url}/new/ludo")
    for colour in ("green", "yellow", "blue"):
        ravi(f"[name=seat-{colour}][value=nobody]").check()
    ravi.press("#play")
    refusal = load_catalogues(LOCALES)["vi"].gettext(
        "this game takes {fewest} to {most} players, not {given}"
    )
    expect(ravi(".problem")).to_have_text(refusal.format(fewest=2, most=4, given=1))
    assert "players" not in refusal

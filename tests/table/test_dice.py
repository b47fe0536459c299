import json
import math
import subprocess
from collections import Counter
from fractions import Fraction
from types import SimpleNamespace

import pytest

from pasa.table import dice
from pasa.table.dice import Draw, derive
from pasa.table.tally import chance_range
from pasa.table.verify import verify
from tests.support.servers import PASA
from tests.support.tables import couple, new_table, opened, play_out

SECRET = "0123456789abcdef" * 4


@pytest.fixture
def record():
    host = new_table(
        seats={"red": "here", "yellow": "open"},
        preset="indian",
        rules={"coins": 1, "opening": "roll_off"},
    )
    host.do("strings", string="asha1")
    guest = host.join("Ravi")
    guest.do("strings", string="ravi2")
    host.do("start")
    play_out(host, guest)
    return host.ask("record")


def run_verify(tmp_path, record):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record))
    return subprocess.run([*PASA, "verify", path], capture_output=True, text=True)


@pytest.mark.parametrize("faces", range(2, 21))
def test_every_face_has_exactly_as_many_bytes(monkeypatch, faces):
    monkeypatch.setattr(
        dice.hmac, "new", lambda *_: SimpleNamespace(digest=lambda: bytes(range(256)))
    )
    twice_round = derive(Draw(SECRET, [], 1, 2 * faces * (256 // faces), faces))
    assert Counter(twice_round) == dict.fromkeys(range(1, faces + 1), 2 * (256 // faces))


def test_the_secret_each_string_and_the_number_all_count():
    draws = [
        Draw(SECRET, ["a", "b"], 1, 20, 6),
        Draw(SECRET[::-1], ["a", "b"], 1, 20, 6),
        Draw(SECRET, ["ab"], 1, 20, 6),
        Draw(SECRET, ["b", "a"], 1, 20, 6),
        Draw(SECRET, ["a", "b"], 2, 20, 6),
    ]
    assert len({tuple(derive(draw)) for draw in draws}) == len(draws)


def test_no_two_tables_share_dice():
    games = []
    for _ in range(6):
        table = new_table("snakes", {"red": "easy"}, board={"size": 200, "jumps": []})
        games.append((table.table["dice"]["secret"], tuple(table.played[:30])))
    assert all(len(set(column)) == 6 for column in zip(*games, strict=True))


def test_strings_are_one_each_the_hosts_first_and_none_after_the_start():
    host = new_table(seats={"red": "here", "green": "open", "blue": "open"})
    guest, late = host.join("Ravi"), host.join("Dadi")
    assert guest.refusal("strings", string="a,b") == "request"
    assert guest.refusal("strings", string="a\n") == "request"
    guest.do("strings", string="first")
    guest.do("strings", string="first")
    assert guest.refusal("strings", string="second") == "conflict"
    assert host.refusal("strings", string="host") == "conflict"
    host.do("start")
    assert late.refusal("strings", string="late") == "conflict"
    assert host.table["dice"]["strings"] == ["first"]


def test_giving_a_game_up_reveals_its_secret_and_ends_play():
    host, guest = couple()
    host.play("roll")
    assert "secret" not in host.ask("record")["dice"]
    assert guest.refusal("give-up") == "forbidden"
    host.do("give-up")
    assert verify(host.ask("record"))[1:] == (1, None)
    assert {seat.act("roll") for seat in (host, guest)} == {"conflict"}
    assert opened(host.ask("record")).ask("record") == host.ask("record")


def test_verify_passes_an_honest_game(tmp_path, record):
    result = run_verify(tmp_path, record)
    rolls = sum(":" not in action and action != "pass" for action in record["play"])
    assert result.returncode == 0
    assert f"All {rolls} rolls" in result.stdout
    assert "asha1, ravi2" in result.stdout


def test_verify_names_the_first_roll_that_was_tampered_with(tmp_path, record):
    rolls = [index for index, action in enumerate(record["play"]) if ":" not in action]
    for index in (rolls[6], rolls[8]):
        record["play"][index] = "6,6" if record["play"][index] != "6,6" else "1,2"
    result = run_verify(tmp_path, record)
    assert result.returncode == 1
    assert result.stdout.startswith("Roll 7 (")


def test_verify_notices_a_changed_secret_or_string(record):
    assert "committed" in verify(record | {"dice": record["dice"] | {"secret": SECRET}}).fault
    assert "tampered" in verify(record | {"dice": record["dice"] | {"strings": ["x"]}}).fault


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"secret": None}, "before the game ended"),
        ({"secret": "\x1b[2J"}, "64 hex digits"),
        ({"first_roll": 10**6}, "no roll in it"),
    ],
)
def test_verify_refuses_what_it_cannot_check(tmp_path, record, change, words):
    result = run_verify(tmp_path, record | {"dice": record["dice"] | change})
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert "\x1b" not in result.stderr


@pytest.mark.parametrize(
    ("throws", "faces"), [(0, 6), (1, 6), (60, 6), (300, 6), (100, 2), (90, 20)]
)
def test_the_range_of_chance_is_the_narrowest_with_tails_of_one_in_2000(throws, faces):
    def chance(counts):
        ways = sum(math.comb(throws, k) * (faces - 1) ** (throws - k) for k in counts)
        return Fraction(ways, faces**throws)

    low, high = chance_range(throws, faces)
    assert chance(range(low)) <= Fraction(1, 2000) < chance(range(low + 1))
    assert (
        chance(range(high + 1, throws + 1)) <= Fraction(1, 2000) < chance(range(high, throws + 1))
    )


def test_a_finished_record_opens_again_whole(record):
    assert opened(record).ask("record") == record


def test_an_unfinished_record_plays_on_with_new_dice(record):
    table = opened(record | {"play": record["play"][:2]})
    play_out(table)
    again = table.ask("record")
    assert again["dice"]["secret"] != record["dice"]["secret"]
    assert (again["dice"]["first_roll"], verify(again).fault) == (3, None)


def test_verify_does_not_pass_a_record_that_is_cut_short_or_partly_excused(tmp_path, record):
    assert "cut short" in verify(record | {"play": record["play"][:5]}).fault
    result = run_verify(tmp_path, record | {"dice": record["dice"] | {"first_roll": 3}})
    assert (result.returncode, result.stdout[:9]) == (3, "Only part")

import math
import shutil

import numpy as np
import pytest

import pasa
from pasa.bots import fitting, weights
from pasa.bots.core.features import GAPS, HUNTING_ROWS, MOST_FACTS, ROWS, describe
from pasa.bots.core.network import decay
from tests.support.games import LUDO_PRESETS, position


def chosen(preset, **rules):
    return fitting.best_for(pasa.Ludo(preset, **rules).rules).header["name"]


def test_each_preset_has_its_network_and_other_rules_get_the_nearest():
    assert [chosen(preset) for preset in LUDO_PRESETS] == LUDO_PRESETS
    assert chosen("modern", places=True, home_bonus=False) == "modern"
    assert chosen("modern", finish="bounce", dice=2) == "modern"
    assert chosen("classic", safe_starts=True, safe_arms=True, stacks="loose") == "modern"
    assert chosen("modern", stacks="block") == chosen("danish", coins=1) == "mixed"
    assert chosen("modern", coins=2) == chosen("quick", enter_on=[6]) == "mixed"
    assert chosen("modern", capture_first=True) == "mixed"


def test_the_most_crowded_position_fits_its_list_of_facts():
    coins = {
        "red": "20 21 22 23",
        "green": "3 4 5 6",
        "yellow": "38 39 40 41",
        "blue": "29 30 31 32",
    }
    for start in (position("african", **coins), position("indian", "6,6 6,6 5,4", **coins)):
        facts = [0] * (4 * MOST_FACTS)
        describe(start._position.rules, start._position.state, facts)
        assert 20 < max(facts[::MOST_FACTS]) < MOST_FACTS - len(weights.TRAITS)
        assert 0 <= min(facts) <= max(facts) < ROWS


@pytest.mark.parametrize("hunter", range(28, 44))
def test_a_coin_on_a_star_is_told_the_roll_that_takes_it(hunter):
    coins = {"red": f"0 0 0 {hunter}", "yellow": "0 0 0 19"}
    start, facts = position("danish", **coins)._position, [0] * (4 * MOST_FACTS)
    describe(start.rules, start.state, facts)
    rows = [row for row in facts[1 : 1 + facts[0]] if row >= HUNTING_ROWS]
    told = {(row - HUNTING_ROWS) % GAPS + 1 for row in rows} & set(range(1, 7))

    def captures(face):
        return any(move.captured for move in position("danish", str(face), **coins).legal_moves)

    assert told == set(filter(captures, range(1, 7)))
    assert bool(told) == (32 <= hunter < 38)


def test_decay_is_nearly_the_exponential():
    for gap in (0, 0.01, 0.5, 2, 5, 30, 1e30, math.inf):
        assert decay(gap) == pytest.approx(math.exp(-gap), abs=1e-5)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path, w: path.write_text("Not an archive"), "zip"),
        (lambda path, w: np.savez(path, rows=np.array([{}]), output=1, header="{}"), "pickle"),
        (lambda path, w: weights.write(path, w._replace(header={"version": 99})), "version is 99"),
        (lambda path, w: weights.write(path, w._replace(rows=w.rows[:5])), "wrong shape"),
        (lambda path, w: weights.write(path, w._replace(output=w.output / 2)), "not int16"),
        (lambda path, w: np.savez_compressed(path, rows=np.zeros(10**6)), "too large"),
    ],
)
def test_weights_that_cannot_be_used_are_refused(tmp_path, spoil, words):
    spoil(tmp_path / "own.npz", weights.read(weights.SHIPPED / "modern.npz"))
    with pytest.raises(pasa.PasaError, match=words):
        weights.read(tmp_path / "own.npz")


def test_damage_anywhere_in_a_file_is_refused_or_harmless(tmp_path):
    sound = weights.SHIPPED / "vietnamese.npz"
    whole, rows, refused = sound.read_bytes(), weights.read(sound).rows, 0
    for offset in (*range(0, 300, 3), *range(len(whole) - 900, len(whole), 3)):
        (tmp_path / "own.npz").write_bytes(whole[:offset] + b"\x09\xff\x63" + whole[offset + 3 :])
        try:
            assert (weights.read(tmp_path / "own.npz").rows == rows).all()
        except pasa.PasaError:
            refused += 1
    assert refused > 200


def test_hidden_files_beside_ones_own_weights_are_passed_over(tmp_path, monkeypatch):
    shutil.copy(weights.SHIPPED / "quick.npz", tmp_path)
    (tmp_path / "._quick.npz").write_bytes(b"\0\5\26\7")
    shipped = len(weights.available())
    monkeypatch.setenv(weights.OWN_FOLDER_VARIABLE, str(tmp_path))
    assert len(weights.available()) == shipped + 1

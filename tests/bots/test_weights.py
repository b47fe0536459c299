import json
import math
import shutil
import zipfile

import numpy as np
import pytest

import pasa
from pasa.bots import matching, weights
from pasa.bots.core.features import GAPS, HUNTING_ROWS, MOST_FACTS, ROWS, describe
from pasa.bots.core.network import HIDDEN, decay, strength
from pasa.bots.mind import mind_with, packed
from pasa.lab.train.training import save
from tests.support.games import LUDO_PRESETS, position


def chosen(preset, **rules):
    return matching.best_for(pasa.Ludo(preset, **rules).rules).header["name"]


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


def by_numpy(name):
    with np.load(weights.SHIPPED / f"{name}.npz") as arrays:
        return dict(arrays)


@pytest.mark.parametrize("name", [*LUDO_PRESETS, "mixed"])
def test_weights_are_read_as_numpy_reads_them(name):
    ours, theirs = weights.read(weights.SHIPPED / f"{name}.npz"), by_numpy(name)
    assert list(ours.rows) == theirs["rows"].ravel().tolist()
    assert list(ours.output) == theirs["output"].tolist()
    assert ours.header["name"] == name


def test_an_option_that_a_file_does_not_name_is_taken_to_have_had_its_default(tmp_path):
    arrays = by_numpy("modern")
    whole, older = (json.loads(str(arrays["header"])) for _ in range(2))
    del older["rules"]["repel"], older["rules"]["again_on"]
    np.savez(tmp_path / "own.npz", **arrays | {"header": json.dumps(older)})
    assert weights.read(tmp_path / "own.npz").header["rules"].items() >= whole["rules"].items()


def test_rows_that_were_stored_by_column_are_read_alike(tmp_path):
    arrays = by_numpy("quick")
    np.savez(tmp_path / "own.npz", **arrays | {"rows": np.asfortranarray(arrays["rows"])})
    assert list(weights.read(tmp_path / "own.npz").rows) == arrays["rows"].ravel().tolist()


@pytest.mark.parametrize("extremes", [(-32768, 32767), (-32768, -32768), (32767, 32767), (-1, 1)])
def test_the_forward_pass_is_that_of_numpy_whatever_the_weights(tmp_path, extremes):
    rng, (low, high) = np.random.default_rng(1), extremes
    rows = rng.integers(low, high, (weights.MIXED_ROWS, HIDDEN), np.int16, endpoint=True)
    output = rng.integers(-32768, 32767, HIDDEN, np.int16)
    save(tmp_path / "own.npz", rows, output, {"rules": None})
    layers = packed(weights.read(tmp_path / "own.npz"))
    network = mind_with(position()._position.rules, layers, 1, []).network
    for count in (0, 1, 20, MOST_FACTS - 1):
        facts = rng.integers(len(rows), size=count)
        network.facts[: count + 1] = [count, *facts]
        assert strength(network, 0) == np.maximum(rows[facts].sum(axis=0), 0) @ output


@pytest.mark.parametrize(
    ("spoilt", "words"),
    [
        ({"rows": np.array([{}])}, "pickle"),
        ({"header": '{"version": 99}'}, "version is 99"),
        ({"header": '{"version": 2, "rules": 5}'}, "rules are not an object"),
        ({"header": np.zeros(3)}, "not text"),
        ({"rows": np.zeros((5, HIDDEN), np.int16)}, "wrong shape"),
        ({"output": np.zeros(HIDDEN)}, "not int16"),
        ({"rows": np.zeros(10**6)}, "too large"),
    ],
)
def test_weights_that_cannot_be_used_are_refused(tmp_path, spoilt, words):
    np.savez(tmp_path / "own.npz", **by_numpy("modern") | spoilt)
    with pytest.raises(pasa.PasaError, match=words):
        weights.read(tmp_path / "own.npz")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data.replace(b"descr", b"other", 1),
        lambda data: data.replace(b"{", b"(", 1),
        lambda data: data[:8] + b"\xff\xff" + data[10:],
    ],
)
def test_a_damaged_array_in_a_sound_archive_is_refused(tmp_path, spoil):
    shipped, path = weights.SHIPPED / "quick.npz", tmp_path / "own.npz"
    with zipfile.ZipFile(shipped) as sound, zipfile.ZipFile(path, "w") as own:
        for name in sound.namelist():
            own.writestr(name, spoil(sound.read(name)) if name == "rows.npy" else sound.read(name))
    with pytest.raises(pasa.PasaError, match="arrays is damaged"):
        weights.read(path)


def test_a_file_that_is_no_archive_is_refused(tmp_path):
    (tmp_path / "own.npz").write_text("Not an archive")
    with pytest.raises(pasa.PasaError, match="zip"):
        weights.read(tmp_path / "own.npz")


def test_damage_anywhere_in_a_file_is_refused_or_harmless(tmp_path):
    sound = weights.SHIPPED / "vietnamese.npz"
    whole, rows, refused = sound.read_bytes(), weights.read(sound).rows, 0
    for offset in (*range(0, 300, 3), *range(len(whole) - 900, len(whole), 3)):
        (tmp_path / "own.npz").write_bytes(whole[:offset] + b"\x09\xff\x63" + whole[offset + 3 :])
        try:
            assert weights.read(tmp_path / "own.npz").rows == rows
        except pasa.PasaError:
            refused += 1
    assert refused > 200


def test_hidden_files_beside_ones_own_weights_are_passed_over(tmp_path, monkeypatch):
    shutil.copy(weights.SHIPPED / "quick.npz", tmp_path)
    (tmp_path / "._quick.npz").write_bytes(b"\0\5\26\7")
    shipped = len(weights.available())
    monkeypatch.setenv(weights.OWN_FOLDER_VARIABLE, str(tmp_path))
    assert len(weights.available()) == shipped + 1

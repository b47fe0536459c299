import csv
import io
import json
import os
import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from xml.etree import ElementTree

import pytest

import pasa
from pasa.lab.compiled import random_numbers as chance
from pasa.lab.simulate.results import share_of
from tests.support.games import position
from tests.support.servers import PASA

pytestmark = pytest.mark.xdist_group("compiled")

WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None; from pasa.cli import main; main()"


def run(*arguments, program=PASA):
    return subprocess.run(
        [*program, "simulate", *map(str, arguments)], capture_output=True, text=True
    )


def test_the_generator_is_xoshiro128_star_star():
    streams = [1, 2, 3, 4]
    assert [chance.draw(streams, 0) for _ in range(4)] == [11520, 0, 5927040, 70819200]


def test_the_first_dice_of_neighbouring_games_are_even_and_unrelated():
    firsts = []
    for game in range(18_001):
        streams = [0] * chance.STREAMS_SIZE
        chance.seed_streams(streams, chance.seed_words(1), game)
        firsts.append(chance.draw(streams, chance.DICE) * 6 >> 32)
    pairs = Counter(zip(firsts, firsts[1:], strict=False))  # noqa: RUF007
    assert (
        sum((count - 500) ** 2 / 500 for count in pairs.values()) < 66.6
    )  # chi-squared, p = 0.001


def test_wilsons_interval():
    assert share_of(81, 263) == pytest.approx((0.30799, 0.2553, 0.3662), abs=1e-4)
    assert share_of(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_a_seed_gives_one_result_with_any_number_of_workers():
    def result(workers, seed=5):
        bots = ["medium", "easy", "random"]
        return pasa.simulate(pasa.Ludo(players=3), bots, games=700, seed=seed, workers=workers)

    assert result(1) == result(2) == result(5) != result(2, seed=6)
    assert sum(result(2).wins) == sum(result(2).seat_wins.values()) == 700


def test_a_lone_player_needs_the_published_mean_and_the_roll_off():
    result = pasa.simulate(pasa.Snakes(players=1), games=1_000_000, seed=1)
    assert result.mean_rolls == pytest.approx(39.225122 + 1, abs=0.1)
    assert min(result.lengths) == 7 + 1


def test_seats_rotate_so_that_an_advantage_belongs_to_the_seat_and_not_the_bot():
    game = position("modern", red="56 57 57 57")
    result = pasa.simulate(game, games=4000, seed=1)
    assert result.seat_shares["red"].low > 0.99
    assert all(990 <= wins <= 1010 for wins in result.wins)


def test_a_simulation_may_begin_with_a_choice_and_counts_captures():
    game = position("modern", "4", red="16 57 57 57", yellow="0 0 0 46")
    result = pasa.simulate(game, games=10, max_rolls=1)
    assert (result.captures, result.rolls, result.cut_off) == (10, 10, 10)


def test_both_partners_win():
    result = pasa.simulate(pasa.Ludo("african_teams"), games=50, seed=1)
    assert result.wins[:2] == result.wins[2:]
    assert sum(result.wins) == 100


def test_a_game_that_will_not_end_is_cut_off_and_reported():
    board = pasa.Board(200, {square: 1 for square in range(2, 200) if square % 6})
    result = pasa.simulate(pasa.Snakes(board=board), games=5, max_rolls=3000)
    assert (result.cut_off, result.wins, result.rolls) == (5, (0, 0), 15_000)
    assert (result.mean_rolls, result.rolls_within(0.5)) == (None, None)


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        pasa.simulate(pasa.Snakes(board=pasa.Board(9)), games=games, workers=1)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(4_000_000) < 2 * peak(400_000)


@pytest.mark.parametrize("seed", ["a", 1.5])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(pasa.PasaError, match="seed must be a whole number"):
        pasa.simulate(pasa.Ludo(), games=2, seed=seed)


def test_ones_own_function_sits_as_a_bot_and_repeats_with_the_seed():
    def hunter(game):
        return max(
            game.legal_moves,
            key=lambda move: (len(move.captured), move.enters, move.start, random.random()),
        )

    def result(workers):
        return pasa.simulate(
            pasa.Ludo("modern", players=2), [hunter, "random"], games=100, seed=1, workers=workers
        )

    before = random.getstate()
    alone = result(1)
    assert random.getstate() == before
    assert alone == result(2)
    assert (alone.bots, alone.win_shares[0].low > 0.5) == (("hunter", "random"), True)


def test_an_own_bots_illegal_move_is_named():
    with pytest.raises(pasa.PasaError, match="chose '9:9', where the legal moves are 6:0"):
        pasa.simulate(pasa.Ludo("modern"), [lambda game: "9:9"] * 4, games=1)


@pytest.mark.slow
def test_without_numba_the_command_gives_the_same_results_and_says_how_to_get_it():
    flags = ["ludo", "--preset", "quick", "--rule", "enter_on=1,6", "--bots", "easy,medium"]
    flags += ["--games", 40, "--seed", 9, "--json"]
    fast, slow = run(*flags), run(*flags, program=[sys.executable, "-c", WITHOUT_NUMBA])
    assert ("[fast]" in slow.stderr, fast.stderr) == (True, "")
    fast, slow = (json.loads(result.stdout) for result in (fast, slow))
    assert fast.pop("seconds") > 0 < slow.pop("seconds")
    assert fast == slow
    assert (fast["games"], sum(fast["wins"])) == (40, 40)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("raise ImportError('Numba needs NumPy 2.2 or less.')", "NumPy 2.2 or less"),
        ("raise OSError('Could not load\\nlibllvmlite.so')", "Could not load libllvmlite.so"),
        ("import llvmlite_that_is_gone", "llvmlite_that_is_gone"),
        (None, "NUMBA_DISABLE_JIT"),
    ],
)
@pytest.mark.slow
def test_a_numba_that_does_not_work_is_named_and_done_without(tmp_path, monkeypatch, source, words):
    if source:
        (tmp_path / "numba.py").write_text(source)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    else:
        monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    played = run("snakes", "--games", 6, "--workers", 2, "--json")
    assert (json.loads(played.stdout)["games"], words in played.stderr) == (6, True)
    refused = subprocess.run([*PASA, "train", "--out", tmp_path], capture_output=True, text=True)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (2, 1)
    assert words in refused.stderr


def test_rule_sets_are_compared_as_a_table_csv_and_a_plot(tmp_path):
    flags = ["ludo", "--games", 300, "--versus", "coins=1", "--versus", "modern use_all=false"]
    rows = list(csv.DictReader(io.StringIO(run(*flags, "--csv").stdout)))
    lengths = {row["rules"]: float(row["mean_rolls"]) for row in rows}
    assert list(lengths) == ["classic", "classic coins=1", "modern use_all=false"]
    assert lengths["classic coins=1"] < lengths["classic"] / 3
    assert "Captures a game" in run(*flags, "--plot", tmp_path / "plot.svg").stdout
    assert "classic coins=1" in "".join(
        ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--rule", "finnish=bounce"], 'did you mean "finish"'),
        (["--rule", "finish"], "KEY=VALUE"),
        (["--bots", "easy,expret"], 'did you mean "expert"'),
        (["--bots", "easy"], "2 to 4 players"),
        (["--games", 0], "games must be"),
        (["--plot", "plot.png"], ".svg"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(flags, words):
    result = run("ludo", *flags)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert words in result.stderr

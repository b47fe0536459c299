from collections import Counter
from random import Random

import pytest

import pasa
from tests.support.games import LUDO_PRESETS, position


def play(preset, bots, rng):
    game = pasa.Ludo(preset)
    while not game.is_over:
        if game.phase == "move":
            game.move(pasa.choose_move(game, bots[game.players.index(game.turn)], rng=rng))
        else:
            dice = 1 if game.phase == "opening" else game.rules["dice"]
            game.roll(*(rng.randint(1, 6) for _ in range(dice)))
    return game


@pytest.mark.parametrize("preset", LUDO_PRESETS)
def test_both_bots_play_every_preset_to_its_end(preset):
    assert play(preset, ["easy", "random"] * 2, Random(preset)).winners


def test_random_is_uniform_over_the_legal_moves_and_the_pass():
    game, rng = position(red="0 53x3", play="2"), Random(1)
    counts = Counter(str(pasa.choose_move(game, "random", rng=rng)) for _ in range(3000))
    assert counts.keys() == {"2:53", "2:53x2", "pass"}
    assert all(900 < count < 1100 for count in counts.values())


def test_easy_mostly_sees_a_capture_and_sometimes_misses_it():
    game, rng = position(red="0 3 9 16", yellow="0 0 0 46", play="4"), Random(1)
    captures = sum(pasa.choose_move(game, rng=rng) == "4:16" for _ in range(500))
    assert 350 < captures < 475


def test_there_is_no_choice_before_a_roll():
    with pytest.raises(pasa.IllegalMoveError, match="red to roll"):
        pasa.choose_move(position())

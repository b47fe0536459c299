from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pasa
from pasa.bots import BOTS
from pasa.bots.core.choice import decide
from pasa.bots.mind import mind_for
from pasa.ludo.scratch import new_scratch
from tests.support.games import LUDO_PRESETS, ludo_games, position, step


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
@pytest.mark.slow
def test_all_bots_play_every_preset_to_its_end(preset):
    assert play(preset, ["easy", "random", "medium", "expert"], Random(preset)).winners


def test_random_is_uniform_over_the_legal_moves_and_the_pass():
    game, rng = position(red="0 53x3", play="2"), Random(1)
    counts = Counter(str(pasa.choose_move(game, "random", rng=rng)) for _ in range(3000))
    assert counts.keys() == {"2:53", "2:53x2", "pass"}
    assert all(900 < count < 1100 for count in counts.values())


def test_easy_mostly_sees_a_capture_and_sometimes_misses_it():
    game, rng = position(red="0 3 9 16", yellow="0 0 0 46", play="4"), Random(1)
    captures = sum(pasa.choose_move(game, rng=rng) == "4:16" for _ in range(500))
    assert 275 < captures < 390  # half the time it sees it, and otherwise one pick in three is it


def test_there_is_no_choice_before_a_roll():
    with pytest.raises(pasa.IllegalMoveError, match="red to roll"):
        pasa.choose_move(position())


@pytest.mark.parametrize("bot", ["medium", "expert"])
@pytest.mark.parametrize(
    ("game", "move"),
    [
        pytest.param(position("modern", "3", red="0 0 2 43", yellow="0 0 0 13"), "3:43", id="flee"),
        pytest.param(
            position("modern", "4", red="0 0 16 30", yellow="0 0 0 46"), "4:16", id="capture"
        ),
        pytest.param(
            position("danish", "4", red="0 0 10 20", green="0 0 1 1"), "4:20", id="guarded"
        ),
        pytest.param(
            position("african", "4", red="0 0 16 30", yellow="0 0 0 46"), "4:16", id="first capture"
        ),
        pytest.param(
            position(
                "african_teams",
                "4",
                ["red", "yellow"],
                red="0 0 0 30",
                yellow="0 0 0 3",
                green="0 0 0 20",
            ),
            "4:p3",
            id="partner captures",
        ),
    ],
)
def test_the_stronger_bots_find_plain_good_moves(bot, game, move):
    assert pasa.choose_move(game, bot) == move


@settings(max_examples=25)
@given(ludo_games(), st.integers(0, 2**32))
def test_every_bot_moves_legally_under_any_house_rules(game, seed):
    rng, scratch = Random(seed), new_scratch()
    for ply in range(600):
        if game.is_over:
            break
        if ply % 8 == 0 and game.phase == "move":
            now, draw = game._position, rng.getrandbits(32)
            before, moves, mind = now.state.copy(), list(now.packed_moves), mind_for(now)
            for bot in BOTS.values():
                # The index itself, as Python would take a negative one for a legal move.
                index = decide(bot, now.rules, now.state, moves, len(moves), draw, scratch, mind)
                assert 0 <= index < len(moves)
            assert now.state == before
        step(game, rng)

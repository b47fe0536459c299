"""Corners of the rules that the referee's cases leave out."""

import pytest

import pasa
from tests.support.games import legal, position


def test_a_tie_in_the_roll_off_may_tie_again():
    game = pasa.Ludo(players=3)
    for face in (6, 6, 1, 2, 2, 3):
        game.roll(face)
    assert (game.phase, game.turn) == ("opening", "green")
    game.roll(4)
    assert (game.phase, game.turn) == ("roll", "green")


def test_two_dice_repeat_only_on_a_double():
    assert position("indian", "6,5").phase == "move"
    assert position("indian", "5,5", red="0 0 0 3").phase == "move"


def test_a_reset_keeps_the_bonus_rolls_still_owed():
    game = position(red="0 0 0 14", yellow="0 0 46 48", play="6 2 6:14 2:20 6 6 6 1 1:22")
    assert (game.turn, game.phase) == ("red", "roll")


def test_a_third_six_that_ends_the_turn_loses_the_tries_left():
    rules = {"enter_on": [1], "third_six": "end_turn"}
    assert position("danish", "6 6 6", rules=rules).turn == "green"


def test_a_pass_leaves_a_try_but_a_move_does_not():
    rules = {"teams": "shared", "tries": 2, "again_on": [], "stacks": "block"}
    blocked_in = {"green": "0 0 40 40"}
    assert position(rules=rules, play="6 pass", **blocked_in).turn == "red"
    assert position(rules=rules, play="6 6:p0", **blocked_in).turn == "green"


def test_a_partners_coin_on_the_track_takes_the_tries_away():
    rules = {"teams": "shared", "tries": 3}
    assert position(rules=rules, yellow="0 0 0 56", play="2").turn == "green"


def test_a_block_stops_a_jump_only_at_its_ends():
    rules = {"jumps": "stars"}
    assert legal(position("english", "3", rules=rules, red="0 0 0 3", yellow="0 0 35 35")) == {
        "3:3"
    }
    for blocked in ("0 0 32 32", "0 0 38 38"):
        assert position("english", "3", rules=rules, red="0 0 0 3", yellow=blocked).turn == "green"


@pytest.mark.parametrize(
    ("rules", "end"),
    [
        ({"jumps": "stars"}, 51),
        ({"jumps": "stars_and_home"}, 57),
        ({"jumps": "stars_and_home", "finish": "stairs"}, 57),
        ({"jumps": "stars_and_home", "capture_first": True}, 6),
    ],
)
def test_where_the_last_star_leads(rules, end):
    game = position(rules=rules, red="0 0 0 49", play="2 2:49")
    assert game.coins["red"] == f"0 0 0 {end}"


def test_a_coin_on_58_goes_on_though_its_colour_has_captured():
    game = position("african", "3 3:58", captured=["red"], red="0 0 0 58")
    assert game.coins["red"] == "0 0 0 3"


def test_a_lapping_coin_captures_on_the_square_before_its_start():
    game = position("african", "2 2:50", red="0 0 0 50", green="0 0 0 39")
    assert (game.coins["red"], game.coins["green"]) == ("0 0 0 58", "0 0 0 0")


def test_a_pile_climbs_a_stair_with_its_share_of_the_score():
    game = position(rules={"finish": "stairs"}, red="0 0 52x2", play="4 4:52x2")
    assert game.coins["red"] == "0 0 53x2"


def test_a_coin_that_splits_off_and_bounces_back_stays_single():
    game = position(rules={"finish": "bounce"}, red="0 0 55x2", play="4 4:55")
    assert game.coins["red"] == "0 0 55 55"


def test_a_standing_single_moves_rather_than_a_pile_splitting():
    assert position(red="14 14x3", play="1 1:14").coins["red"] == "14x3 15"


def test_forming_a_pile_captures_at_the_size_it_arrived_with():
    game = position(red="0 0 10 14", green="1 1x3", play="4 4:10+")
    assert (game.coins["red"], game.coins["green"]) == ("0 0 14x2", "0 1x3")


def test_a_repelled_move_forms_no_pile():
    rules = {"safe_starts": True, "repel": True}
    game = position(rules=rules, red="0 0 10 14", green="0 0 0 1", play="4")
    assert legal(game) == {"4:10", "4:14"}


def test_a_shield_protects_only_its_own_colour():
    game = position(
        rules={"stacks": "shield"},
        red="0 0 0 16",
        green="0 0 7 7",
        yellow="0 0 0 46",
        play="4 4:16",
    )
    assert (game.coins["green"], game.coins["yellow"]) == ("0 0 7 7", "0 0 0 0")


def test_a_capture_with_the_partners_coin_opens_the_partners_home_run():
    coins = {"red": "0 0 0 50", "yellow": "0 0 10 50", "blue": "0 0 0 1"}
    game = position("african_teams", "4 4:p10 3", **coins)
    assert {str(move): move.end for move in game.legal_moves} == {
        "3:50": 1,
        "3:p14": 17,
        "3:p50": 53,
    }


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (position(play="6 3"), "3:0", "a coin enters on 6, not 3"),
        (position("indian", "6,3"), "3:0", "a coin enters on 1 or 6, not 3"),
        (position(play="6 3"), "5:0", "red holds 6 and 3, not 5"),
        (position(play="6 3"), "6:9", "red has no coin on step 9"),
        (position(play="6 3"), "6:p0", "only their own coins"),
        (position(play="6 3"), "6:0+", "a pile forms only"),
        (position(play="6 3"), "pass", "may pass only"),
        (position(), "6:0", "red has to roll before moving"),
        (position(red="0 1 5x2", play="3"), "3:5x2", "a pile of 2 cannot share a 3 evenly"),
        (position(red="0 1 5x2", play="3"), "3:5", "a pile splits only"),
        (position(red="0 1 5x2", play="3"), "3:5x3", "no pile of 3"),
        (position(red="0 1 55 57", play="3"), "3:55", "would overshoot home"),
        (position(red="0 1 55 57", play="3"), "3:57", "never moves again"),
        (position(red="50 53 57 57", play="6 4"), "4:50", "would waste a score"),
        (position("english", "5", red="0 0 1 16", yellow="0 0 46 46"), "5:16", "a block is in"),
        (position("vietnamese", "3", red="0 1 50 52"), "3:52", "the next stair needs a 2, not 3"),
        (position("vietnamese", "3", red="0 1 50 52"), "3:50", "foot of the stairs"),
    ],
)
def test_an_illegal_move_says_why(game, move, reason):
    with pytest.raises(pasa.IllegalMoveError, match=reason):
        game.move(move)


def test_when_nothing_can_move_one_sentence_covers_both_dice():
    _, events = position("indian")._position.after("5,3")
    assert str(events[-1]) == "Nothing can move: a coin enters on 1 or 6, not 3 or 5."

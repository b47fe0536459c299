import pytest

import pasa
from pasa.i18n.phrases import render


def told(preset, colour="red", **coins):
    position = pasa.Ludo(preset, setup={"coins": coins})._position
    return [str(phrase) for phrase in position.whereabouts(colour)][1:]


def test_singles_and_piles_are_told_foremost_first():
    assert told("classic", red="5 5 14x2") == [
        "A pile of 2 is 43 from home.",
        "2 coins are 52 from home.",
    ]


def test_an_opponent_who_turns_home_first_is_not_behind():
    # Green's door is red's step 12.
    assert told("classic", red="0 0 12 15", green="0 0 0 49") == [
        "A coin is 42 from home.",
        "A coin is 45 from home.",
        "green is 2 behind it.",
    ]


def test_a_partner_is_no_threat_and_an_owed_capture_is_told():
    assert told("african_teams", red="0 0 0 30", yellow="0 0 0 2") == [
        "A coin is 27 from home.",
        "red needs a capture to go home.",
    ]


def test_the_next_stair_is_named():
    assert told("vietnamese", red="0 0 0 53") == [
        "A coin is 4 from home, where the next stair needs a 3."
    ]


@pytest.mark.parametrize(("face", "end"), [(3, "47 from home"), (5, "38 from home")])
def test_a_move_says_once_where_it_ends_also_after_a_jump(face, end):
    game = pasa.Ludo("danish", setup={"coins": {"red": "7 57 57 57"}})
    game.roll(face)
    (choice,) = game._position.view()["choices"]
    assert [render(phrase) for phrase in choice["whither"]] == [f"ending {end}"]
    _, events = game._position.after(choice["action"])
    assert [str(event.whither) for event in events if event.whither] == [f"It is now {end}."]

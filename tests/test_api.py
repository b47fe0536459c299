import copy
import json
import pickle
import random
import subprocess
import sys
from typing import Annotated, Literal, TypedDict
from xml.etree import ElementTree

import pytest

import pasa
from pasa.common.options import Faces, OffByDefault, Rulebook
from tests.support.games import position


def test_two_players_sit_opposite():
    assert pasa.Ludo(players=2).players == ("red", "yellow")


def test_a_move_knows_its_path_and_its_effects():
    game = position("danish", "3", red="0 0 3 54", yellow="0 0 0 38")
    home, jump = sorted(game.legal_moves, key=lambda move: -move.start)
    assert (jump.path, jump.end, jump.jumped) == ((4, 5, 6), 12, True)
    assert jump.captured == (("yellow", 38, 1),)
    assert (home.reaches_home, home.bounced) == (True, False)
    assert "3:3" in game.legal_moves


def test_unreadable_and_illegal_moves_raise_different_errors():
    game = position(play="6 3")
    for unreadable in ("six", "6:0x1", "06:0", "6", 6, None):
        with pytest.raises(pasa.InvalidMoveError):
            game.move(unreadable)
    with pytest.raises(pasa.IllegalMoveError):
        game.roll()
    assert game.history == ("6", "3")


@pytest.mark.parametrize("duplicate", [pasa.Ludo.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(duplicate):
    game = position(play="6 3")
    twin = duplicate(game)
    twin.move("6:0")
    assert (game.coins["red"], twin.coins["red"]) == ("0 0 0 0", "0 0 0 1")
    assert [twin.undo() for _ in range(3)] == ["6:0", "3", "6"]
    assert game.history == ("6", "3")
    with pytest.raises(pasa.IllegalMoveError, match="nothing to take back"):
        twin.undo()


@pytest.mark.parametrize("game", [position(play="6 3"), pasa.Snakes()])
def test_a_game_can_be_sent_to_another_process(game):
    assert pickle.loads(pickle.dumps(game)).state() == game.state()


def test_a_seed_repeats_a_whole_game():
    def history():
        random.seed(5)
        game = pasa.Ludo("indian", coins=2)
        while not game.is_over:
            game.move(pasa.choose_move(game)) if game.phase == "move" else game.roll()
        return game.history

    assert history() == history()


def test_changing_the_setup_afterwards_does_not_change_the_record():
    setup = {"coins": {"red": "0 0 0 5"}}
    game = pasa.Ludo(setup=setup)
    setup["coins"]["red"] = "1 1 1 1"
    assert pasa.from_record(game.record()).coins["red"] == "0 0 0 5"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_loads_as_editors_save_it(tmp_path, encoding):
    game, path = position(play="6 3 6:0"), tmp_path / "game.json"
    game.save(path)
    indented = json.dumps(json.loads(path.read_text()), indent=2)
    path.write_text(indented, encoding=encoding, newline="\r\n")
    assert pasa.load(path).record() == game.record()
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_save_names_the_file_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"game\.json'"):
        pasa.Ludo().save(tmp_path / "missing" / "game.json")


def test_a_printed_board_shows_each_coin_where_it_stands():
    rows = str(position("modern", red="0 0 1 1", green="0 0 0 52")).splitlines()
    assert rows[13].split() == ["R2", "=", "."]
    assert rows[7].split()[:3] == [".", "G", "="]
    assert rows[-1] == "red to roll"
    assert "97R" in str(pasa.Snakes(setup={"squares": {"red": 97}})).splitlines()[0]


@pytest.mark.parametrize("game", [position(red="0 5x3"), pasa.Snakes(players=8)])
def test_a_notebook_gets_svg(game):
    assert ElementTree.fromstring(game._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"


def test_one_field_declares_an_option_with_its_check_its_default_and_its_number():
    class Declared(TypedDict, total=False):
        stacks: Literal["piles", "wall"]
        must_enter: OffByDefault
        enter_on: Annotated[list[int], Faces(0, 6, default=(6,))]

    rulebook = Rulebook(Declared, {"strict": {"must_enter": True}})
    assert rulebook.presets == {"strict": {"stacks": "piles", "must_enter": True, "enter_on": (6,)}}
    options = rulebook.resolve("strict", {"stacks": "wall", "enter_on": [2, 1]})
    rules = rulebook.tuple_class()(*rulebook.numbers(options))
    assert rules._asdict() == {"stacks": 1, "must_enter": True, "enter_on": 0b110}
    assert rules.stacks == rulebook.choices("stacks").WALL
    with pytest.raises(pasa.RulesError, match='stacks must be "piles" or "wall"'):
        rulebook.resolve("strict", {"stacks": "heap"})


def test_importing_pasa_loads_nothing_heavy():
    code = "import sys, pasa; print(*{'numba', 'loky', 'fastapi', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""

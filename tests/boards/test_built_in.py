import pytest

from pasa.boards.analysis.exact import game_length
from pasa.boards.built_in import BUILT_IN
from pasa.boards.design import read_design
from pasa.snakes.board import CLASSIC
from pasa.snakes.position import SnakesPosition


def test_classic_comes_first_and_the_smallest_has_twenty_squares():
    assert next(iter(BUILT_IN.values())).board == CLASSIC
    assert min(design.board.size for design in BUILT_IN.values()) == 20


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("finish", ["exact", "bounce", "reach"])
def test_each_is_a_tidy_board_that_ends_in_good_time(name, finish):
    design = BUILT_IN[name]
    board = design.board
    assert read_design(design.to_json()) == design
    assert board.size % board.columns == 0
    used = [*board.jumps, *board.jumps.values(), *board.penalties]
    assert len(set(used)) == len(used)
    start = SnakesPosition.begin({"board": board, "rules": {"finish": finish}})
    assert game_length(start).minutes < 45

import re
from itertools import combinations

import pytest

from pasa.boards.analysis.exact import game_length
from pasa.boards.generating.appearance import Grid, Jump, tidy_columns
from pasa.boards.generating.generation import generate_board
from pasa.common.players import COLOURS
from pasa.errors import BoardError, PasaError
from pasa.snakes.board import Board, row_and_column
from pasa.snakes.position import SnakesPosition


def crossings(board):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    lines = [[row_and_column(board, square) for square in jump] for jump in board.jumps.items()]
    return sum(
        side(a, b, c) * side(a, b, d) <= 0
        and side(c, d, a) * side(c, d, b) <= 0
        and (side(a, b, c), side(a, b, d)) != (0, 0)
        for (a, b), (c, d) in combinations(lines, 2)
    )


@pytest.mark.parametrize(
    ("size", "players", "minutes", "rules", "most_crossings"),
    [
        (30, 3, 10, {}, 1),
        (20, 2, 3, {}, 0),
        (100, 4, 24, {"finish": "bounce", "six_again": True}, 1),
        (48, 1, 6, {"die": 4, "start": 1, "finish": "reach"}, 1),
    ],
)
def test_a_wish_is_met_by_a_tidy_board(size, players, minutes, rules, most_crossings):
    board = generate_board(size, players=players, minutes=minutes, seed=2, **rules)
    start = SnakesPosition.begin({"board": board, "players": COLOURS[:players], "rules": rules})
    assert game_length(start).minutes == pytest.approx(minutes, rel=0.05)
    assert (board.size, size % board.columns) == (size, 0)
    ends = [1, size, *board.jumps, *board.jumps.values()]
    assert len(set(ends)) == len(ends)
    jumps = board.jumps.items()
    climbs = [row_and_column(board, b)[0] - row_and_column(board, a)[0] for a, b in jumps]
    assert 0 not in climbs
    assert min(sum(c > 0 for c in climbs), sum(c < 0 for c in climbs)) >= 2
    assert crossings(board) <= most_crossings


def test_a_seed_gives_one_board_and_progress_is_told():
    told = []
    first = generate_board(30, minutes=4.5, seed=7, columns=5, progress=lambda *n: told.append(n))
    assert first.columns == 5
    assert first == generate_board(30, minutes=4.5, seed=7, columns=5)
    assert first != generate_board(30, minutes=4.5, seed=8, columns=5)
    assert [done for done, _ in told] == list(range(1, len(told) + 1))
    assert 0 < len(told) <= told[0][1]


@pytest.mark.slow
def test_a_wish_out_of_reach_names_a_range_that_is_in_reach():
    with pytest.raises(BoardError, match="no board of that length") as refusal:
        generate_board(20, minutes=45, seed=1)
    least, most = map(float, re.findall(r"[\d.]+", str(refusal.value)))
    assert least < most < 45
    assert generate_board(20, minutes=(least + most) / 2, seed=1).jumps


def test_one_row_has_no_room_for_jumps():
    with pytest.raises(BoardError, match="more rows"):
        generate_board(12, minutes=1, columns=12, seed=1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"size": 10_000}, "12 to 1000 squares"),
        ({"size": "30"}, "12 to 1000 squares"),
        ({"minutes": float("nan")}, "0.1 to 240 minutes"),
        ({"minutes": 0}, "0.1 to 240 minutes"),
        ({"minutes": "ten"}, "0.1 to 240 minutes"),
        ({"players": 9}, "1 to 8 players"),
        ({"columns": 0}, "columns"),
        ({"seed": 1.5}, "whole number"),
        ({"finnish": "bounce"}, "did you mean"),
    ],
)
def test_a_bad_wish_is_refused(change, cause):
    with pytest.raises(PasaError, match=cause):
        generate_board(**{"size": 30, "minutes": 2} | change)


def test_columns_fill_the_top_row_where_they_can():
    assert [tidy_columns(size) for size in (20, 30, 48, 50, 64, 100)] == [5, 6, 8, 10, 8, 10]


def test_a_jump_may_not_lie_on_another_or_along_a_row():
    grid, ladder = Grid(Board(100)), Jump(3, 43)
    assert grid.admits(Jump(6, 46), [ladder])
    assert not grid.admits(Jump(58, 18), [ladder])
    assert not grid.admits(Jump(43, 25), [ladder])
    assert not grid.admits(Jump(5, 7), [])
    assert grid.crossings_added([ladder], [ladder, Jump(37, 19)]) == 1

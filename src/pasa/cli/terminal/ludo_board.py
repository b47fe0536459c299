"""The Ludo board in colour: 15 rows of squares three characters wide."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from string import ascii_lowercase
from typing import Any, TypeAlias

from rich.text import Text

from pasa.cli.terminal.paint import (
    FAINT_INK,
    INK,
    MARKED,
    PAINTS,
    PAPERS,
    WHITE,
    chip,
    crowd,
    solid,
)
from pasa.common.players import seat_of
from pasa.common.scene import Piece
from pasa.common.svg import Point
from pasa.ludo import grid
from pasa.ludo.core import track
from pasa.ludo.core.rules import Jumps, Rules, Stacks
from pasa.ludo.position import LudoPosition
from pasa.snakes.diagram import letter

Cell: TypeAlias = tuple[int, int]
Choices: TypeAlias = Sequence[Mapping[str, Any]]

CELL = 3
YARD_SIDE = 6
STAR, GLOBE = "★", "◎"
ARROWS = "↑→↓←"

_YARD_RIM = (f"█{'▀' * 16}█", *[f"█{' ' * 16}█"] * 4, f"█{'▄' * 16}█")
_YARD_SPOTS = ((1.5, 10.5), (4.5, 10.5), (1.5, 13.5), (4.5, 13.5))


def tags(choices: Choices) -> list[str]:
    """For each choice, the letter that marks its coin on the board; empty for a pass."""
    starts = [_start(choice) for choice in choices]
    letters = dict(zip(dict.fromkeys(filter(None, starts)), ascii_lowercase, strict=False))
    return [letters[start] if start else "" for start in starts]


def legend(position: LudoPosition) -> str:
    rules = position.rules
    notes = [f"{_safe_sign(rules)} safe"] if rules.safe_starts or rules.safe_arms else []
    notes += [f"{STAR} jump"] * (rules.jumps != Jumps.OFF)
    notes += ["R2 a pile"] * (rules.stacks == Stacks.PILES)
    return "  ".join(notes)


def standing(position: LudoPosition, colour: str) -> str:
    home = sum(p.size for p in position.pieces if p.colour == colour and p.at == track.HOME)
    return f"{home}/{position.rules.coins} home"


def draw(position: LudoPosition, choices: Choices) -> list[Text]:
    cells = _empty_board(position)
    for number, choice in reversed(list(enumerate(choices, 1))):
        if "piece" in choice:
            landing = _cell(choice["piece"]["colour"], choice["landing"])
            cells[landing] = Text(f"{number:^{CELL}}", MARKED)
    tagged = dict(zip(map(_start, choices), tags(choices), strict=True))
    for cell, pieces in _crowds(position).items():
        yard = _cell(pieces[0].colour, track.YARD) if pieces[0].at == track.YARD else None
        cells[cell] = _occupied(pieces, tagged.get(yard or cell, ""))
    side = range(grid.SIDE)
    return [Text().join(cells[column, row] for column in side) for row in side]


def _whole(point: Point) -> Cell:
    return int(point[0]), int(point[1])


def _cell(colour: str, step: int) -> Cell:
    return _whole(grid.centre(seat_of(colour), step))


def _start(choice: Mapping[str, Any]) -> Cell | None:
    piece = choice.get("piece")
    return _cell(piece["colour"], piece["at"]) if piece else None


def _safe_sign(rules: Rules) -> str:
    return STAR if rules.jumps == Jumps.OFF else GLOBE


def _sign(rules: Rules, step: int) -> str:
    if track.is_safe(rules, step):
        return _safe_sign(rules)
    return STAR if track.is_jump_star(rules, step) else ""


def _empty_board(position: LudoPosition) -> dict[Cell, Text]:
    def square(sign: str, ink: str, ground: str) -> Text:
        return Text(f"{sign:^{CELL}}", f"{ink} on {ground}")

    side = range(grid.SIDE)
    cells = {cell: square("", INK, FAINT_INK) for cell in product(side, side)}
    for step in grid.TRACK_STEPS:
        cell = _cell("red", step)
        cells[cell] = square(_sign(position.rules, step), INK, PAPERS[sum(cell) % 2])
    for seat, colour in enumerate(position.colours):
        paint = PAINTS[colour]
        left, top = (middle - YARD_SIDE // 2 for middle in _cell(colour, track.YARD))
        for x, y in product(range(YARD_SIDE), repeat=2):
            rim = _YARD_RIM[y][x * CELL : (x + 1) * CELL]
            cells[left + x, top + y] = square(rim, paint.main, paint.light)
        for cell in _yard(position, colour):
            cells[cell] = square("○", paint.dark, paint.light)
        for step in grid.HOME_RUN_STEPS:
            cells[_cell(colour, step)] = square("·", paint.dark, paint.light)
        start = _sign(position.rules, track.START) or ARROWS[seat]
        cells[_cell(colour, track.START)] = square(start, paint.dark, paint.light)
        cells[_cell(colour, track.HOME)] = square("⌂", WHITE, paint.dark)
    return cells


def _yard(position: LudoPosition, colour: str) -> list[Cell]:
    coins = position.rules.coins if colour in position.terms.players else 0
    return [_whole(grid.turned(spot, seat_of(colour))) for spot in _YARD_SPOTS[:coins]]


def _crowds(position: LudoPosition) -> dict[Cell, list[Piece]]:
    spots = {colour: iter(_yard(position, colour)) for colour in position.terms.players}
    crowds: dict[Cell, list[Piece]] = defaultdict(list)
    for piece in position.pieces:
        waiting = piece.at == track.YARD
        crowds[next(spots[piece.colour]) if waiting else _cell(piece.colour, piece.at)] += [piece]
    return crowds


def _occupied(pieces: Sequence[Piece], tag: str) -> Text:
    """`R2` is a pile, and `RR` two coins that only share the square."""
    first, coins = pieces[0], [piece.colour for piece in pieces for _ in range(piece.size)]
    room = CELL - len(tag)
    if len(coins) == 1:
        text = chip(first.colour)[:room]
    elif len(pieces) == 1 or first.at == track.HOME:
        text = Text(f"{letter(first.colour)}{len(coins)}")
    else:
        # Every colour that is there comes before any second coin.
        others = coins.copy()
        for colour in (colours := list(dict.fromkeys(coins))):
            others.remove(colour)
        text = crowd(colours + others, room)
    text.style = solid(first.colour)
    text.align("right", room)
    return text.append(tag, MARKED)

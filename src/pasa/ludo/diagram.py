"""The Ludo board as text."""

from collections import defaultdict
from collections.abc import Sequence

from pasa.common.players import seat_of
from pasa.common.scene import Piece
from pasa.common.svg import Point
from pasa.ludo import grid
from pasa.ludo.core import track
from pasa.ludo.core.rules import Rules


def diagram(rules: Rules, pieces: Sequence[Piece]) -> str:
    """`R` is a red coin, `R2` two of them, `&3` three of mixed colours; `*` is safe, `+` jumps."""
    cells = [[""] * grid.SIDE for _ in range(grid.SIDE)]

    def write(point: Point, text: str) -> None:
        cells[int(point[1])][int(point[0])] = text

    for step in grid.TRACK_STEPS:
        plain = "+" if track.is_jump_star(rules, step) else "."
        write(grid.centre(0, step), "*" if track.is_safe(rules, step) else plain)
    for seat in range(track.COLOURS):
        for step in (*grid.HOME_RUN_STEPS, track.HOME):
            write(grid.centre(seat, step), "#" if step == track.HOME else "=")
    crowds: dict[Point, list[str]] = defaultdict(list)
    for piece in pieces:
        crowds[grid.centre(seat_of(piece.colour), piece.at)] += [piece.colour] * piece.size
    for point, colours in crowds.items():
        letter = colours[0][0].upper() if len(set(colours)) == 1 else "&"
        write(point, letter + (str(len(colours)) if len(colours) > 1 else ""))
    return "\n".join("".join(cell.ljust(3) for cell in row).rstrip() for row in cells)

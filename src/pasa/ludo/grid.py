"""Where each step lies on the board's 15 by 15 grid. Red's yard is at the bottom left."""

from pasa.common.svg import Point
from pasa.ludo.core import track

SIDE = 15

# Columns and rows of red's steps 1 to 13; the other arms are the same, turned.
_FIRST_ARM = (
    *((6, row) for row in range(13, 8, -1)),
    *((column, 8) for column in range(5, -1, -1)),
    (0, 7),
    (0, 6),
)


def turned(point: Point, quarters: int) -> Point:
    """The point after the board is turned clockwise."""
    x, y = point
    for _ in range(quarters % track.COLOURS):
        x, y = SIDE - y, x
    return x, y


def centre(seat: int, step: int) -> Point:
    """The middle of the square, in squares from the top left corner."""
    if step == track.YARD:
        return turned((3, 12), seat)
    if not track.on_track(step):
        return turned((7.5, 14.5 - (step - track.DOOR)), seat)
    arm, index = divmod((track.TRACK if step == track.LAP else step) - 1, track.ARM)
    column, row = _FIRST_ARM[index]
    return turned((column + 0.5, row + 0.5), seat + arm)


TRACK_STEPS = (*range(track.START, track.DOOR + 1), track.LAP)
HOME_RUN_STEPS = range(track.DOOR + 1, track.HOME)

"""Drawing one snake or one ladder between two points."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pasa.common.svg import INK, SQUARE, Point, at, polyline, stroke, tag

MOST_SPINE_POINTS = 80
MOST_RUNGS = 40
BODY = 14  # half a snake's width
RAIL = 16  # half a ladder's width


class Skin(NamedTuple):
    body: str
    pattern: str


SKINS = (
    Skin("#2fae5b", "#e9f77a"),
    Skin("#e5484d", "#ffd98a"),
    Skin("#8e5be8", "#ffc4ee"),
    Skin("#ff922b", "#7a2e0e"),
    Skin("#1f9bd8", "#d3f8ff"),
    Skin("#e8559c", "#fff0a8"),
)


def spine(head: Point, tail: Point, lean: int) -> list[Point]:
    """A winding line from head to tail; `lean` (1 or -1) is the side of its first bend."""
    dx, dy = tail[0] - head[0], tail[1] - head[1]
    length = math.hypot(dx, dy)
    squares = length / SQUARE
    bends = min(max(2, round(squares * 0.8 + 1)), MOST_SPINE_POINTS // 10)
    sway = lean * min(30, 10 + 6 * squares)
    last = min(MOST_SPINE_POINTS, 12 * bends)
    points = []
    for index in range(last + 1):
        along = index / last
        aside = sway * math.sin(math.pi * bends * along) / length
        points.append((head[0] + dx * along - dy * aside, head[1] + dy * along + dx * aside))
    return points


def _heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def snake(points: Sequence[Point], skin: Skin) -> str:
    left, right, spots = [], [], []
    last = len(points) - 1
    since_spot = -20.0
    for index, (x, y) in enumerate(points):
        heading = _heading(points[max(index - 1, 0)], points[min(index + 1, last)])
        along = index / last
        width = BODY * min(1, 0.8 + 1.5 * along, 0.08 + 2.2 * (1 - along))
        dx, dy = -math.sin(heading) * width, math.cos(heading) * width
        left.append((x + dx, y + dy))
        right.append((x - dx, y - dy))
        since_spot += math.dist((x, y), points[max(index - 1, 0)])
        if since_spot > 22 and width > 5:
            since_spot = 0
            ahead = (x + dy * 0.65, y - dx * 0.65)
            behind = (x - dy * 0.65, y + dx * 0.65)
            sides = (x + dx * 0.62, y + dy * 0.62), (x - dx * 0.62, y - dy * 0.62)
            spots.append(polyline([ahead, sides[0], behind, sides[1]]) + "Z")
    outline = polyline([*left, *reversed(right)]) + "Z"
    facing = math.degrees(_heading(points[2], points[0]))
    return tag(
        "g",
        tag("path", d=outline, fill=INK, opacity=0.2, transform="translate(4 6)", class_="cast"),
        tag("path", d=outline, fill=skin.body, stroke=INK, stroke_width=3, stroke_linejoin="round"),
        tag("path", d="".join(spots), fill=skin.pattern, class_="scales"),
        at(*points[0], _head(skin), turn=facing),
        class_="snake",
    )


def _head(skin: Skin) -> str:
    """Facing right."""
    skull = "M-19-10C-10-24 14-20 24-7Q28 0 24 7C14 20-10 24-19 10"
    parts = [
        stroke("M24 0H36M43-5L36 0L43 5", "#d6173a", 3.5),
        tag("path", d=skull, fill=skin.body, stroke=INK, stroke_width=3, stroke_linecap="round"),
    ]
    for side in (-1, 1):
        parts += [
            tag("circle", cx=3, cy=10 * side, r=7.5, fill="#fff", stroke=INK, stroke_width=2),
            tag("circle", cx=5.5, cy=9.5 * side, r=3.8, fill=INK),
            tag("circle", cx=19, cy=4 * side, r=1.5, fill=INK),
        ]
    return "".join(parts)


def ladder(foot: Point, top: Point) -> str:
    length = math.dist(foot, top)
    count = min(MOST_RUNGS, max(3, round(length / 30)))
    gap = length / count
    rungs = "".join(f"M{gap * (index + 0.5):.1f} {-RAIL}V{RAIL}" for index in range(count))
    rails = f"M-4 {-RAIL}H{length + 4:.1f}M-4 {RAIL}H{length + 4:.1f}"
    turn = math.degrees(_heading(foot, top))
    shadow = at(
        foot[0] + 4,
        foot[1] + 6,
        stroke(rungs + rails, INK, 9, opacity=0.2, class_="cast"),
        turn=turn,
    )
    wood = [
        stroke(rungs, "#5a2f12", 9),
        stroke(rungs, "#f3c982", 5, class_="wood"),
        stroke(rails, "#5a2f12", 11),
        stroke(rails, "#d9983f", 6.5, class_="wood"),
    ]
    return tag("g", shadow, at(*foot, *wood, turn=turn), class_="ladder")

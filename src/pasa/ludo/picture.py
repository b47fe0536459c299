"""The Ludo board as SVG, with the stars and globes of the rules in force."""

from collections.abc import Iterator, Sequence

from pasa.common.coins import PAINTS, Figure, mark
from pasa.common.players import COLOURS, seat_of
from pasa.common.scene import Berth, Scene
from pasa.common.svg import GOLD, INK, PAPER, SQUARE, Point, at, frame, label, star, stroke, tag
from pasa.ludo import grid
from pasa.ludo.core import route, track
from pasa.ludo.core.rules import Finish, Jumps, Rules

MARGIN = 0.24
GRID_LINE = "#c9b79c"
PETALS = 16

# Red's spots, by the number of coins; the other colours' are the same, turned.
YARD_SPOTS: dict[int, list[Point]] = {
    1: [(3, 12)],
    2: [(2.05, 12), (3.95, 12)],
    3: [(3, 10.95), (2.05, 12.6), (3.95, 12.6)],
    4: [(2.15, 11.15), (3.85, 11.15), (2.15, 12.85), (3.85, 12.85)],
}
HOME_SPOTS: list[Point] = [(7.5, 8.68), (6.88, 8.68), (8.12, 8.68), (7.5, 8.14)]


def scene(rules: Rules, players: Sequence[str], figure: Figure = "coin") -> Scene:
    side = grid.SIDE * SQUARE
    art = [frame(side, side, MARGIN * SQUARE)]
    art += [_square(grid.centre(0, step), PAPER, "square") for step in grid.TRACK_STEPS]
    for seat, colour in enumerate(COLOURS[: track.COLOURS]):
        yard = tag("g", *_yard(rules, seat), class_="yard" if colour in players else "yard empty")
        art += [yard, *_lane(rules, seat)]
    art += [_medallion(), *_special_squares(rules)]
    return Scene(
        art="".join(art),
        box=(-MARGIN, -MARGIN, grid.SIDE + 2 * MARGIN, grid.SIDE + 2 * MARGIN),
        routes=[
            [grid.centre(seat, step) for step in range(track.LAP + 1)]
            for seat in range(track.COLOURS)
        ],
        route_of={colour: seat_of(colour) for colour in players},
        berths={colour: _berths(rules, seat_of(colour)) for colour in players},
        figure=figure,
    )


def _berths(rules: Rules, seat: int) -> dict[int, Berth]:
    return {
        track.YARD: Berth([grid.turned(spot, seat) for spot in YARD_SPOTS[rules.coins]], 1.3),
        track.HOME: Berth([grid.turned(spot, seat) for spot in HOME_SPOTS], 0.62),
    }


def _on(point: Point, *children: str, turn: float = 0, scale: float = 1) -> str:
    return at(point[0] * SQUARE, point[1] * SQUARE, *children, turn=turn, scale=scale)


def _square(centre: Point, fill: str, kind: str, edge: str = GRID_LINE) -> str:
    x, y = ((axis - 0.5) * SQUARE for axis in centre)
    size = {"width": SQUARE, "height": SQUARE}
    return tag("rect", x=x, y=y, **size, fill=fill, stroke=edge, stroke_width=3, class_=kind)


def _yard(rules: Rules, seat: int) -> Iterator[str]:
    colour = COLOURS[seat]
    paint = PAINTS[colour]
    middle = grid.centre(seat, track.YARD)
    petal = "M-40-196Q-44-246 0-278Q44-246 40-196Z"
    corners = [(x, y) for x in (-243, 243) for y in (-243, 243)]
    yield _on(
        middle,
        tag("rect", x=-300, y=-300, width=600, height=600, fill=paint.main),
        *(at(x, y, mark(colour, paint.light), scale=1.15) for x, y in corners),
        *(
            at(0, 0, tag("path", d=petal, fill=fill, opacity=0.55), turn=turn, scale=scale)
            for fill, scale, shift in ((paint.dark, 1, 0.5), (paint.light, 0.93, 0))
            for turn in (360 * (index + shift) / PETALS for index in range(PETALS))
        ),
        tag("circle", r=212, fill=PAPER, stroke=paint.dark, stroke_width=8, class_="court"),
    )
    for spot in YARD_SPOTS[rules.coins]:
        well = tag("circle", r=72, fill=paint.main, fill_opacity=0.22, stroke=paint.main)
        yield _on(grid.turned(spot, seat), tag("g", well, stroke_width=5))


def _lane(rules: Rules, seat: int) -> Iterator[str]:
    """A colour's start square, arrows, home run and home."""
    paint = PAINTS[COLOURS[seat]]
    turn = 90 * seat
    arrow = "M0 24V-22M-20-4L0-24L20-4"
    for step in (track.START, *grid.HOME_RUN_STEPS):
        yield _square(grid.centre(seat, step), paint.main, "lane", paint.dark)
    if track.is_safe(rules, track.START):
        yield _on(grid.centre(seat, track.START + 1), stroke(arrow, paint.main, 11), turn=turn)
    else:
        yield _on(grid.centre(seat, track.START), stroke(arrow, paint.mark_colour, 11), turn=turn)
    if not track.is_jump_star(rules, track.DOOR):
        yield _on(grid.centre(seat, track.DOOR), stroke(arrow, paint.main, 11), turn=turn)
    home = tag("path", d="M0 0L150 150H-150Z", fill=paint.main, stroke=paint.dark, stroke_width=3)
    yield _on((grid.SIDE / 2, grid.SIDE / 2), home, turn=turn)
    if rules.finish == Finish.STAIRS:
        for step in (*grid.HOME_RUN_STEPS, track.HOME):
            needed = label(route.stair_distance(step - 1), 0, 0, 62, fill=paint.mark_colour)
            yield _on(grid.centre(seat, step), needed)
    else:
        chevron = stroke("M-20 10L0-10L20 10", paint.mark_colour, 9, opacity=0.55)
        yield from (_on(grid.centre(seat, s), chevron, turn=turn) for s in grid.HOME_RUN_STEPS)


def _medallion() -> str:
    petal = tag("ellipse", cy=-16, rx=7, ry=12, fill="#fff")
    return _on(
        (grid.SIDE / 2, grid.SIDE / 2),
        tag("circle", r=36, fill=GOLD, stroke="#8a5a12", stroke_width=5),
        *(at(0, 0, petal, turn=60 * index) for index in range(6)),
        tag("circle", r=8, fill="#8a5a12"),
    )


def _special_squares(rules: Rules) -> Iterator[str]:
    a_star = star(39, fill=GOLD, stroke=INK, stroke_width=5, class_="star")
    for step in grid.TRACK_STEPS:
        if track.is_jump_star(rules, step):
            yield _on(grid.centre(0, step), a_star)
        elif track.is_safe(rules, step):
            yield _on(grid.centre(0, step), a_star if rules.jumps == Jumps.OFF else _globe())


def _globe() -> str:
    return tag(
        "g",
        tag("circle", r=35, fill="#bfe8ff"),
        tag("ellipse", rx=16, ry=35, fill="none"),
        tag("path", d="M-35 0H35M-28-20Q0-12 28-20M-28 20Q0 12 28 20", fill="none"),
        stroke=INK,
        stroke_width=4.5,
        class_="globe",
    )

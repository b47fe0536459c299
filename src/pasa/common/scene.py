"""A drawn board, and where on it the pieces stand."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pasa.common.coins import FIGURES, Figure, pile_badge
from pasa.common.svg import SQUARE, Point, at, number, tag

PICTURE_WIDTH = 480


class Piece(NamedTuple):
    """A token, a coin or a pile, at a step or on a square."""

    colour: str
    at: int
    size: int = 1


class Berth(NamedTuple):
    """A place such as the yard, where each piece has a spot of its own."""

    spots: Sequence[Point]
    scale: float


@dataclass(frozen=True)
class Scene:
    """Points are in squares from the board's top left corner; `art` is in SQUARE units."""

    art: str
    box: tuple[float, float, float, float]  # left, top, width, height
    routes: Sequence[Sequence[Point]]  # a route gives the centre of each place
    route_of: Mapping[str, int]
    berths: Mapping[str, Mapping[int, Berth]]
    slides: Mapping[int, Sequence[Point]] = field(default_factory=dict)
    piece_scale: float = 1
    figure: Figure = "coin"

    def centre(self, colour: str, place: int) -> Point:
        return self.routes[self.route_of[colour]][place]

    def svg(self, *overlay: str, **attributes: str | float) -> str:
        view_box = " ".join(number(edge * SQUARE) for edge in self.box)
        namespace = "http://www.w3.org/2000/svg"
        return tag("svg", self.art, *overlay, xmlns=namespace, viewBox=view_box, **attributes)

    def geometry(self) -> dict[str, Any]:
        return {
            "box": self.box,
            "routes": self.routes,
            "routeOf": self.route_of,
            "berths": {
                colour: {place: berth._asdict() for place, berth in berths.items()}
                for colour, berths in self.berths.items()
            },
            "slides": self.slides,
            "pieceScale": self.piece_scale,
        }

    def picture(self, pieces: Sequence[Piece]) -> str:
        """The board with `pieces` on it."""
        height = round(PICTURE_WIDTH * self.box[3] / self.box[2])
        return self.svg(*self.drawn(pieces), width=PICTURE_WIDTH, height=height)

    def drawn(self, pieces: Sequence[Piece]) -> list[str]:
        """The pieces alone, each where it stands."""
        crowds: dict[tuple[Point, float], list[Piece]] = defaultdict(list)
        berthed: Counter[Piece] = Counter()
        for piece in pieces:
            if berth := self.berths[piece.colour].get(piece.at):
                crowds[berth.spots[berthed[piece]], berth.scale].append(piece)
                berthed[piece] += 1
            else:
                crowds[self.centre(piece.colour, piece.at), self.piece_scale].append(piece)
        return [_crowd(*place, crowd, self.figure) for place, crowd in crowds.items()]


def _crowd(centre: Point, scale: float, pieces: Sequence[Piece], figure: Figure) -> str:
    across = math.ceil(math.sqrt(len(pieces)))
    rows = math.ceil(len(pieces) / across)
    drawn = []
    for index, piece in enumerate(pieces):
        row, column = divmod(index, across)
        x = centre[0] + (column - (across - 1) / 2) / across
        y = centre[1] + (row - (rows - 1) / 2) / across
        badge = pile_badge(piece.size) if piece.size > 1 else ""
        size = min(scale, 1.1 / across) if across > 1 else scale
        drawn.append(at(x * SQUARE, y * SQUARE, FIGURES[figure](piece.colour), badge, scale=size))
    return "".join(drawn)

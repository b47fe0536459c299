"""The playing pieces. Each colour has its own mark, for those who cannot tell the colours apart."""

from typing import NamedTuple

from pasa.common.svg import INK, at, label, stroke, tag


class Paint(NamedTuple):
    main: str
    dark: str
    light: str
    mark: str  # a path around the origin, about 50 units across
    mark_colour: str = "#fff"


EDGE = "#120a1e"  # darker than the ink, to keep 3:1 against the red and the blue

HEART = "M0 21C-34-2-20-29 0-12C20-29 34-2 0 21Z"
TRIANGLE = "M0-24L23 16H-23Z"
RING = "M0-21A21 21 0 1 0 .01-21ZM0-10A10 10 0 1 1-.01-10Z"
DIAMOND = "M0-25L20 0L0 25L-20 0Z"
BOX = "M-16-16H16V16H-16Z"
CRESCENT = "M8-21A22 22 0 1 0 21 8A17 17 0 0 1 8-21Z"
CROSS = "M-7-21H7V-7H21V7H7V21H-7V7H-21V-7H-7Z"
BOLT = "M7-25L-17 5H-3L-7 25L17-6H3Z"

PAINTS = {
    "red": Paint("#e02f3c", "#9c1526", "#ffd9d6", HEART),
    "green": Paint("#12994f", "#086334", "#cdf1d7", TRIANGLE),
    "yellow": Paint("#ffc21f", "#b97d00", "#fff0bd", RING, INK),
    "blue": Paint("#2273e6", "#12459b", "#d3e5ff", DIAMOND),
    "orange": Paint("#ff8a24", "#b35200", "#ffe2c4", BOX, INK),
    "purple": Paint("#8a48dd", "#562497", "#e8d9ff", CRESCENT),
    "teal": Paint("#1cc2bb", "#087a77", "#c9f4f1", CROSS, INK),
    "pink": Paint("#f777b8", "#b02f73", "#ffdcee", BOLT, INK),
}


def mark(colour: str, fill: str) -> str:
    return tag("path", d=PAINTS[colour].mark, fill=fill)


def coin(colour: str) -> str:
    """A coin one square wide. Of its dark edge and white rim, one stands out on any ground."""
    paint = PAINTS[colour]
    return "".join(
        [
            tag("circle", cy=5, r=46, fill=paint.dark, stroke=EDGE, stroke_width=5),
            tag("circle", cy=-4, r=46, fill="#fff", stroke=EDGE, stroke_width=5),
            tag(
                "g",
                tag("circle", r=37.5, fill=paint.main),
                stroke("M-29-12A31 31 0 0 1-7-30.5", "#fff", 4, opacity=0.45),
                at(0, 0, mark(colour, paint.mark_colour), scale=0.9),
                transform="translate(0 -4)",
            ),
        ]
    )


def pile_badge(count: int) -> str:
    disc = tag("circle", cx=34, cy=-36, r=25, fill=INK, stroke="#fff", stroke_width=5)
    return disc + label(count, 34, -36, 36, fill="#fff")

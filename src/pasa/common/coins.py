"""The playing pieces. Each colour has its own mark, for those who cannot tell the colours apart."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from pasa.common.svg import INK, at, label, stroke, tag

Figure: TypeAlias = Literal["coin", "horse"]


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

HORSE = (
    "M-31 44V35C-29 23-15 15-13 2Q-20 8-28 9Q-33 16-40 12Q-47 8-44 0Q-34-14-27-26Q-23-31-18-33"
    "L-17-45L-7-37L-1-45L4-36C32-36 47-8 39 35V44Z"
)
MANE = "M-3-35L4-36C32-36 47-8 39 35H30L33 22L27 22L31 8L24 9L26-6L19-4L19-19L12-15L8-28L2-24Z"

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


def horse_head(colour: str) -> str:
    """A horse's head, facing left, with its colour's mark on the neck."""
    paint = PAINTS[colour]
    return "".join(
        [
            tag("path", d=HORSE, fill=paint.main),
            tag("path", d=MANE, fill=paint.dark),
            tag("path", d="M-31 35H39V44H-31Z", fill=paint.dark),
            tag("circle", cx=-17, cy=-17, r=5, fill="#fff"),
            tag("circle", cx=-18, cy=-16.5, r=3.2, fill=INK),
            tag("circle", cx=-38, cy=2, r=2.2, fill=INK),
            at(
                4,
                15,
                tag("path", d=paint.mark, fill=paint.mark_colour, class_="marking"),
                scale=0.72,
            ),
        ]
    )


def horse(colour: str) -> str:
    """A horse one square wide, with a coin's dark edge and white rim."""
    return stroke(HORSE, EDGE, 17) + stroke(HORSE, "#fff", 8) + horse_head(colour)


FIGURES: Mapping[Figure, Callable[[str], str]] = {"coin": coin, "horse": horse}


def pile_badge(count: int) -> str:
    disc = tag("circle", cx=34, cy=-36, r=25, fill=INK, stroke="#fff", stroke_width=5)
    return disc + label(count, 34, -36, 36, fill="#fff")

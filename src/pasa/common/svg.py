"""Writing SVG. Colours are attributes, so a picture stands alone and a page's CSS can theme it."""

import math
from collections.abc import Iterable
from html import escape
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]

SQUARE = 100  # the side of one board square, in the picture's units

INK = "#2a1b3d"
PAPER = "#fffaf0"
GOLD = "#f6c453"
GRID = "#d9d4e0"  # the lines behind a chart
FONT = "ui-rounded, system-ui, sans-serif"


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """An element. `stroke_width` becomes `stroke-width`, and `class_` becomes `class`."""
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}="
        f'"{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def at(x: float, y: float, *children: str, turn: float = 0, scale: float = 1) -> str:
    """`children`, drawn around the origin, moved to a point."""
    transform = f"translate({number(x)} {number(y)})"
    if turn:
        transform += f" rotate({number(turn)})"
    if scale != 1:
        transform += f" scale({number(scale)})"
    return tag("g", *children, transform=transform)


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def stroke(d: str, colour: str, width: float, **attributes: str | float) -> str:
    return tag(
        "path",
        d=d,
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_linecap="round",
        stroke_linejoin="round",
        **attributes,
    )


def label(text: object, x: float, y: float, size: float, **attributes: str | float) -> str:
    """Bold text, centred on a point."""
    return tag(
        "text",
        escape(str(text)),
        x=x,
        y=y + size * 0.35,
        font_size=size,
        font_family=FONT,
        font_weight=800,
        text_anchor="middle",
        **attributes,
    )


def star(radius: float, **attributes: str | float) -> str:
    reaches = [radius, radius * 0.47] * 5
    corners = [
        (reach * math.sin(index * math.pi / 5), -reach * math.cos(index * math.pi / 5))
        for index, reach in enumerate(reaches)
    ]
    return tag("path", d=polyline(corners) + "Z", stroke_linejoin="round", **attributes)


def frame(width: float, height: float, margin: float) -> str:
    """The wooden rim around a board whose corner is the origin."""

    def panel(reach: float, **paint: str | float) -> str:
        size = {"width": width + 2 * reach, "height": height + 2 * reach}
        return tag("rect", x=-reach, y=-reach, rx=reach + margin / 2, **size, **paint)

    return panel(margin, fill="#6b3a1e", class_="rim") + panel(
        margin * 0.4, fill="#4a2410", stroke=GOLD, stroke_width=margin * 0.2, class_="inlay"
    )

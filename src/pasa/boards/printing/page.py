"""A sheet of paper, in millimetres from its top left corner."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple, TypeAlias

from pasa.common.svg import INK, number, tag

Paper: TypeAlias = Literal["a4", "letter"]

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 13  # some home printers cannot reach the last half inch
FAINT = "#5f566b"

OWN_FONTS = ("Noto Sans", "Noto Sans Devanagari")
# An SVG is shown in the first of these that its reader has.
SVG_FONTS = (
    *("Noto Sans", "Segoe UI", "Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans"),
    *("Noto Sans Devanagari", "Nirmala UI", "Kohinoor Devanagari", "sans-serif"),
)

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Line(NamedTuple):
    """One line of text, whose baseline is at `y`, with `room` to its right."""

    text: str
    x: float
    y: float
    size: float
    room: float
    bold: bool = False
    centred: bool = False
    colour: str = INK


@dataclass
class Page:
    """Words are kept apart from the art, so that a typesetter can shape them in any script."""

    width: float
    height: float
    art: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    def svg(self, *, words: bool = True) -> str:
        width, height = number(self.width), number(self.height)
        text = tag("g", *map(_text, self.lines), font_family=", ".join(SVG_FONTS))
        return tag(
            "svg",
            tag("rect", width=width, height=height, fill="#fff"),
            *self.art,
            text if words else "",
            xmlns="http://www.w3.org/2000/svg",
            width=f"{width}mm",
            height=f"{height}mm",
            viewBox=f"0 0 {width} {height}",
        )


def printable(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def _text(line: Line) -> str:
    return tag(
        "text",
        escape(line.text),
        x=line.x + line.room / 2 if line.centred else line.x,
        y=line.y,
        font_size=line.size,
        font_weight=700 if line.bold else 400,
        text_anchor="middle" if line.centred else "start",
        fill=line.colour,
    )


def placed(x: float, y: float, scale: float, *art: str) -> str:
    """Like `svg.at`, whose scale is too coarse for a board that must meet the margins."""
    return tag("g", *art, transform=f"translate({x:.3f} {y:.3f}) scale({scale:.6f})")


class Flow:
    """Upright pages, filled from the top down."""

    def __init__(self, paper: Paper) -> None:
        self._size = PAPERS[paper]
        self.width = self._size[0] - 2 * MARGIN
        self.pages: list[Page] = []
        self.turn_page()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def turn_page(self) -> None:
        self.pages.append(Page(*self._size))
        self._top: float = MARGIN

    @property
    def left(self) -> float:
        return self.page.height - MARGIN - self._top

    def take(self, height: float, gap: float = 0) -> float:
        """The top of a band across `page`, which is a new one if need be."""
        if height > self.left:
            self.turn_page()
        top = self._top
        self._top += height + gap
        return top

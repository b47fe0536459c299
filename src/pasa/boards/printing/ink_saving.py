"""The ink-saving look: the same art as black outlines on white, by the classes of its parts."""

from typing import Literal, TypeAlias
from xml.etree import ElementTree

from pasa.common.svg import INK

Ink: TypeAlias = Literal["colour", "saving"]

BLACK, GREY, TINT, WHITE = "#000", "#8c8c8c", "#ececec", "#fff"

_UNSEEN = {"fill": "none", "stroke": "none"}
_GRID = {"fill": WHITE, "stroke": GREY, "stroke-width": "1.5"}
_LOOKS = {
    "cast": _UNSEEN,
    "inlay": _UNSEEN,
    "tile": _GRID,
    "square": _GRID | {"stroke-width": "2.5"},
    "porch": _GRID,
    "goal": _GRID | {"fill": TINT},
    "lane": {"fill": TINT},
    "wood": {"stroke": WHITE},
    "marking": {"fill": BLACK, "stroke": "none"},
    "scales": {"fill": GREY, "stroke": "none"},
    "number": {"stroke": WHITE, "stroke-width": "11"},
}


def inked(art: str, ink: Ink) -> str:
    if ink == "colour":
        return art
    group = ElementTree.fromstring(f"<g>{art}</g>")
    for element in group.iter():
        paint = element.attrib
        paint.pop("opacity", None)
        paint.pop("fill-opacity", None)
        if "stroke" in paint:
            paint["stroke"] = BLACK
        if element.tag == "text" or paint.get("fill") == INK:
            paint["fill"] = BLACK
        elif paint.get("fill", "none") != "none":
            paint |= {"fill": WHITE, "stroke": BLACK, "stroke-width": "3"}
        for name in paint.get("class", "").split():
            paint |= _LOOKS.get(name, {})
    return ElementTree.tostring(group, encoding="unicode")

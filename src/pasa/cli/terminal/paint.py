"""What both coloured boards are painted with. Ink and ground are both set, to suit any theme."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from pasa.snakes.diagram import letter

INK = "#1c1c1c"
FAINT_INK = "#585858"
PAPERS = ("#ffffff", "#e4e4e4")
WHITE = "#ffffff"


class Paint(NamedTuple):
    main: str
    dark: str
    light: str
    ink: str


# From the 256 colours that every terminal has. Rounded to those, the page's red turns pink.
PAINTS = {
    "red": Paint("#d70000", "#870000", "#ffd7d7", WHITE),
    "green": Paint("#008700", "#005f00", "#d7ffd7", WHITE),
    "yellow": Paint("#ffd700", "#875f00", "#ffffaf", INK),
    "blue": Paint("#005fd7", "#000087", "#afd7ff", WHITE),
    "orange": Paint("#ff8700", "#af5f00", "#ffd7af", INK),
    "purple": Paint("#8700d7", "#5f0087", "#d7afff", WHITE),
    "teal": Paint("#00d7d7", "#005f5f", "#afffff", INK),
    "pink": Paint("#ff87d7", "#af005f", "#ffd7ff", INK),
}
MARKED = f"bold {WHITE} on {INK}"


def solid(colour: str) -> str:
    return f"bold {PAINTS[colour].ink} on {PAINTS[colour].main}"


def chip(colour: str) -> Text:
    return Text.assemble((f" {letter(colour)} ", solid(colour)))


def crowd(colours: Sequence[str], width: int) -> Text:
    """A letter for each piece, and `+` for those there is no room for."""
    shown = colours if len(colours) <= width else colours[: width - 1]
    letters = Text.assemble(*((letter(colour), solid(colour)) for colour in shown))
    return letters.append("+" * (len(shown) < len(colours)), MARKED)

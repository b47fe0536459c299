"""Breaking text into lines. Widths are generous guesses: an SVG is shown in its reader's fonts."""

import unicodedata
from collections.abc import Iterator

from pasa.boards.printing.page import Line
from pasa.common.svg import INK

LEADING = 1.4
BOLDER = 1.1
VIRAMA = 9  # the combining class of a sign that joins two consonants


def _ems(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MW@%":
        return 1.05
    base = unicodedata.normalize("NFD", letter)[0]
    if base in " .,:;!'|ijlI":
        return 0.3
    if base in "frt()-" or unicodedata.category(letter) == "Mc":
        return 0.42
    if base in "mwæœ":
        return 0.95
    return 0.61 if base.islower() or base.isdigit() else 0.74


def width_of(text: str, size: float, *, bold: bool = False) -> float:
    return sum(map(_ems, text)) * size * (BOLDER if bold else 1)


def _pieces(word: str, ems: float) -> Iterator[str]:
    """A word too long for a line is cut, but never between a letter and its marks."""
    start, used = 0, 0.0
    for index, letter in enumerate(word):
        used += _ems(letter)
        attached = unicodedata.category(letter)[0] in "MC"
        joined = unicodedata.combining(word[index - 1]) == VIRAMA
        if used > ems and index > start and not attached and not joined:
            yield word[start:index]
            start, used = index, _ems(letter)
    yield word[start:]


def wrap(text: str, size: float, room: float, *, bold: bool = False) -> list[str]:
    ems = room / size / (BOLDER if bold else 1)
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", 1) <= ems:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, ems)
    return lines


class Column:
    """Paragraphs, one under another, before it is known where they will stand."""

    def __init__(self, room: float) -> None:
        self.room = room
        self.height = 0.0
        self._lines: list[Line] = []

    def add(self, text: str, size: float, *, bold: bool = False, colour: str = INK) -> "Column":
        for line in wrap(text, size, self.room, bold=bold):
            baseline = self.height + size * 1.05
            self._lines.append(Line(line, 0, baseline, size, self.room, bold, colour=colour))
            self.height += size * LEADING
        return self

    def at(self, x: float, y: float) -> list[Line]:
        return [line._replace(x=x, y=y + line.y) for line in self._lines]

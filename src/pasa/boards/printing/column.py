"""Paragraphs, one under another, before it is known where they will stand."""

from collections.abc import Sequence

from pasa.boards.printing.page import Line
from pasa.boards.printing.typesetting import wrap
from pasa.common.svg import INK

LEADING = 1.4


class Column:
    def __init__(self, room: float) -> None:
        self.room = room
        self.height = 0.0
        self._lines: list[Line] = []

    def add(self, text: str, size: float, *, bold: bool = False, colour: str = INK) -> "Column":
        (lines,) = wrap([text], size, self.room, bold=bold) if text else [[]]
        return self._with(lines, size, bold, colour)

    @classmethod
    def each(
        cls, texts: Sequence[str], size: float, room: float, *, bold: bool = False
    ) -> list["Column"]:
        """One for each text. Typst is asked once, which is far quicker."""
        wrapped = wrap(texts, size, room, bold=bold)
        return [cls(room)._with(lines, size, bold, INK) for lines in wrapped]

    def _with(self, lines: Sequence[str], size: float, bold: bool, colour: str) -> "Column":
        for line in lines:
            baseline = self.height + size * 1.05
            self._lines.append(Line(line, 0, baseline, size, self.room, bold, colour=colour))
            self.height += size * LEADING
        return self

    def at(self, x: float, y: float) -> list[Line]:
        return [line._replace(x=x, y=y + line.y) for line in self._lines]

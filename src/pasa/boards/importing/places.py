"""Where in a file something stands, and what the reader has to say about it."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from pasa.boards.limits import MOST_NOTES
from pasa.common.checks import LONGEST_QUOTE
from pasa.common.text import plain
from pasa.errors import BoardError
from pasa.i18n.phrases import Phrase, counted, say


class Place(NamedTuple):
    line: int
    sheet: str | None = None

    def about(self, remark: Phrase | str) -> Phrase:
        if self.sheet is None:
            return say("line {line}: {remark}", line=self.line, remark=remark)
        sheet = shown(self.sheet)
        return say(
            "sheet {sheet}, line {line}: {remark}", sheet=sheet, line=self.line, remark=remark
        )

    def fault(self, reason: Phrase | str, squares: Iterable[int] = ()) -> BoardError:
        return BoardError(self.about(reason), squares)

    def blamed(self, error: BoardError) -> BoardError:
        return self.fault(error.args[0], error.squares)


class Row(NamedTuple):
    place: Place
    cells: list[str]
    text: str  # as it was typed, or the cells with tabs between them


def row_of(place: Place, cells: Iterable[str]) -> Row:
    listed = list(cells)
    return Row(place, listed, "\t".join(listed).strip())


def shown(text: str) -> str:
    """A piece of the file for a message: short, harmless, and in its own script."""
    line = plain(text[: 4 * LONGEST_QUOTE]).strip(",; ")
    return f'"{line}"' if len(line) <= LONGEST_QUOTE else f'"{line[:LONGEST_QUOTE]}..."'


def other_size(stated: int, asked: int) -> BoardError:
    return BoardError(
        say(
            "this board has {stated} squares, not the {asked} asked for", stated=stated, asked=asked
        )
    )


class Notes:
    """Remarks on a file. Of those on one `topic`, the first speaks for all."""

    def __init__(self) -> None:
        self._notes: dict[Hashable, Phrase] = {}

    def add(self, note: Phrase, topic: Hashable = None) -> None:
        self._notes.setdefault(len(self._notes) if topic is None else topic, note)

    def skipped(self, place: Place, text: str) -> None:
        if any(map(str.isdigit, text)):
            self.add(place.about(say("skipped {words}", words=shown(text))), (place, text))

    def skipped_numbering(self, place: Place) -> None:
        note = say("skipped the row numbers, here and below")
        self.add(place.about(note), ("numbering", place.sheet))

    def skipped_column(self, place: Place, name: str) -> None:
        if not name:
            return self.skipped_numbering(place)
        note = say("skipped the column {name}, which holds numbers", name=shown(name))
        return self.add(place.about(note), ("column", place.sheet, name))

    def listed(self) -> list[Phrase]:
        notes = list(self._notes.values())
        if more := len(notes[MOST_NOTES:]):
            rest = counted("and {count} more note", "and {count} more notes", more)
            return [*notes[:MOST_NOTES], rest]
        return notes

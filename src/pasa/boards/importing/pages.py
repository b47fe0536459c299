"""A sheet or a text from top to bottom: its titles, headings, tables and typed lines."""

import re
from collections.abc import Mapping, Sequence

from pasa.boards.importing.columns import fits, read_row
from pasa.boards.importing.draft import Draft, unclear
from pasa.boards.importing.headers import Header, header_of, named, names_distances
from pasa.boards.importing.lines import LineReader
from pasa.boards.importing.measures import measure_named
from pasa.boards.importing.numerals import ERROR_CODE, has_digit, is_numeric, number_in
from pasa.boards.importing.places import Row, row_of
from pasa.boards.importing.question_sheets import QuestionColumns, question_columns
from pasa.boards.importing.reshaping import (
    split_at_spaces,
    upright,
    without_hyphen_bullets,
    without_row_numbers,
)
from pasa.boards.importing.sentences import NUMBER, kind_named
from pasa.boards.importing.vocabulary import (
    GAME_NAME,
    KINDS,
    TOTALS,
    Kind,
    Role,
    is_known,
    spelled,
    words_in,
)
from pasa.i18n.phrases import say

_MOST_TITLES = 20
_TITLE_KEYS = ("title", "name", "board name")
_COMMENT = re.compile(rf"""["']?(?!{ERROR_CODE})(#(?!\d+\W+\w+\W+\d)|//|%)""")


def read_page(draft: Draft, rows: Sequence[Row], heading: str = "") -> None:
    """`heading` holds for all the rows until another, as a sheet's name does."""
    page = _Page(draft, heading)
    filled = [row for row in rows if any(row.cells)]
    shaped = without_row_numbers(list(upright(without_hyphen_bullets(filled))), draft.notes)
    table = next(
        (at for at, row in enumerate(shaped[:_MOST_TITLES]) if header_of(row.cells, {})), 0
    )
    for at, row in enumerate(shaped):
        if at < table and _is_a_title_with_numbers(row):
            draft.notes.skipped(row.place, row.text)
        else:
            page.read(row)


def _is_a_title_with_numbers(row: Row) -> bool:
    """Above a header, a year or "Room, 12, 3" is no jump."""
    label, *rest = (cell for cell in row.cells if cell)
    if not rest:
        return is_numeric(label)
    strange = not all(map(is_known, words_in(spelled(label)))) and not kind_named(spelled(label))
    return strange and len(rest) > 1 and all(map(is_numeric, rest)) and not has_digit(label)


def read_sheets(draft: Draft, sheets: Mapping[str, Sequence[Row]]) -> None:
    """Where some sheets say that they hold the board, the others are taken for other matter."""
    headings = {name: GAME_NAME.sub("", spelled(name)) for name in sheets}
    tables = {
        name for name, rows in sheets.items() if any(header_of(row.cells, {}) for row in rows)
    }
    for name, rows in sheets.items():
        is_ours = name in tables or kind_named(headings[name]) or any(map(_names_a_part, rows))
        if is_ours or not tables:
            read_page(draft, rows, headings[name])
        elif numbered := [row for row in rows if has_digit(row.text)]:
            note = say("skipped this sheet, which names no snakes or ladders")
            draft.notes.add(numbered[0].place.about(note))


def _names_a_part(row: Row) -> bool:
    text = spelled(row.text)
    return bool(
        question_columns(row.cells)
        or any(word in KINDS for word in words_in(text))
        or re.search(r"\b(size|squares|columns|title)\b|\d ?[x\u00d7] ?\d", text)
    )


class _Page:
    def __init__(self, draft: Draft, heading: str) -> None:
        self._draft = draft
        self._lines = LineReader(draft, spelled(heading))
        self._header: Header | None = None
        self._spaced = False
        self._questions: QuestionColumns | None = None
        self._above: dict[int, Kind] = {}
        self._other_header: Row | None = None

    def read(self, row: Row) -> None:
        filled = [cell for cell in row.cells if cell]
        self._refuse_another_table(row, filled)
        if self._is_setting(row, filled) or self._is_header(row, filled):
            return
        if self._questions and (entry := self._questions.read(row, self._draft.notes)):
            self._draft.questions.append(entry)
            return
        words = words_in(spelled(filled[0]))
        if words and words[0] in TOTALS and "squares" not in words:
            self._draft.notes.skipped(row.place, row.text)
        elif _COMMENT.match(row.text) or not (self._is_in_table(row) or self._is_in_lists(row)):
            self._lines.read(row)

    def _refuse_another_table(self, row: Row, filled: list[str]) -> None:
        """Below the jumps, the numbers under "players, dice" are none."""
        header, self._other_header = self._other_header, None
        if header and all(map(is_numeric, filled)):
            raise unclear(header.place, header.text)
        words = words_in(spelled(row.text))
        strange = not (has_digit(row.text) or any(map(is_known, words)) or _COMMENT.match(row.text))
        if self._header and self._draft.entries and len(filled) > 1 and words and strange:
            self._other_header = row

    def _is_setting(self, row: Row, filled: list[str]) -> bool:
        if len(filled) != 2:
            return False
        key = spelled(filled[0]).strip(":= ")
        if key in _TITLE_KEYS and not self._draft.entries and not self._header:
            self._draft.name(filled[1])
            return True
        if (measure := measure_named(key)) and is_numeric(filled[1]):
            self._draft.measure(row.place, measure, number_in(row.place, filled[1]))
            return True
        return False

    def _is_header(self, row: Row, filled: list[str]) -> bool:
        if any(map(is_numeric, filled)):
            return False
        if questions := question_columns(row.cells):
            self._questions, self._header = questions, None
            return True
        ends = " ".join(re.sub(r"\([^()]*\)", "", cell) for cell in filled if named(cell).role)
        numbers = NUMBER.findall(ends)
        if numbers[::2] != numbers[1::2]:  # "start 1, end 1" is a header, and "from 4, to 14" not
            return False
        cells = row.cells if len(filled) > 1 else split_at_spaces(row)
        header = header_of(cells, self._above)
        if header and len(filled) == 1:
            header = header if _is_plainly_a_header(header, row) else None
        if header:
            self._header, self._spaced, self._questions = header, len(filled) == 1, None
            self._above = {}
            self._lines.begin_table(cells[0] if named(cells[0]).role is None else "")
            self._draft.says_it_is_a_board |= self._draft.is_measured
            self._draft.notes.skipped(row.place, row.text)
            return True
        if names_distances(filled) and not has_digit(row.text):
            raise unclear(row.place, row.text)
        names = {column: named(cell) for column, cell in enumerate(row.cells) if cell}
        kinds = {column: name.kind for column, name in names.items() if name.kind and name.exact}
        if len(set(kinds.values())) > 1 and not has_digit(row.text):
            self._above, self._header = kinds, None
            self._lines.heading = ""
            return True
        return False

    def _is_in_table(self, row: Row) -> bool:
        header = self._header
        if header is None:
            return False
        cells = row
        if self._spaced:
            cells = row._replace(cells=split_at_spaces(row))
            if len(cells.cells) != len(header.names):
                cells = row._replace(cells=[])
        if fits(header, cells):
            read_row(self._draft, header, cells, kind_named(self._lines.heading))
            self._lines.heading_is_used = True
            return True
        backwards = any(block.roles[0] in (Role.TO, Role.TAIL) for block in header.blocks)
        if backwards and not words_in(row.text) and len(NUMBER.findall(row.text)) > 1:
            raise unclear(row.place, row.text)
        if not has_digit(row.text) and kind_named(spelled(row.text)) is Kind.PENALTY:
            self._header = None
        return False

    def _is_in_lists(self, row: Row) -> bool:
        """Under "Ladders" and "Snakes" side by side, with no names for the columns."""
        if not self._above or not has_digit(row.text):
            return False
        starts = list(self._above)
        if len(row.cells) > starts[-1] + 1 and starts[1] == starts[0] + 1:
            raise unclear(row.place, row.text)
        if any(map(has_digit, row.cells[: starts[0]])):
            self._draft.notes.skipped_numbering(row.place)
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            self._lines.heading = self._above[start].name.lower()
            self._lines.read(row_of(row.place, row.cells[start:end]))
        return True


def _is_plainly_a_header(header: Header, row: Row) -> bool:
    """Words in a single cell may be a title, as "From the start to the end" is."""
    in_blocks = 2 * len(header.blocks) + len(header.types)
    roles = sum(named(name).role is not None for name in header.names)
    return roles == in_blocks >= len(header.names) - 1 and not has_digit(row.text)

"""Text as rows of cells, and cells that a spreadsheet must not take for formulas."""

import csv
import re

from pasa.boards.importing.places import Place, Row
from pasa.boards.limits import MOST_CELLS
from pasa.errors import BoardError
from pasa.i18n.phrases import say

_DELIMITERS = "\t;|,"  # of two that are about as frequent, the earlier is meant
_ABOUT_AS_FREQUENT = 0.8
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.I | re.M)
_QUOTED = re.compile(r'"[^"]*"')
_FORMULA_STARTS = tuple("=+-@'\uff1d\uff0b\uff0d\uff20")


def as_text_cell(text: str) -> str:
    return "'" + text if text.startswith(_FORMULA_STARTS) else text


def _from_text_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def too_many_cells() -> BoardError:
    return BoardError(say("a file may hold at most {most} cells", most=MOST_CELLS))


def rows_in(text: str) -> list[Row]:
    declared = _DECLARED.match(text)
    usable = declared and declared[1] not in '" '
    delimiter = declared[1] if declared and usable else _delimiter(text)
    if text.count(delimiter) > MOST_CELLS:
        raise too_many_cells()
    lines = text.split("\n")
    rows, at = [], 1 if declared else 0
    while at < len(lines):
        cells, taken = _record(lines, at, delimiter)
        cells = [_from_text_cell(cell.strip()) for cell in cells]
        typed = " ".join(lines[at : at + taken])
        if any(cells):
            rows.append(Row(Place(at + 1), cells, typed.strip()))
        at += taken
    return rows


def _delimiter(text: str) -> str:
    lines = _QUOTED.sub("x", text).split("\n")
    counts = {mark: sum(mark in line.lstrip() for line in lines) for mark in _DELIMITERS}
    enough = max(counts.values()) * _ABOUT_AS_FREQUENT
    return next(mark for mark in _DELIMITERS if counts[mark] >= enough)


def _record(lines: list[str], first: int, delimiter: str) -> tuple[list[str], int]:
    """The cells, and how many lines they take. A stray quote must not swallow the lines below."""
    line = lines[first]
    if '"' not in line:
        return line.split(delimiter), 1
    following = (each + "\n" for each in lines[first : first + 20])
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return [_unquoted(cell.strip()) for cell in line.split(delimiter)], 1


def _unquoted(cell: str) -> str:
    return cell[1:-1] if _QUOTED.fullmatch(cell) else cell

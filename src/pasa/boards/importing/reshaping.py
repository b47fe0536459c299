"""Rows put into the usual shape, one jump to a row, before they are read."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from pasa.boards.importing.headers import header_of, named
from pasa.boards.importing.numerals import folded, is_numeric, whole
from pasa.boards.importing.places import Notes, Row, row_of
from pasa.boards.importing.sentences import NUMBER
from pasa.boards.importing.vocabulary import KINDS, Role

_FEWEST_NUMBERED = 3
_KEYED = re.compile(r"[-* ]{0,9}([A-Za-z_ ]{1,20}) ?[:=] {0,9}(\w{1,9}),?")


def split_at_spaces(row: Row) -> list[str]:
    """The cells of a table that is laid out with spaces or arrows."""
    text = folded(row.text)
    by_gaps = re.split(r"  |\t", text)
    if len(by_gaps) > 1 and not any(map(str.isdigit, text)) and header_of(by_gaps, {}):
        return by_gaps
    return [cell for cell in re.split(r"[\s:=>→/]+|(?<=\S)-|-(?!\d)", text) if cell]


def without_hyphen_bullets(rows: Sequence[Row]) -> Sequence[Row]:
    """A hyphen against the first number of every line is a bullet, and no minus."""
    starts = [start[1] for row in rows if (start := re.match(r"(-?)\d", row.text))]
    if len(starts) < 2 or not all(starts):
        return rows
    return [
        Row(row.place, [row.cells[0].lstrip("-"), *row.cells[1:]], row.text.lstrip("-"))
        if re.match(r"-\d+ ?(?:to|->|→) ?\d", row.text)
        else row
        for row in rows
    ]


def upright(rows: Sequence[Row]) -> Iterator[Row]:
    """Turns tables whose header runs down the side, and records written a field to a line."""
    for sideways, group in groupby(rows, lambda row: bool(_sideways(row))):
        run = list(group)
        yield from _turned(run) if sideways and len(run) > 1 else run


def _sideways(row: Row) -> list[str]:
    if row.text[:1].isdigit():
        return []
    keyed = _KEYED.fullmatch(row.text)
    cells = list(keyed.groups()) if keyed else row.cells
    if len(cells) == 1 or ":" in cells[0].rstrip(":"):
        label, _, values = row.text.partition(":" if ":" in row.text else " ")
        cells = [label, *values.replace(",", " ").split()]
    name = named(cells[0])
    values_given = [cell for cell in cells[1:] if cell]
    if name.role is Role.TYPE:
        fitting = all(folded(cell) in KINDS for cell in values_given)
    else:
        fitting = name.role is not None and all(map(is_numeric, values_given))
    return cells if fitting and name.exact and values_given else []


def _turned(run: list[Row]) -> list[Row]:
    records: list[dict[str, Row]] = [{}]
    for row in run:
        label = folded(_sideways(row)[0])
        if label in records[-1]:
            records.append({})
        records[-1][label] = row
    if not all(header_of(list(record), {}) for record in records):
        return run
    turned = []
    for record in records:
        place = next(iter(record.values())).place
        columns = zip_longest(*map(_sideways, record.values()), fillvalue="")
        turned += [row_of(place, cells) for cells in columns if any(cells)]
    return turned


def without_row_numbers(rows: Sequence[Row], notes: Notes) -> list[Row]:
    """A column that counts the rows, and that no header names, is no part of the jumps."""

    def cells_of(row: Row) -> list[str]:
        return row.cells if len(row.cells) > 1 else row.text.split()

    def counts(row: Row) -> bool:
        cells = cells_of(row)
        return whole(cells[0]) is not None and 3 in (
            sum(map(is_numeric, cells)),
            len(NUMBER.findall(row.text)),
        )

    counting = [row for row in rows if counts(row)]
    numbers = [whole(cells_of(row)[0]) for row in counting]
    in_order = any(numbers == list(range(first, first + len(numbers))) for first in (0, 1))
    if len(numbers) < _FEWEST_NUMBERED or not in_order:
        return list(rows)
    if any(len(cells_of(row)) > 2 and header_of(cells_of(row), {}) for row in rows):
        return list(rows)
    notes.skipped_numbering(counting[0].place)
    return [
        row_of(row.place, cells_of(row)[1:]) if counts(row) else row
        for row in rows
        if row.cells != ["", "0", "1"]  # what pandas writes over columns that have no names
    ]

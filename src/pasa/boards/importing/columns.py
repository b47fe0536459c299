"""Jumps and penalties in the rows below a header."""

from pasa.boards.importing.draft import Draft, half_a_jump, unclear
from pasa.boards.importing.headers import Block, Header
from pasa.boards.importing.numerals import folded, has_digit, is_numeric, number_in, whole
from pasa.boards.importing.places import Row
from pasa.boards.importing.sentences import kind_named, turns_in
from pasa.boards.importing.vocabulary import DIRECTIONS, KINDS, Kind, Role, leads, spelled
from pasa.boards.importing.workbooks import Unreadable, check_readable
from pasa.i18n.phrases import say

_NOTHING = frozenset(("", "-", "--", "n/a", "na", "nan", "none", "null", "x", "#n/a"))


def _cell(row: Row, column: int) -> str:
    cell = row.cells[column] if column < len(row.cells) else ""
    return "" if folded(cell) in _NOTHING else cell


def fits(header: Header, row: Row) -> bool:
    """Whether the row belongs to the table, and is no heading or remark."""
    cells = [_cell(row, column) for block in header.blocks for column in block.columns]
    return any(
        whole(cell) is not None or is_numeric(cell) or isinstance(cell, Unreadable)
        for cell in cells
    )


def read_row(draft: Draft, header: Header, row: Row, heading: Kind | None) -> None:
    used = {column for block in header.blocks for column in block.columns}
    if any(map(is_numeric, row.cells[len(header.names) :])):
        raise unclear(row.place, row.text)
    blocks = header.blocks
    if blocks[0].optional and not any(_cell(row, block.columns[1]) for block in blocks):
        if header.types and _label(header, blocks[0], row):
            blocks = [blocks[0]._replace(optional=False)]
        else:
            note = say("squares that lead nowhere were skipped, here and below")
            draft.notes.add(row.place.about(note), "plain squares")
    for block in blocks:
        label = _label(header, block, row)
        kind = DIRECTIONS.get(label) or kind_named(label)
        if block.optional and not _cell(row, block.columns[1]):
            continue
        kind = block.kind or kind or (heading if len(header.blocks) == 1 else None)
        if kind is Kind.PENALTY and Role.TO in block.roles and header.turns is not None:
            start = block.columns[block.roles[0] is Role.TO]
            block = Block((start, header.turns), (Role.FROM, Role.TURNS), kind)
            used.add(header.turns)
        _read_block(draft, block, row, kind, label)
    for column, cell in enumerate(row.cells):
        if column not in used and has_digit(cell):
            name = header.names[column] if column < len(header.names) else "?"
            draft.notes.skipped_column(row.place, name)


def _label(header: Header, block: Block, row: Row) -> str:
    """What the row calls its jump."""
    if header.types:
        nth = header.blocks.index(block) if 1 < len(header.types) == len(header.blocks) else 0
        return spelled(_cell(row, header.types[nth]))
    cells = map(spelled, row.cells if len(header.blocks) == 1 else ())
    return next((cell for cell in cells if cell.rstrip(" 0123456789") in KINDS), "") or next(
        (cell for cell in map(spelled, row.cells) if turns_in(cell) and not _both(block, row)), ""
    )


def _both(block: Block, row: Row) -> bool:
    return all(_cell(row, column) for column in block.columns)


def _read_block(draft: Draft, block: Block, row: Row, kind: Kind | None, label: str) -> None:
    cells = [_cell(row, column) for column in block.columns]
    check_readable(row.place, *cells)
    if not any(cells):
        return
    first, second = block.roles
    if first in (Role.TO, Role.TURNS):
        cells.reverse()
    elif first is not Role.FROM and kind is not Kind.PENALTY:
        forward = leads(first, kind)
        if forward is None and first is Role.TOP:
            raise unclear(row.place, row.text)
        if forward is False:
            cells.reverse()
    start, end = cells
    if kind is Kind.PENALTY:
        turns = turns_in(spelled(end) or label) or (number_in(row.place, end) if end else 1)
        if start and not (block.optional and turns == 0):
            draft.add(row.place, kind, number_in(row.place, start), turns)
        elif not start:
            raise unclear(row.place, row.text)
    elif not (start and end):
        raise half_a_jump(row.place, row.text)
    elif cost := turns_in(spelled(end)):
        draft.add(row.place, Kind.PENALTY, number_in(row.place, start), cost)
    else:
        squares = [number_in(row.place, cell) for cell in cells]
        # Beside a column of types, "head" and "tail" mean a ladder's ends either way round.
        if kind is Kind.LADDER and not block.kind and {first, second} == {Role.HEAD, Role.TAIL}:
            squares.sort()
        draft.add(row.place, kind, *squares)

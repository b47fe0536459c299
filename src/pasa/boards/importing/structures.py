"""A board in nested data: pairs, maps, records or columns, under whatever names."""

from itertools import zip_longest

from pasa.boards.design import BOARD_FORMAT, read_design
from pasa.boards.importing.columns import read_row
from pasa.boards.importing.delimited import too_many_cells
from pasa.boards.importing.draft import Draft, half_a_jump, unclear
from pasa.boards.importing.headers import header_of, named
from pasa.boards.importing.lines import LineReader
from pasa.boards.importing.literals import Node, pieces_of
from pasa.boards.importing.measures import measure_named, take_measures
from pasa.boards.importing.numerals import is_numeric, number_in
from pasa.boards.importing.pages import read_page
from pasa.boards.importing.places import Place, Row, row_of
from pasa.boards.importing.question_sheets import question_columns
from pasa.boards.importing.sentences import kind_named
from pasa.boards.importing.vocabulary import GAME_NAME, JUMPS, Kind, Role, spelled, words_in
from pasa.boards.limits import MOST_CELLS
from pasa.snakes.board import CLASSIC

_NULLS = ("null", "None", "undefined")


def read_code(draft: Draft, text: str) -> None:
    lines = LineReader(draft, in_code=True)
    literals = []
    for piece in pieces_of(text, draft.notes):
        if isinstance(piece, Row):
            lines.read(piece)
        elif piece.key is None and (kind := kind_named(lines.heading)):
            literals.append(piece._replace(key=kind.name))
        else:
            literals.append(piece)
    _read_members(draft, literals, None)


def _is_about_the_board(key: str) -> bool:
    name = spelled(key)
    words = set(words_in(name))
    return bool(
        kind_named(name) or GAME_NAME.search(name) or words & (JUMPS | {"board", "questions"})
    )


def _is_a_column(node: Node) -> bool:
    """As `ladder_starts = [4, 9]` is."""
    name = named(node.key or "")
    return (
        name.role is not None and name.kind is not Kind.PENALTY and name.exact and _is_a_row(node)
    )


def _read_members(draft: Draft, members: list[Node], kind: Kind | None) -> None:
    """Members with other names are read only where none has a name that belongs to a board."""
    columns = [each for each in members if _is_a_column(each)]
    if columns and _read_record(draft, columns[0].place, columns, kind):
        members = [each for each in members if not _is_a_column(each)]
    nested = [each.key for each in members if each.key and isinstance(each.value, list)]
    some_are_named = any(map(_is_about_the_board, nested))
    for member in members:
        place, key, value = member
        if value in _NULLS:
            if key and is_numeric(key):
                raise half_a_jump(place, f"{key}: {value}")
            continue
        if key is None:
            _read(draft, member, kind)
        elif is_numeric(key):
            _read_mapped(draft, member, kind)
        elif isinstance(value, str):
            _read_setting(draft, place, key, value)
        elif measure_named(spelled(key)) == "size" and len(value) == 2 and _are_plain(value):
            if any(each.key for each in value):
                _read_members(draft, value, kind)
            else:
                take_measures(draft, place, " x ".join(_texts(value)))
        elif _is_a_column(member) and named(key).role is not Role.TYPE and named(key).kind:
            raise half_a_jump(place, f"{key}: {_flat(member)}")
        elif _is_about_the_board(key):
            draft.says_it_is_a_board |= not value
            _read(draft, member, kind_named(GAME_NAME.sub("", spelled(key))) or kind)
        elif some_are_named or (_are_plain(value) and not any(each.key for each in value)):
            draft.notes.skipped(place, f"{key}: {_flat(member)}")
        else:
            _read(draft, member, kind)


def _read_setting(draft: Draft, place: Place, key: str, value: str) -> None:
    name = spelled(key)
    if name in ("title", "name"):
        draft.name(value)
    elif (measure := measure_named(name)) and is_numeric(value):
        draft.measure(place, measure, number_in(place, value))
    elif name == "format" and value.isdecimal():
        if (version := number_in(place, value)) != BOARD_FORMAT:
            read_design({"format": version, "size": CLASSIC.size, "jumps": []})
    elif named(key).role and named(key).exact and is_numeric(value):
        raise half_a_jump(place, f"{key}: {value}")
    elif measure or _is_about_the_board(key):
        read_page(draft, [row_of(place, [f"{key}: {value}"])])
    else:
        draft.notes.skipped(place, f"{key}: {value}")


def _read_mapped(draft: Draft, member: Node, kind: Kind | None) -> None:
    """`4: 14`, or `4: {"to": 14}`, or a record under its row number."""
    place, key, value = member
    if isinstance(value, str):
        draft.add(place, kind, number_in(place, str(key)), number_in(place, value))
    elif not _read_record(draft, place, value, kind):
        if not _read_record(draft, place, [Node(place, "from", str(key)), *value], kind):
            raise unclear(place, f"{key}: {_flat(member)}")
    else:
        draft.notes.skipped_numbering(place)


def _read(draft: Draft, node: Node, kind: Kind | None) -> None:
    place, _, items = node
    heading = kind.name if kind else ""
    if isinstance(items, str):
        read_page(draft, [row_of(place, [items])], heading)
    elif any(item.key is not None for item in items):
        if not _read_record(draft, place, items, kind):
            _read_members(draft, items, kind)
    elif _are_plain(items):
        if kind is Kind.PENALTY and len(items) == 2 and not node.key:
            draft.add(place, kind, *(number_in(place, text) for text in _texts(items)))
        elif any(map(is_numeric, _texts(items))):
            read_page(draft, [Row(place, _texts(items), ", ".join(_texts(items)))], heading)
        else:
            read_page(draft, [row_of(item.place, _texts([item])) for item in items], heading)
    elif all(map(_is_a_row, items)) and kind is not Kind.PENALTY:
        read_page(draft, [_row(item) for item in items], heading)
    else:
        for item in items:
            _read(draft, item, kind)


def _read_record(draft: Draft, place: Place, fields: list[Node], kind: Kind | None) -> bool:
    """Fields named as a table's columns are: each holds one value, or a whole column."""
    names = [field.key or "" for field in fields]
    if _are_plain(fields):
        rows = [_texts(fields)]
        if (questions := question_columns(names)) is not None:
            entry = questions.read(row_of(place, rows[0]), draft.notes)
            draft.questions += [entry] if entry else []
            return entry is not None
    header = header_of(names, {})
    if header is None:
        return False
    ends = [fields[column].value for block in header.blocks for column in block.columns]
    if all(isinstance(end, str) for end in ends):
        rows = [[_flat(field) for field in fields]]
    elif all(isinstance(end, list) and _are_plain(end) for end in ends):
        columns = [_texts(f.value) if isinstance(f.value, list) else [f.value] for f in fields]
        if len(fields) * max(map(len, columns)) > MOST_CELLS:
            raise too_many_cells()
        rows = [list(cells) for cells in zip_longest(*columns, fillvalue="")]
    else:
        return False
    for cells in rows:
        read_row(draft, header, Row(place, cells, ", ".join(cells)), kind)
    return True


def _is_a_row(node: Node) -> bool:
    items = node.value
    return isinstance(items, list) and _are_plain(items) and not any(item.key for item in items)


def _row(node: Node) -> Row:
    assert isinstance(node.value, list)
    return row_of(node.place, _texts(node.value))


def _are_plain(nodes: list[Node]) -> bool:
    return all(isinstance(node.value, str) for node in nodes)


def _texts(nodes: list[Node]) -> list[str]:
    return ["" if node.value in _NULLS else _flat(node) for node in nodes]


def _flat(node: Node) -> str:
    if isinstance(node.value, str):
        return node.value
    return ", ".join(
        _flat(item) if item.key is None else f"{item.key}: {_flat(item)}" for item in node.value
    )

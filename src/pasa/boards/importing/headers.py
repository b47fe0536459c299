"""What a table's header says about the columns below it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pasa.boards.importing.numerals import is_numeric
from pasa.boards.importing.vocabulary import (
    DISTANCES,
    JUMPS,
    KINDS,
    ROLES,
    SQUARE,
    Kind,
    Role,
    is_known,
    kind_of,
    spelled,
    words_in,
)

_LONGEST_NAME = 60
_MOST_COLUMNS = 40
_COORDINATES = frozenset(("row", "col", "column", "x", "y"))  # "start row" is no square
_OPPOSITES = {
    Role.FROM: (Role.TO, Role.TURNS, Role.TOP, Role.TAIL, Role.BOTTOM),
    Role.TO: (Role.FROM,),
    Role.TOP: (Role.BOTTOM, Role.TAIL),
    Role.BOTTOM: (Role.TOP, Role.HEAD, Role.TO),
    Role.HEAD: (Role.TAIL, Role.BOTTOM, Role.TO),
    Role.TAIL: (Role.HEAD, Role.TOP),
    Role.TURNS: (Role.FROM,),
}


class Name(NamedTuple):
    kind: Kind | None
    role: Role | None
    exact: bool  # it has no other words, as "Notes on the start" has


class Block(NamedTuple):
    """The two columns of a jump, or of a penalty."""

    columns: tuple[int, int]
    roles: tuple[Role, Role]
    kind: Kind | None
    optional: bool = False  # its first column serves another block too


class Header(NamedTuple):
    names: Sequence[str]
    blocks: Sequence[Block]
    types: Sequence[int]
    turns: int | None  # for the rows whose type is a penalty


@lru_cache(maxsize=256)
def name_of(cell: str) -> Name:
    words = words_in(re.sub(r"\([^()]*\)", " ", spelled(cell)))
    kind = kind_of(words)
    roles = [ROLES[word] for word in words if word in ROLES]
    role = roles[0] if roles else None
    if Role.TYPE in roles or (kind is None and any(word in KINDS for word in words)):
        role = role or Role.TYPE
    elif Role.FROM in roles and Role.TO in roles:
        role = None
    elif kind is Kind.PENALTY:
        role = Role.FROM if role is Role.FROM or SQUARE & set(words) else Role.TURNS
    elif role is None and (SQUARE | {"land", "lands", "landing", "at", "on"}) & set(words):
        role = Role.FROM
    if _COORDINATES.intersection(words):
        role = None
    if role is Role.TURNS:
        kind = Kind.PENALTY
    return Name(kind, role, all(word in JUMPS or is_known(word) for word in words))


def named(cell: str) -> Name:
    return name_of(cell) if len(cell) <= _LONGEST_NAME else Name(None, None, False)


def names_distances(cells: Sequence[str]) -> bool:
    """Whether there is a column for the start, and one for how far the jump goes."""
    starts = any(name.role is Role.FROM and name.exact for name in map(named, cells))
    return starts and any(
        DISTANCES.intersection(words_in(spelled(cell)))
        for cell in cells
        if len(cell) <= _LONGEST_NAME
    )


def header_of(cells: Sequence[str], above: Mapping[int, Kind]) -> Header | None:
    """`above` has the kinds in a row of headings over this one, by their columns."""
    cells = list(cells)
    while cells and not cells[-1]:
        cells.pop()
    if not 2 <= len(cells) <= _MOST_COLUMNS or any(map(is_numeric, cells)):
        return None
    names = [named(cell) for cell in cells]
    ends: dict[int, Name] = {}
    group = None
    for column, name in enumerate(names):
        group = above.get(column, group)
        following = names[column + 1].role if column + 1 < len(names) else None
        if name.kind and name.role is None and name.exact:
            group = name.kind
            if following is Role.TO and Role.FROM not in [each.role for each in names]:
                ends[column] = name._replace(role=Role.FROM)
        elif name.role in _OPPOSITES:
            ends[column] = name._replace(kind=name.kind or group)
    blocks = _paired({column: name for column, name in ends.items() if name.exact})
    blocks = blocks or _paired(ends)
    types = [column for column, name in enumerate(names) if name.role is Role.TYPE]
    turns = next((column for column, name in ends.items() if name.role is Role.TURNS), None)
    return Header(cells, blocks, types, turns) if blocks else None


def _paired(ends: Mapping[int, Name]) -> list[Block]:
    plain = [column for column, name in ends.items() if name.role is Role.FROM and not name.kind]
    others = {column: name for column, name in ends.items() if column not in plain}
    kinds = {name.kind for name in others.values() if name.role in (Role.TO, Role.TURNS)}
    if len(plain) == 1 < len(others) == len(kinds):  # "square, ladder to, snake to"
        return [
            Block((plain[0], column), (Role.FROM, name.role or Role.TO), name.kind, True)
            for column, name in others.items()
        ]
    blocks = []
    waiting: list[tuple[int, Role, Kind | None]] = []
    for column, (kind, role, _) in ends.items():
        assert role is not None
        fits = [
            each
            for each in waiting
            if role in _OPPOSITES[each[1]] and (each[2] == kind or None in (each[2], kind))
        ]
        if not fits:
            waiting.append((column, role, kind))
            continue
        # Of "square, from, to", the nearer column is the start.
        other = fits[-1]
        waiting.remove(other)
        blocks.append(Block((other[0], column), (other[1], role), kind or other[2]))
    return blocks

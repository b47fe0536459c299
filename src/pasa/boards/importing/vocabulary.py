"""The words in which people describe a board."""

import re
from enum import Enum, auto

from pasa.boards.importing.numerals import folded


class Kind(Enum):
    LADDER = auto()
    SNAKE = auto()
    PENALTY = auto()


class Role(Enum):
    FROM = auto()
    TO = auto()
    TOP = auto()
    BOTTOM = auto()
    HEAD = auto()
    TAIL = auto()
    TURNS = auto()
    TYPE = auto()


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_KIND_WORDS = {
    Kind.LADDER: _set(
        "ladder ladders leiter leitern échelle échelles escalera escaleras stige stiger thang 🪜"
    ),
    Kind.SNAKE: _set(
        "snake snakes chute chutes shoot shoots slide slides serpent serpents schlange schlangen "
        "serpiente serpientes slange slanger rắn 🐍"
    ),
    Kind.PENALTY: _set("penalty penalties miss missed skip skips lose wait"),
}
_ROLE_WORDS = {
    Role.FROM: _set(
        "from start starts starting begin begins beginning source src origin entry entrance "
        "trigger old before von de desde départ inicio fra từ"
    ),
    Role.TO: _set(
        "to end ends ending finish finishes stop destination dest dst target exit final new goto "
        "after nach bis ziel à vers arrivée hasta fin til slut đến"
    ),
    Role.TOP: _set("top tops high upper"),
    Role.BOTTOM: _set("bottom bottoms foot feet base low lower"),
    Role.HEAD: _set("head heads mouth mouths"),
    Role.TAIL: _set("tail tails"),
    Role.TURNS: _set("turn turns rounds"),
    Role.TYPE: _set("type kind category direction"),
}
KINDS = {word: kind for kind, listed in _KIND_WORDS.items() for word in listed}
ROLES = {word: role for role, listed in _ROLE_WORDS.items() for word in listed}
DIRECTIONS = {"up": Kind.LADDER, "down": Kind.SNAKE, "l": Kind.LADDER, "s": Kind.SNAKE}
SQUARE = _set("square squares sq cell cells position positions pos space spaces tile field box")
JUMPS = _set(
    "jump jumps move moves transitions portals teleports links connections edges pairs shortcuts"
)
FILLERS = (
    SQUARE
    | JUMPS
    | _set(
        "a an the at on of in is are it its you your if and or then go goes going leads lead takes "
        "take up down back land lands landing climb climbs there number no point list map our my "
        "has with till until s l"
    )
)
DISTANCES = _set("length distance offset delta shift change gain steps by")
TOTALS = _set("total totals subtotal grand sum count average mean")

_WORD = re.compile(r"[^\W\d_]+|[🪜🐍]")
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
GAME_NAME = re.compile(
    r"(snakes?|chutes?|shoots|slides?)[ _]{0,2}(and|&|\+|/|or|'?n'?)?[ _]{0,2}ladders?"
    r"|ladders?[ _]{0,2}(and|&|\+|/|or|'?n'?)?[ _]{0,2}(snakes?|chutes?|slides?)"
)


def spelled(text: str) -> str:
    """Folded, with the words of `camelCase` and `snake_case` set apart."""
    return folded(_HUMP.sub(" ", text)).replace("_", " ")


def words_in(spelled_text: str) -> list[str]:
    return _WORD.findall(spelled_text)


def is_known(word: str) -> bool:
    return word in KINDS or word in ROLES or word in FILLERS


def kind_of(words: list[str]) -> Kind | None:
    """None also if the words name several kinds."""
    kinds = {KINDS[word] for word in words if word in KINDS}
    return kinds.pop() if len(kinds) == 1 else None


def leads(role: Role | None, kind: Kind | None) -> bool | None:
    """Whether a jump begins at the end called `role`. None if that cannot be told."""
    if role in (Role.FROM, Role.TO):
        return role is Role.FROM
    if role in (Role.HEAD, Role.TAIL) and kind is not Kind.LADDER:
        return role is Role.HEAD
    if role is None or role in (Role.TURNS, Role.TYPE) or kind is None:
        return None
    return (role in (Role.TOP, Role.HEAD)) == (kind is Kind.SNAKE)

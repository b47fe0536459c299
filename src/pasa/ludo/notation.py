"""How moves and coins are written: `6:0+`, `4:p14x2`, `0 14x2 57`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pasa.common.checks import quoted
from pasa.errors import InvalidMoveError, SetupError

PASS = "pass"

_GROUP = r"(0|[1-9][0-9]{0,2})(?:x([2-9]))?"
_MOVE = re.compile(rf"([1-9][0-9]?):(p?){_GROUP}(\+?)")


class Group(NamedTuple):
    """A single coin or a pile."""

    step: int
    size: int = 1

    def __str__(self) -> str:
        return f"{self.step}x{self.size}" if self.size > 1 else str(self.step)


class Wish(NamedTuple):
    """A move as it is written, legal or not."""

    score: int
    of_partner: bool
    group: Group
    forms_pile: bool

    def __str__(self) -> str:
        return f"{self.score}:{'p' * self.of_partner}{self.group}{'+' * self.forms_pile}"


def read_move(text: str) -> Wish:
    match = _MOVE.fullmatch(text)
    if not match:
        raise InvalidMoveError(
            f'{quoted(text)} is neither a roll, such as "6", '
            'nor a move, such as "6:0", "4:14x2" or "pass"'
        )
    score, partner, step, size, plus = match.groups()
    return Wish(int(score), bool(partner), Group(int(step), int(size or 1)), bool(plus))


def write_coins(groups: Iterable[Group]) -> str:
    return " ".join(map(str, sorted(groups)))


def read_coins(text: object) -> list[Group]:
    if isinstance(text, str):
        matches = [re.fullmatch(_GROUP, word) for word in text.split()]
        if all(matches):
            return [Group(int(match[1]), int(match[2] or 1)) for match in matches if match]
    raise SetupError(f'coins are written as steps, such as "0 0 14x2", not {quoted(text)}')

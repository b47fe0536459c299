"""Jumps and penalties in a typed line, such as "Ladders: 1 to 38, 4 to 14"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from pasa.boards.importing.draft import Draft, half_a_jump, unclear
from pasa.boards.importing.numerals import not_whole, whole
from pasa.boards.importing.places import Row, shown
from pasa.boards.importing.vocabulary import (
    DIRECTIONS,
    KINDS,
    ROLES,
    Kind,
    Role,
    kind_of,
    leads,
    words_in,
)
from pasa.i18n.phrases import say
from pasa.snakes.board import TURNS_MISSED

NUMBER = re.compile(r"(\d+(?:\.\d+)?(?:e\+\d+)?)")
ARROW = re.compile(r"[-=]>|>>|<[-=]|[\u2190-\u21ff\u2794-\u27bf\u27f5-\u27ff\u2b05-\u2b0d]")
LINK = re.compile(ARROW.pattern + r"|[-=>:~/\u25b6\u25ba\u00bb]|\.\.|\b(?:to|till|until|goto)\b")
_LEFTWARD = re.compile("<[-=]|[\u2190\u21d0\u27f5\u2b05]")
_BOTH_WAYS = re.compile("<[-=]{1,2}>|[\u2194\u21d4]")
_BREAK = re.compile(r"[;|()\[\]{}&\t]|\band\b|\. ")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_HOW_MANY = rf"(a|an|your|next|\d{{1,9}}|{'|'.join(_COUNTS)})"
_TURNS = re.compile(
    rf"(?:\b(?:miss|misses|skip|lose|wait) (?:your |the )?(?:next )?(?:{_HOW_MANY} )?"
    rf"(?:turns?|go|goes|rounds?)\b|(?<![.-])\b{_HOW_MANY} turns?\b)"
)
_KIND = re.compile(rf"(?<![^\W\d])(?:{'|'.join(KINDS)})(?![^\W\d])")
_MARK = re.compile(f"{_TURNS.pattern}|{_KIND.pattern}")
_BY_STEPS = re.compile(
    r"\b(?:forward|forwards|ahead|back|by|up|down) \d+ (?:squares?|spaces?|steps)"
    r"|\b(?:forward|ahead|back|by) \d|\d\W{0,3}(?:(?:go|goes|move|moves) )?(?:up|down) \d"
)


def turns_in(text: str) -> int | None:
    """What "miss two turns" costs."""
    match = _TURNS.search(text)
    if match is None:
        return None
    count = match[1] or match[2] or "a"
    return int(count) if count.isdigit() else _COUNTS.index(count) + 1 if count in _COUNTS else 1


def without_turns(text: str) -> str:
    return _TURNS.sub(" penalty ", text)


def read_sentence(draft: Draft, row: Row, text: str, heading: str) -> None:
    """`text` is the row, spelled and without remarks. `heading` is the last that named a kind."""
    for clause in _clauses(text):
        named = clause if _MARK.search(clause) else heading
        kind = kind_named(named)
        if kind is Kind.PENALTY:
            _read_penalties(draft, row, clause, turns_in(named))
        else:
            _read_jumps(draft, row, clause, kind)


@lru_cache(maxsize=16)
def kind_named(text: str) -> Kind | None:
    words = words_in(without_turns(text))
    return kind_of([word for word in words if word != "slide"]) or kind_of(words)


def _clauses(text: str) -> Iterator[str]:
    """One for each kind that is named, whether before its numbers or after them."""
    marks = list(_MARK.finditer(text))
    before = bool(marks) and not NUMBER.search(text, 0, marks[0].start())
    start = 0
    for mark, following in pairwise(marks):
        if before and _TURNS.fullmatch(following[0]) and not _TURNS.fullmatch(mark[0]):
            before = (
                KINDS.get(mark[0]) is not Kind.PENALTY
            )  # "penalties: 30 (1 turn), 45 (2 turns)"
            if not before:
                continue
        if NUMBER.search(text, mark.end(), following.start()):
            cut = following.start() if before else mark.end()
            if (
                before
                and _TURNS.fullmatch(following[0])
                and not NUMBER.search(text, following.end())
            ):
                cut = max(mark.end(), *(text.rfind(end, start, cut) for end in (";", ",", ". ")))
            yield text[start:cut]
            start = cut
    yield text[start:]


def _numbers(row: Row, text: str) -> tuple[list[int], list[str]]:
    """The numbers, and what stands before each."""
    pieces = NUMBER.split(text)
    gaps, numbers = pieces[:-1:2], []
    for nth, (gap, digits) in enumerate(zip(gaps, pieces[1::2], strict=True)):
        hyphen = (nth > 0 and not gap.strip("-")) or gap[-2:-1].isalpha() or gap.endswith("--")
        signed = gap.endswith("+") or (gap.endswith("-") and not hyphen)
        number = whole(digits)
        if signed or number is None:
            raise not_whole(row.place, gap[-1] + digits if signed else digits)
        numbers.append(number)
    return numbers, gaps


def _distance(gap: str) -> int:
    """How far apart the numbers on either side are set: a jump's own two stand closest."""
    linked = bool(LINK.search(gap))
    if _BREAK.search(gap):
        return 3 if linked else 5
    if "," in gap:
        return 3 if linked else 4
    return 0 if linked else 1 if len(gap) == 1 else 2


def _read_jumps(draft: Draft, row: Row, text: str, kind: Kind | None) -> None:
    numbers, gaps = _numbers(row, text)
    linked = [bool(LINK.search(gap)) for gap in gaps[1:]]
    if len(numbers) == 1 or (len(numbers) % 2 and any(linked) and not all(linked)):
        raise half_a_jump(row.place, row.text)
    if len(numbers) % 2 or _BY_STEPS.search(text) or _BOTH_WAYS.search(text):
        raise unclear(row.place, row.text)
    within, between = set(gaps[1::2]), set(gaps[2::2])
    alternating = len(within) == len(between) == 1 and within != between and not any(linked)
    for at in range(0, len(numbers), 2):
        inner = gaps[at + 1]
        outer = [_distance(gaps[near]) for near in (at, at + 2) if 0 < near < len(gaps)]
        nearest = min(outer, default=9) - _distance(inner)
        roles = [_role_in(gap) for gap in (gaps[at], inner)]
        bare_list = nearest == 0 and kind is not None and not any(linked)
        if not (nearest > 0 or alternating or bare_list or all(roles)):
            raise unclear(row.place, row.text)
        if not any(roles) and "and" in words_in(inner) and not linked[at]:
            raise unclear(row.place, row.text)
        first, second = numbers[at : at + 2]
        if _LEFTWARD.search(inner) or (leads(roles[1], kind) and not leads(roles[0], kind)):
            first, second = second, first
        way = next((DIRECTIONS[word] for word in words_in(inner) if word in ("up", "down")), None)
        draft.add(row.place, kind or way, first, second)


def _role_in(gap: str) -> Role | None:
    return next((ROLES[word] for word in reversed(words_in(gap)) if word in ROLES), None)


def _read_penalties(draft: Draft, row: Row, text: str, turns: int | None) -> None:
    numbers, gaps = _numbers(row, without_turns(text))
    inner = gaps[1::2]
    could_be_turns = any(number in TURNS_MISSED for number in numbers[1::2])
    is_range = any(LINK.search(gap) for gap in inner)
    if not is_range and (turns is not None or not could_be_turns) and "\t" not in "".join(inner):
        for square in numbers:
            draft.add(row.place, Kind.PENALTY, square, 1 if turns is None else turns)
        return
    listed = len(set(gaps[1:])) == 1 and (len(numbers) > 2 or (inner == [", "] and gaps[0]))
    costed = is_range and (said := _TURNS.search(text)) and (said[1] or said[2])
    if len(numbers) % 2 or listed or costed:
        reason = say(
            'cannot tell squares from turns in {words}; write "30: miss 2 turns"',
            words=shown(row.text),
        )
        raise row.place.fault(reason)
    for square, cost in zip(numbers[::2], numbers[1::2], strict=True):
        draft.add(row.place, Kind.PENALTY, square, cost)

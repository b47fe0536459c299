"""Telling a line with jumps from a title, a heading or a comment."""

import re

from pasa.boards.importing.draft import Draft, half_a_jump, unclear
from pasa.boards.importing.measures import take_measures
from pasa.boards.importing.numerals import (
    ERROR_CODE,
    folded,
    has_digit,
    is_numeric,
    not_whole,
    whole,
)
from pasa.boards.importing.places import Row
from pasa.boards.importing.sentences import (
    ARROW,
    LINK,
    NUMBER,
    kind_named,
    read_sentence,
    without_turns,
)
from pasa.boards.importing.vocabulary import GAME_NAME, KINDS, Kind, is_known, spelled, words_in
from pasa.boards.importing.workbooks import check_readable
from pasa.boards.limits import LONGEST_LINE
from pasa.i18n.phrases import say

_KIND = "|".join(KINDS)
_COMMENT = re.compile(
    rf"""^["']?(?:(?!{ERROR_CODE})#(?!\d{{1,4}}[.:) ] ?\D{{0,12}}\d+\D+\d)|//|/\*|% |<!--)"""
)
_TRAILING_COMMENT = re.compile(rf"(?<=[\s,;\d])(?!{ERROR_CODE})(?:#(?!\d)|//|/\*).*")
_BRACKETED = re.compile(r"\([^()]{1,200}\)")
_BULLET = re.compile(r"^[-*+>•·‣◦▪●○]{1,3}\s+|^\(?(?:[a-z]|[ivx]{2,5})[.)]\s+")
_NUMBERING = re.compile(
    rf"^(?:#\d{{1,4}}[.:)]?\s|\(?\d{{1,4}}(?:\.\s|\)\s?)\s?(?=\D{{0,40}}\d+\D+\d"
    rf"|\D{{0,12}}(?:{_KIND})|.{{0,30}}turn)"
    rf"|\d{{1,4}}:\s(?=\D{{0,20}}\d+[^\d,;:]+\d+\D*$))"
)
_LABEL = re.compile(
    rf"\b({_KIND}|jump|l|s) ?#?\d{{1,4}}(?:[:.)=]|\s[-=])?\s"
    rf"(?=\D{{0,20}}\d+[^\d,;:]+\d+\D*$)"
)
_DATE = re.compile(
    r"(?<![\d.-])(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})(?!\d)"
    r"(?:[ t]\d\d?:\d\d(?::\d\d)?)?"
)
_PLURAL = r"(ladders|snakes|chutes|slides)"
_TALLY = re.compile(rf"\b(\d{{1,5}}) {_PLURAL}\b|\b{_PLURAL}[\s:=(]{{1,3}}(\d{{1,5}})\b")
_ONE_END = re.compile(r"\b(?:ladder|snake|chute|slide) (?:at|on|from|to) (?:square )?\d")
_COUNT_BEFORE_A_LIST = re.compile(rf"^\d+ (?=(?:{_KIND}):)|(?<=[a-z]s) \(\d+\)(?=:? ?\d)")
_OTHER_THINGS = re.compile(
    r"\b\d{1,4}(?: ?(?:-|to|or) ?\d{1,4})?\+? (?:players?|people|children|kids|pupils|years?|yrs"
    r"|minutes|mins?|jumps$)\b"
)
_LONGEST_HEADING = 200
_TITLE_KEY = re.compile(r"(?:title|name) ?[:=] *(.*)", re.I)
_REMARK = re.compile(
    r"(?:notes?|comments?|remarks?|nb|ps|date|page|version|ages?|class|grade|year|players|author"
    r"|made|created|printed|exported|updated|generated|source:|copyright)\b"
)


class LineReader:
    def __init__(self, draft: Draft, heading: str = "", *, in_code: bool = False) -> None:
        self._draft = draft
        self._in_code = in_code
        self.heading = heading
        self.heading_is_used = False

    def begin_table(self, corner: str) -> None:
        """A heading holds for the table right below it, and not for the next."""
        if self.heading_is_used:
            self.heading = ""
        if kind_named(spelled(corner)):
            self.heading = spelled(corner)

    def read(self, row: Row) -> None:
        draft, filled = self._draft, [cell for cell in row.cells if cell]
        if len(row.text) > LONGEST_LINE:
            raise row.place.fault(say("a line may hold at most {most} letters", most=LONGEST_LINE))
        if titled := _TITLE_KEY.fullmatch(row.text):
            draft.name(titled[1].strip("\"',;"))
            take_measures(draft, row.place, spelled(titled[1]))
            return None
        is_dateline = (
            len(filled) == 1 and draft.title is not None and not (draft.entries or self.heading)
        )
        if len(filled) <= 3 and all(not words_in(cell) or cell.lower() in KINDS for cell in filled):
            check_readable(row.place, *(() if is_dateline else filled))
        if error := re.search(ERROR_CODE, row.text) if sum(map(is_numeric, filled)) % 2 else None:
            raise not_whole(row.place, error[0])
        line = spelled(_text_of(row, filled))
        unnamed = GAME_NAME.sub(" jumps ", line)
        text = take_measures(draft, row.place, unnamed)
        if _COMMENT.match(line):
            return self._skip(row, filled, text, unnamed != line)
        text, had_remarks = self._without_remarks(row, text)
        if self._is_tally(row, text) or not self._has_entries(row, filled, text):
            return self._skip(row, filled, text + had_remarks, unnamed != line)
        if had_remarks:
            draft.notes.skipped(row.place, had_remarks)
        text = self._up_to_the_remark(row, text)
        read_sentence(draft, row, text, self.heading)
        self.heading_is_used = True
        if opening := re.match(rf"\D{{0,20}}?\b(?:{_PLURAL}|penalties)\b", text):
            self.heading = opening[0]
        elif kind_named(text) not in (None, kind_named(self.heading)):
            self.heading = ""
        return None

    def _skip(self, row: Row, filled: list[str], rest: str, names_the_game: bool) -> None:
        """A title, a heading or a comment. `rest` is what is left of it, measures apart."""
        words = words_in(without_turns(rest))
        unknown = sum(not is_known(word) for word in words)
        if has_digit(rest):
            self._draft.notes.skipped(row.place, row.text)
        if names_the_game or ("jumps" in words and not unknown):
            self.heading = ""
        is_title = unknown > 1 or len(rest) > _LONGEST_HEADING or {"board", "game"} & set(words)
        if kind_named(rest) and not is_title:
            self.heading, self.heading_is_used = rest, False
        elif (unknown or names_the_game) and not self._in_code:
            title = filled[0] if len(filled) == 1 else row.text.replace("\t", " ")
            self._draft.offer_title(title.strip("#/*=_;,| "))

    def _without_remarks(self, row: Row, text: str) -> tuple[str, str]:
        """The line, and those of its remarks that hold a number."""
        remarks = []

        def remove(match: re.Match[str]) -> str:
            remarks.append(match[0])
            return " "

        def remove_if_wordy(match: re.Match[str]) -> str:
            inside = without_turns(match[0])
            wordy = not all(map(is_known, words_in(inside))) and len(NUMBER.findall(inside)) < 2
            steps = re.fullmatch(r"\((?:up |down )?[-+]?\d+(?: squares)?\)", inside) and (
                len(NUMBER.findall(text, max(0, match.start() - 20), match.start())) >= 2
                and Kind.PENALTY not in (kind_named(text[:40]), kind_named(self.heading))
            )
            return remove(match) if wordy or steps else match[0]

        text = _BULLET.sub("", text.strip())
        for remark in (_DATE, _TRAILING_COMMENT, _OTHER_THINGS, _COUNT_BEFORE_A_LIST):
            text = remark.sub(remove, text)
        text = _BRACKETED.sub(remove_if_wordy, text)
        bare = _LABEL.sub(r"\1 ", _NUMBERING.sub("", text))
        if bare != text:
            self._draft.notes.skipped_numbering(row.place)
        return bare, " ".join(filter(has_digit, remarks))

    def _is_tally(self, row: Row, text: str) -> bool:
        tallies = list(_TALLY.finditer(text))
        if not tallies or has_digit(_TALLY.sub("", text)):
            return False
        for tally in tallies:
            self._draft.tally(row.place, KINDS[tally[2] or tally[3]], int(tally[1] or tally[4]))
        return True

    def _has_entries(self, row: Row, filled: list[str], text: str) -> bool:
        pieces = NUMBER.split(without_turns(text))
        if len(pieces) == 1:
            return False
        gaps = [all(map(is_known, words_in(gap))) for gap in pieces[::2]]
        pairs = [gap for gap, known in zip(pieces[2:-1:2], gaps[1:], strict=False) if known]
        names_a_kind = any(word in KINDS for word in words_in(without_turns(text)))
        if self._in_code:
            return (names_a_kind or not words_in(text)) and bool(pairs) and all(gaps[1:-1])
        if _REMARK.match(text.strip(' \t,;|"')) or ("jumps" in pieces[0] and not pairs):
            return False
        if (
            all(gaps)
            or (gaps[0] and pairs)
            or (kind_named(text) is Kind.PENALTY and len(pieces) == 3)
        ):
            return True
        if not pairs:
            if _ONE_END.search(text):
                raise half_a_jump(row.place, row.text)
            in_list = self._draft.entries or self.heading
            if gaps[0] and in_list and (len(pieces) > 3 or LINK.search(pieces[2]) or filled[1:]):
                raise unclear(row.place, row.text)
            return False
        named_in_a_table = sum(map(is_numeric, filled)) >= 2
        if names_a_kind or self.heading or named_in_a_table or any(map(ARROW.search, pairs)):
            return True
        if self._draft.entries and any(map(LINK.search, pairs)):
            raise unclear(row.place, row.text)
        return False

    def _up_to_the_remark(self, row: Row, text: str) -> str:
        """In "4 to 14, drawn by class 3", the last number belongs to a remark."""
        pieces = NUMBER.split(text)
        ends_oddly = (
            len(pieces) >= 7 and len(pieces) // 2 % 2 and kind_named(text) is not Kind.PENALTY
        )
        if (
            ends_oddly
            and not all(map(is_known, words_in(pieces[-3])))
            and not LINK.search(pieces[-1])
        ):
            self._draft.notes.skipped(row.place, "".join(pieces[-3:]))
            return "".join(pieces[:-3])
        return text


def _text_of(row: Row, filled: list[str]) -> str:
    """The row as typed, unless only its cells show where one number ends and the next begins."""
    cells = [
        str(number) if re.fullmatch(r"\d+,00?", folded(cell)) and (number := whole(cell)) else cell
        for cell in filled
    ]
    return "\t".join(cells) if cells != filled or '"' in row.text else row.text

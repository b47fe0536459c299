"""What a file has said about its board so far, and on which lines."""

from bisect import bisect_left
from typing import Literal, TypeAlias

from pasa.boards.design import LONGEST_TITLE, Design
from pasa.boards.importing.places import Notes, Place, other_size, shown
from pasa.boards.importing.question_sheets import Entry, placed
from pasa.boards.importing.vocabulary import Kind
from pasa.common.text import plain
from pasa.errors import BoardError
from pasa.i18n.phrases import say
from pasa.snakes.board import CLASSIC, Board

Measure: TypeAlias = Literal["size", "columns", "rows"]


class Draft:
    def __init__(self) -> None:
        self.notes = Notes()
        self.title: str | None = None
        self.questions: list[Entry] = []
        self.says_it_is_a_board = False  # then it may have no jumps at all
        self._jumps: list[tuple[Place, int, int]] = []
        self._penalties: list[tuple[Place, int, int]] = []
        self._measures: dict[Measure, tuple[Place, int]] = {}
        self._tallies: list[tuple[Place, Kind, int]] = []

    @property
    def entries(self) -> int:
        return len(self._jumps) + len(self._penalties)

    @property
    def is_measured(self) -> bool:
        return "size" in self._measures

    def add(self, place: Place, kind: Kind | None, first: int, second: int) -> None:
        """A jump's start and end, or a penalty's square and turns."""
        if kind is Kind.PENALTY:
            self._penalties.append((place, first, second))
            return
        if kind is Kind.SNAKE and first < second:
            reason = say("a snake goes down, not up from {start} to {end}", start=first, end=second)
            raise place.fault(reason, [first, second])
        if kind is Kind.LADDER and first > second:
            reason = say(
                "a ladder goes up, not down from {start} to {end}", start=first, end=second
            )
            raise place.fault(reason, [first, second])
        if first == second:
            note = say("a jump from square {square} to itself is no jump", square=first)
            self.notes.add(place.about(note))
        self._jumps.append((place, first, second))

    def measure(self, place: Place, name: Measure, value: int) -> None:
        earlier, was = self._measures.setdefault(name, (place, value))
        if was != value:
            reason = say(
                "the board measures {value} here, but {other} on line {line}",
                value=value,
                other=was,
                line=earlier.line,
            )
            raise place.fault(reason)

    def tally(self, place: Place, kind: Kind, count: int) -> None:
        """The 10 in "Snakes: 10" is a count if there are ten, and otherwise half a jump."""
        self._tallies.append((place, kind, count))

    def offer_title(self, text: str) -> None:
        """The first line of text above the jumps is the title, unless one is named."""
        if self.title is None and not self.entries:
            self.name(text)

    def name(self, text: str) -> None:
        self.title = plain(text[: 4 * LONGEST_TITLE])[:LONGEST_TITLE].strip()

    def finish(self, size: int | None, columns: int | None) -> Design:
        self._check_tallies()
        if not (self.entries or self.says_it_is_a_board):
            raise BoardError(
                say('no snakes or ladders were found; write one on each line, as in "4 to 14"')
            )
        stated = self._stated_size()
        if stated and size is not None and stated[1] != size:
            raise stated[0].blamed(other_size(stated[1], size))
        if size is None:
            size = stated[1] if stated else CLASSIC.size
        if columns is None and "columns" in self._measures:
            columns = self._measures["columns"][1]
        try:
            Board(size, columns=columns)
        except BoardError as error:
            raise stated[0].blamed(error) if stated else error from None
        board = self._board(size, columns)
        if place := next((place for place, *ends in self._jumps if ends == [1, size]), None):
            # It may well be "start 1, finish 100", which describes the board.
            self.notes.add(place.about(say("read as a ladder from the first square to the last")))
        return Design(board, self.title or "", placed(self.questions, size, self.notes))

    def _check_tallies(self) -> None:
        ups = [start < end for start, end in {jump[1:] for jump in self._jumps} if start != end]
        found = {Kind.LADDER: ups.count(True), Kind.SNAKE: ups.count(False)}
        for place, kind, count in self._tallies:
            if found[kind] != count:
                reason = say(
                    "{number} is half a jump, or a count that differs from the {found} found",
                    number=count,
                    found=found[kind],
                )
                raise place.fault(reason)

    def _stated_size(self) -> tuple[Place, int] | None:
        measures = self._measures
        if "rows" in measures and "columns" in measures:
            (place, rows), (_, columns) = measures["rows"], measures["columns"]
            short_top_row = (
                "size" in measures and 0 <= rows * columns - measures["size"][1] < columns
            )
            if not short_top_row:
                self.measure(place, "size", rows * columns)
        return measures.get("size")

    def _board(self, size: int, columns: int | None) -> Board:
        """The engine judges. It stops at the first faulty entry, which halving then finds."""
        entries = self._jumps + self._penalties

        def built(count: int) -> Board:
            pairs = [entry[1:] for entry in entries[:count]]
            return Board(size, pairs[: len(self._jumps)], pairs[len(self._jumps) :], columns)

        def is_faulty(count: int) -> bool:
            try:
                built(count)
            except BoardError:
                return True
            return False

        try:
            return built(len(entries))
        except BoardError as error:
            count = bisect_left(range(len(entries)), True, key=is_faulty)
            raise entries[count - 1][0].blamed(error) from None


def half_a_jump(place: Place, text: str) -> BoardError:
    return place.fault(
        say("{words} is half a jump: it needs a start and an end", words=shown(text))
    )


def unclear(place: Place, text: str) -> BoardError:
    reason = say(
        'cannot tell the start and the end in {words}; write "4 to 14", '
        'or name the columns "from" and "to"',
        words=shown(text),
    )
    return place.fault(reason)

"""Planning a lesson, and a child's answers in it."""

from collections.abc import Mapping
from typing import Any

from pasa.boards.design import read_questions
from pasa.common.checks import known
from pasa.common.position import Position
from pasa.errors import PasaError
from pasa.i18n.phrases import Who, say
from pasa.store.entry import Entry
from pasa.table import access
from pasa.table.lesson import Task
from pasa.table.refusals import ConflictError, ForbiddenError
from pasa.table.state import Table
from pasa.table.sums import is_right

SUM_EVERY = 3  # squares
TRIES = 3  # then the answer is shown, and the game goes on


def plan(wish: Mapping[str, Any], start: Position) -> dict[str, Any]:
    board = start.terms.board
    if board is None:
        raise PasaError("a lesson needs a Snakes and Ladders board")
    learners = start.colours if wish["learners"] is None else wish["learners"]
    taken = {square for square, _ in (*board["jumps"], *board["penalties"])}
    free = [square for square in range(SUM_EVERY, board["size"], SUM_EVERY) if square not in taken]
    return {
        "counting": wish["counting"],
        "learners": [known(colour, start.colours, "colour", PasaError) for colour in learners],
        "questions": [q._asdict() for q in read_questions(wish["questions"], board["size"])],
        "sums": wish["sums"],
        "sum_squares": free if wish["sums"] else [],
    }


def counted(table: Table, digest: str | None, ply: int, slips: int) -> list[Entry]:
    task = _own_task(table, digest, ply)
    if task is None or task.kind == "question":
        return []
    return [_practised(task, slips, solved=True)]


def answer(
    table: Table, digest: str | None, ply: int, slips: int, given: str | None
) -> list[Entry]:
    """`slips` is how many the sender has seen, so that a repeat counts once. None gives up."""
    task = _own_task(table, digest, ply)
    if task is None or task.slips != slips:
        return []
    if task.kind != "question":
        raise ConflictError(say("The squares are counted first."))
    if given is None:
        return [_practised(task, slips, solved=False)]
    if is_right(given, task.answer):
        return [_practised(task, slips, solved=True)]
    return [_practised(task, TRIES, solved=False) if slips + 1 == TRIES else Entry("slip")]


def _own_task(table: Table, digest: str | None, ply: int) -> Task | None:
    person, task = access.member(table, digest), table.task
    if task is None or task.ply != ply:
        return None
    if table.seats[task.colour].person != person:
        raise ForbiddenError(say("It is {who}'s turn.", who=Who(task.colour)))
    return task


def _practised(task: Task, slips: int, *, solved: bool) -> Entry:
    """It holds its own words, so that the report stays true if sums come to be made otherwise."""
    shown = task.answer.partition("|")[0].strip()
    data = {"kind": task.kind, "text": task.text, "answer": shown, "slips": slips}
    return Entry("practised", data | {"solved": solved})

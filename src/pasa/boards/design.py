"""A board as its maker keeps it: with a title, and a teacher's questions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pasa.common.checks import as_mapping, is_list, is_whole, quoted, with_keys, without_nulls
from pasa.common.text import plain
from pasa.errors import BoardError
from pasa.i18n.phrases import say
from pasa.snakes.board import Board, read_board, write_board

# Rises when a saved board is laid out differently; earlier formats must still open.
BOARD_FORMAT = 1

LONGEST_TITLE = 60
LONGEST_QUESTION = 200
LONGEST_ANSWER = 60
MOST_QUESTIONS = 300


class Question(NamedTuple):
    square: int
    question: str
    answer: str


@dataclass(frozen=True)
class Design:
    board: Board
    title: str = ""
    questions: tuple[Question, ...] = ()

    def to_json(self) -> dict[str, Any]:
        questions = [question._asdict() for question in self.questions]
        about = {"format": BOARD_FORMAT, "title": self.title}
        return about | write_board(self.board) | {"questions": questions}


def read_design(data: object) -> Design:
    """From `Design.to_json`, or from the referee's board, which is a part of that."""
    fields = without_nulls(as_mapping(data, "a board", BoardError))
    version = fields.pop("format", BOARD_FORMAT)
    if not is_whole(version) or not 1 <= version <= BOARD_FORMAT:
        raise BoardError(
            say("this board has format {format}; a newer pasa may open it", format=quoted(version))
        )
    title, questions = fields.pop("title", ""), fields.pop("questions", [])
    board = read_board(fields)
    if not isinstance(title, str) or len(title := plain(title)) > LONGEST_TITLE:
        raise BoardError(say("a title is text of at most {most} letters", most=LONGEST_TITLE))
    return Design(board, title, read_questions(questions, board.size))


def read_questions(data: object, size: int) -> tuple[Question, ...]:
    if not is_list(data):
        raise BoardError(f"questions must be a list, not {quoted(data)}")
    entries = (with_keys(entry, Question._fields, "question", BoardError) for entry in data)
    return checked_questions(([e.get(key) for key in Question._fields] for e in entries), size)


def checked_questions(rows: Iterable[Iterable[object]], size: int) -> tuple[Question, ...]:
    """Each row is a square, a question and its answer. A square may have several."""
    questions: list[Question] = []
    for square, question, answer in rows:
        if len(questions) == MOST_QUESTIONS:
            raise BoardError(say("a board has at most {most} questions", most=MOST_QUESTIONS))
        if not is_whole(square) or not 1 <= square < size:
            raise BoardError(
                say(
                    "a question belongs on a square from 1 to {last}, not {square}",
                    last=size - 1,
                    square=quoted(square),
                ),
                [square] if is_whole(square) else [],
            )
        texts = [plain(text) if isinstance(text, str) else "" for text in (question, answer)]
        if not (0 < len(texts[0]) <= LONGEST_QUESTION and 0 < len(texts[1]) <= LONGEST_ANSWER):
            phrase = say(
                "square {square} needs a question of at most {question} letters, "
                "and an answer of at most {answer}",
                square=square,
                question=LONGEST_QUESTION,
                answer=LONGEST_ANSWER,
            )
            raise BoardError(phrase, [square])
        questions.append(Question(square, *texts))
    return tuple(sorted(questions, key=lambda question: question.square))

"""A board from whatever file its maker has. Nothing in a file is ever run."""

import json
import logging
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pasa.boards.built_in import BUILT_IN
from pasa.boards.design import Design, read_design
from pasa.boards.importing.places import other_size
from pasa.boards.limits import MAX_FILE_BYTES
from pasa.common.checks import is_whole
from pasa.common.text import plain
from pasa.errors import BoardError
from pasa.i18n.phrases import Phrase, say
from pasa.snakes.board import Board


class Reading(NamedTuple):
    design: Design
    notes: list[Phrase]


def parse_board(data: bytes, *, size: int | None = None, columns: int | None = None) -> Reading:
    """`size` is for a file that gives none; `columns` replaces the file's."""
    # Their patterns take a while to compile, and `import pasa` must stay fast.
    from pasa.boards.importing.decoding import check_length, decode
    from pasa.boards.importing.delimited import rows_in
    from pasa.boards.importing.draft import Draft
    from pasa.boards.importing.literals import is_code
    from pasa.boards.importing.pages import read_page, read_sheets
    from pasa.boards.importing.structures import read_code
    from pasa.boards.importing.workbooks import is_workbook, sheets_in

    check_length(data)
    draft = Draft()
    if is_workbook(data):
        read_sheets(draft, sheets_in(data))
    elif saved := _saved(text := decode(data)):
        return Reading(_fitted(saved, size, columns), [])
    elif is_code(text):
        read_code(draft, text)
    else:
        read_page(draft, rows_in(text))
    return Reading(draft.finish(size, columns), draft.notes.listed())


def _saved(text: str) -> Design | None:
    """The board in one of pasa's own files, which are read strictly."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(data, dict):
        return None
    if isinstance(data.get("record"), dict):
        data = data["record"]
    if data.get("game") == "ludo":
        raise BoardError(say("this is a game of Ludo, which has no snakes or ladders"))
    if data.get("game") == "snakes" and not data.keys() & {"jumps", "snakes", "ladders"}:
        return BUILT_IN["classic"] if data.get("board") is None else read_design(data["board"])
    return read_design(data) if is_whole(data.get("format")) else None


def _fitted(design: Design, size: int | None, columns: int | None) -> Design:
    board = design.board
    if size is not None and size != board.size:
        raise other_size(board.size, size)
    if columns is None:
        return design
    return replace(design, board=Board(board.size, board.jumps, board.penalties, columns))


def find_board(
    name_or_path: str | os.PathLike[str], *, size: int | None = None, columns: int | None = None
) -> Reading:
    """A built-in board by its name, a file by its path, or standard input for "-"."""
    if isinstance(name_or_path, str) and name_or_path in BUILT_IN:
        return Reading(_fitted(BUILT_IN[name_or_path], size, columns), [])
    return parse_board(_contents(name_or_path), size=size, columns=columns)


def load_board(
    name_or_path: str | os.PathLike[str], *, size: int | None = None, columns: int | None = None
) -> Board:
    """A built-in board, or the one in a file. Notes on what was skipped are logged as warnings."""
    design, notes = find_board(name_or_path, size=size, columns=columns)
    for note in notes:
        logging.getLogger(__name__).warning("%s", note)
    return design.board


def _contents(path: str | os.PathLike[str]) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    name = plain(os.fspath(path))
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        names = ", ".join(BUILT_IN)
        raise BoardError(f'"{name}" is neither a file nor a built-in board ({names})') from None
    except OSError as error:
        raise BoardError(f"cannot read {name}: {error.strerror}") from None

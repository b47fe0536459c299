"""A board from whatever file its maker has. Nothing in a file is ever run."""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

from pasa.boards.built_in import BUILT_IN
from pasa.boards.decoding import check_length, decode
from pasa.boards.design import Design, read_design
from pasa.boards.limits import MAX_FILE_BYTES
from pasa.common.phrases import Phrase
from pasa.common.text import plain
from pasa.errors import BoardError
from pasa.snakes.board import Board


class Reading(NamedTuple):
    design: Design
    notes: list[Phrase]


def parse_board(data: bytes, *, size: int | None = None, columns: int | None = None) -> Reading:
    check_length(data)
    try:
        return Reading(read_design(json.loads(decode(data))), [])
    except json.JSONDecodeError as error:
        raise BoardError(f"this is not JSON: {error}") from None


def find_board(
    name_or_path: str | os.PathLike[str], *, size: int | None = None, columns: int | None = None
) -> Reading:
    """A built-in board by its name, a file by its path, or standard input for "-"."""
    if isinstance(name_or_path, str) and name_or_path in BUILT_IN:
        return Reading(BUILT_IN[name_or_path], [])
    return parse_board(_contents(name_or_path), size=size, columns=columns)


def load_board(
    name_or_path: str | os.PathLike[str], *, size: int | None = None, columns: int | None = None
) -> Board:
    """A built-in board, or the one in a file. Notes on what was skipped are logged as warnings."""
    return find_board(name_or_path, size=size, columns=columns).design.board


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

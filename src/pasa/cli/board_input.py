"""How a command is told which Snakes and Ladders board to use."""

import os
import sys
from typing import Annotated

import typer

from pasa.boards.built_in import BUILT_IN
from pasa.boards.design import Design
from pasa.cli.shared import refuse
from pasa.common.checks import suggestion
from pasa.errors import BoardError

BoardArgument = Annotated[
    str,
    typer.Argument(
        metavar="BOARD",
        help="A built-in board's name, a file (text, CSV, JSON, .xlsx), or - for standard input.",
    ),
]
BoardOption = Annotated[
    str | None, typer.Option(metavar="NAME|FILE", help="For snakes.", show_default="classic")
]
Size = Annotated[
    int | None,
    typer.Option(
        "--size", help="How many squares the board has.", show_default="the file's, or 100"
    ),
]
Columns = Annotated[
    int | None,
    typer.Option("--columns", help="How many squares wide the board is drawn."),
]


def open_board(source: str, size: int | None, columns: int | None) -> Design:
    """Notes on the file go to standard error; a file that is refused ends the command."""
    from pasa.boards.importing.reading import find_board

    try:
        design, notes = find_board(source, size=size, columns=columns)
    except BoardError as error:
        is_unknown = source not in BUILT_IN and not os.path.lexists(source)
        refuse(f"{error}{suggestion(source, BUILT_IN) if is_unknown else ''}")
    for note in notes:
        print(f"pasa: note: {note}", file=sys.stderr)
    return design


def optional_board(source: str | None, size: int | None, columns: int | None) -> Design | None:
    if source is None and (size, columns) != (None, None):
        refuse("--size and --columns describe the file given with --board")
    return None if source is None else open_board(source, size, columns)

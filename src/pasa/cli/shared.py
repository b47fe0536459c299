"""What the commands have in common."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, NoReturn

import typer

REFUSED = 2

Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="FILE_OR_URL",
        envvar="PASA_DB",
        help="The SQLite file of the games.",
        show_default="pasa.db in your data folder",
    ),
]


def refuse(reason: object) -> NoReturn:
    print(f"pasa: {reason}", file=sys.stderr)
    raise typer.Exit(REFUSED)


@contextmanager
def refusing(*kinds: type[Exception]) -> Iterator[None]:
    """Errors of these kinds end the command with one line, and no traceback."""
    try:
        yield
    except kinds as error:
        refuse(error)

"""`pasa board print`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pasa.cli.board_input import Columns, Size, open_board
from pasa.cli.board_output import Force, check_free, kind_of, write
from pasa.cli.shared import HouseRules, read_rule, refuse, refusing
from pasa.errors import PasaError
from pasa.ludo.options import RULEBOOK as LUDO
from pasa.snakes.board import CLASSIC
from pasa.snakes.options import RULEBOOK as SNAKES

if TYPE_CHECKING:
    from pasa.boards.printing import Subject


def print_board(
    board: Annotated[
        str | None, typer.Argument(metavar="[BOARD]", help="A built-in name, a file, or -.")
    ] = None,
    blank: Annotated[
        bool, typer.Option("--blank", help="A numbered grid to draw on, of --size or 100 squares.")
    ] = False,
    preset: Annotated[str | None, typer.Option(help="The Ludo board of this preset.")] = None,
    rule: HouseRules = None,
    size: Size = None,
    columns: Columns = None,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of the pages.")] = "a4",
    ink: Annotated[
        str, typer.Option(metavar="colour|saving", help="Saving is black outlines on white.")
    ] = "colour",
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A .pdf, or an .svg: further pages get -2, -3."
        ),
    ] = Path("board.pdf"),
    force: Force = False,
) -> None:
    """Make pages to print: a board, its rules card, tokens, a die, and any questions.

    Example: pasa board print garden --paper letter --ink saving -o garden.pdf
    """
    from pasa.boards import printing

    if (board is not None) + blank + (preset is not None) != 1:
        refuse("print one of these: a board, --blank, or Ludo with --preset")
    kind = kind_of(output, ("pdf", "svg"))
    look: dict[str, Any] = {"paper": paper.lower(), "ink": ink.lower()}
    with refusing(PasaError):
        subject = _subject(board, preset, rule or [], size, columns)
        if kind == "pdf":
            contents = [printing.print_job(subject, **look)]
        else:
            contents = [page.svg().encode() for page in printing.pages_of(subject, **look)]
    further = (output.with_stem(f"{output.stem}-{n}") for n in range(2, len(contents) + 1))
    files = dict(zip([output, *further], contents, strict=True))
    for path in files:
        check_free(path, force)
    for path, content in files.items():
        write(path, content)


def _subject(
    board: str | None, preset: str | None, rules: list[str], size: int | None, columns: int | None
) -> "Subject":
    from pasa.boards import printing

    changes = dict(read_rule(text, SNAKES if preset is None else LUDO) for text in rules)
    if board is not None:
        return printing.snakes_board(open_board(board, size, columns), changes)
    if preset is None:
        return printing.blank_grid(CLASSIC.size if size is None else size, columns, changes)
    if size is not None or columns is not None:
        refuse("--size and --columns are for Snakes and Ladders, and --preset is for Ludo")
    return printing.ludo_board(preset, changes)

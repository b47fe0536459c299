"""`pasa board`: making, listing, converting and printing boards."""

import json
import secrets
from pathlib import Path
from typing import Annotated, Any

import typer

from pasa.boards.built_in import BUILT_IN
from pasa.boards.design import Design
from pasa.cli.board_input import BoardArgument, Columns, Size, open_board
from pasa.cli.board_output import Force, check_free, kind_of, write
from pasa.cli.board_print import print_board
from pasa.cli.shared import HouseRules, progress_bar, read_rule, refusing
from pasa.common.players import COLOURS
from pasa.errors import PasaError
from pasa.snakes.board import Board
from pasa.snakes.diagram import diagram
from pasa.snakes.options import RULEBOOK
from pasa.snakes.position import SnakesPosition

FILE_KINDS = ("json", "csv", "xlsx")
SEEDS = 1_000_000

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
OUTPUT = typer.Option("--output", "-o", metavar="FILE", help="A .json, .csv or .xlsx file.")

app = typer.Typer(
    help="Make, convert and print boards.\n\nExample: pasa board list", no_args_is_help=True
)


@app.command()
def generate(
    squares: Annotated[int, typer.Option(help="From 12 to 1000.")],
    minutes: Annotated[float, typer.Option(help="How long a game should last, on average.")],
    players: Annotated[int, typer.Option(help="From 1 to 8.")] = 2,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same board.")] = None,
    rule: HouseRules = None,
    columns: Annotated[int | None, typer.Option(help="Squares in a row.")] = None,
    output: Annotated[Path | None, OUTPUT] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Find a Snakes and Ladders board whose game lasts as long as you wish, within 5%.

    Example: pasa board generate --squares 64 --players 3 --minutes 10 -o mine.json
    """
    from pasa.boards.generating.generation import generate_board

    if output:
        _check_output(output, force)
    seed = secrets.randbelow(SEEDS) if seed is None else seed
    with refusing(PasaError), progress_bar() as bar:
        rules: dict[str, Any] = dict(read_rule(text, RULEBOOK) for text in rule or [])
        task = bar.add_task("Trying boards", total=None)
        board = generate_board(
            squares,
            players=players,
            minutes=minutes,
            seed=seed,
            columns=columns,
            progress=lambda done, most: bar.update(task, completed=done, total=most),
            **rules,
        )
    _show(Design(board), as_json)
    who = "one player" if players == 1 else f"{players} players"
    length = _minutes(board, players, rules)
    typer.echo(f"About {length:.3g} minutes for {who}. Seed {seed}.", err=as_json)
    if output:
        _save(Design(board), output)


@app.command("list")
def list_boards(as_json: AsJson = False) -> None:
    """List the built-in boards.

    Example: pasa board list
    """
    rows = [
        {"name": name, "title": d.title, "size": d.board.size, "minutes": _minutes(d.board, 2, {})}
        for name, d in BUILT_IN.items()
    ]
    if as_json:
        typer.echo(json.dumps(rows))
        return
    typer.echo(f"{'Name':<10}{'Title':<20}{'Squares':>7}  Minutes for two")
    for row in rows:
        typer.echo("{name:<10}{title:<20}{size:>7}  {minutes:>15.1f}".format_map(row))


@app.command()
def show(
    board: BoardArgument, size: Size = None, columns: Columns = None, as_json: AsJson = False
) -> None:
    """Show a board as pasa reads it.

    Example: pasa board show garden
    """
    _show(open_board(board, size, columns), as_json)


@app.command()
def export(
    board: BoardArgument,
    output: Annotated[Path, OUTPUT],
    size: Size = None,
    columns: Columns = None,
    force: Force = False,
) -> None:
    """Save a board as JSON, as CSV or as a spreadsheet.

    Example: pasa board export classic -o classic.xlsx
    """
    _check_output(output, force)
    _save(open_board(board, size, columns), output)


app.command("print")(print_board)


def _minutes(board: Board, players: int, rules: dict[str, Any]) -> float:
    from pasa.boards.analysis.exact import game_length

    request = {"board": board, "players": COLOURS[:players], "rules": rules}
    return game_length(SnakesPosition.begin(request)).minutes


def _show(design: Design, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(design.to_json()))
        return
    if design.title:
        typer.echo(design.title)
    typer.echo(diagram(design.board, {}).rstrip())
    typer.echo("^ is a ladder up, v a snake down, and ! turns to miss.")
    for square, question, answer in design.questions:
        typer.echo(f"Square {square}: {question} ({answer})")


def _check_output(path: Path, force: bool) -> None:
    kind_of(path, FILE_KINDS)
    check_free(path, force)


def _save(design: Design, path: Path) -> None:
    from pasa.boards import writing

    kind: Any = kind_of(path, FILE_KINDS)
    write(path, writing.export(design, kind))

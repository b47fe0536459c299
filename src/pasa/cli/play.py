"""`pasa play`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from pasa.cli.board_input import BoardOption, Columns, Size, optional_board
from pasa.cli.shared import HouseRules, read_rules, reading, refuse, refusing, warn
from pasa.common.options import DEFAULT_PRESET
from pasa.errors import PasaError
from pasa.records import position_class, read_file
from pasa.table.refusals import RefusalError


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="ludo|snakes", help="Ludo, unless there is a --board.")
    ] = None,
    people: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES", help="Such as Asha,Ravi=yellow, or how many.", show_default="1"
        ),
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="LEVELS",
            help="Of random, easy, medium and expert, such as easy,Robo=expert; or none.",
            show_default="some, for a person alone",
        ),
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(help="Such as modern, quick or danish.", show_default=DEFAULT_PRESET),
    ] = None,
    rule: HouseRules = None,
    board: BoardOption = None,
    size: Size = None,
    columns: Columns = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved or downloaded game.")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A new file to keep it in.", show_default="ludo-1.json"),
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Only lines of text, as for a screen reader.")
    ] = False,
    pause: Annotated[
        float,
        typer.Option(min=0, max=10, metavar="SECONDS", help="Before a bot acts on the board."),
    ] = 0.6,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
) -> None:
    """Play here in the terminal, with people and bots. The game is saved as it goes.

    Example: pasa play ludo --preset quick --people Asha,Ravi --bots easy,Robo=expert
    """
    from pasa.bots import weights
    from pasa.cli.terminal.dialogue import Dialogue
    from pasa.cli.terminal.match import Match
    from pasa.cli.terminal.plain import Plain
    from pasa.cli.terminal.saving import SaveFile
    from pasa.cli.terminal.screen import Screen, can_draw
    from pasa.cli.terminal.seating import seat

    if not sys.stdin:
        refuse("there is no standard input for the players to type at")
    if resume:
        if rule or {game, people, bots, preset, board, size, columns} != {None}:
            refuse("a saved game has its own players, rules and board; give --resume without them")
        with reading(resume):
            record = read_file(resume)
            match = Match.resumed(record, seed)
            # A table's record is left as it is: it holds the commitment to that table's dice.
            file = SaveFile(resume if resume.is_file() and "dice" not in record else None)
    else:
        if game and game.lower().endswith(".json"):
            refuse("to go on with a saved game, put --resume before its name")
        game = game or ("ludo" if board is None else "snakes")
        with refusing(PasaError, RefusalError):
            kind = position_class(game)
            seating = seat(game, people, bots)
            request = {
                "preset": DEFAULT_PRESET if preset is None else preset,
                "rules": read_rules(rule, kind.rulebook),
                "players": seating.players,
            }
            start = kind.begin(request | _on_board(board, size, columns))
        match, file = Match(start, seating.names, seating.bots, seed), SaveFile()
    if "expert" in match.bots.values():
        with refusing(PasaError):
            weights.available()
    try:
        if save:
            file.keep_as(save, match.record())
        elif not file.path:
            file.keep_anywhere(match.record())
    except FileExistsError:
        refuse(f"{save} is already there; choose another --save, or go on with it by --resume")
    except OSError as error:
        refuse(f"cannot write {save or 'a file for the game'}: {error.strerror}")
    Dialogue(Screen(match, pause) if not plain and can_draw() else Plain(match), file).run()


def _on_board(board: str | None, size: int | None, columns: int | None) -> dict[str, Any]:
    if board == "-":
        refuse("standard input is for the players; give --board a name or a file")
    design = optional_board(board, size, columns)
    if design and design.questions:
        warn("this board's questions are asked only in the browser")
    return {"board": design.board} if design else {}

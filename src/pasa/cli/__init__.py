"""The `pasa` command. Each subcommand imports what it needs, so that the others start quickly."""

import os
import sys
from importlib.metadata import version

import typer

from pasa import referee as protocol
from pasa.cli import board
from pasa.cli.analyse import analyse
from pasa.cli.review import review
from pasa.cli.serve import serve
from pasa.cli.simulate import simulate
from pasa.cli.train import train
from pasa.cli.upkeep import backup, copy_db, prune
from pasa.cli.verify import verify

app = typer.Typer(
    help="Ludo and Snakes and Ladders. With no command, `pasa` serves the game and opens it.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def referee() -> None:
    """Answer questions about the rules: one JSON object a line in, one a line out.

    Example: echo '{"game": "ludo", "play": ["6"]}' | pasa referee
    """
    try:
        protocol.serve(sys.stdin.buffer, sys.stdout)
    except BrokenPipeError:
        # The asker has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


for command in (serve, referee, simulate, analyse, review, train, verify, backup, copy_db, prune):
    app.command()(command)
app.add_typer(board.app, name="board")


def main() -> None:
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(f"pasa {version('pasa')}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    app(arguments, prog_name="pasa")

"""The real `pasa` command, run or only parsed in this process."""

import shlex
from itertools import dropwhile, takewhile

from typer.main import get_command
from typer.testing import CliRunner

from pasa.cli import app, with_command

ROOT_COMMAND = get_command(app)


def run(line, status=0, typed="", **runner):
    arguments = shlex.split(line) if isinstance(line, str) else line
    result = CliRunner(**runner).invoke(app, arguments, input=typed, catch_exceptions=False)
    assert result.exit_code == status, f"{line}\n{result.output}"
    return result


def arguments_of(line):
    """What a line of shell passes to `pasa`; None if it does not run it."""
    for part in line.split(" | "):
        if "pasa" in part:
            words = list(dropwhile(lambda word: "=" in word, shlex.split(part, comments=True)))
            if words[:1] == ["pasa"]:
                return list(takewhile(lambda word: word not in ("<", ">", "&", "&&"), words[1:]))
    return None


def parse(arguments, whole=True):
    """Fails as the command would. Unless `whole`, only the command and flags need be right."""
    command, rest = ROOT_COMMAND, with_command(arguments)
    while rest and hasattr(command, "commands") and not rest[0].startswith("-"):
        command, rest = command.commands[rest[0]], rest[1:]
    if whole and "--help" not in rest:
        command.make_context("pasa", rest)
    flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    assert {word.partition("=")[0] for word in rest if word[:2] == "--"} <= flags | {"--help"}


def every_command(command=ROOT_COMMAND, path=()):
    yield path, command
    for name, below in getattr(command, "commands", {}).items():
        yield from every_command(below, (*path, name))

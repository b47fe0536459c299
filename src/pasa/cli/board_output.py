"""Writing what the board commands make, without losing a file that is already there."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from pasa.cli.shared import refuse
from pasa.common.checks import quoted
from pasa.i18n.phrases import any_of

Force = Annotated[bool, typer.Option("--force", help="Replace a file that is already there.")]


def kind_of(path: Path, kinds: Collection[str]) -> str:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in kinds:
        endings = any_of(f".{kind}" for kind in kinds)
        refuse(f"the output's name must end in {endings}, and {quoted(path.name)} does not")
    return kind


def check_free(path: Path, force: bool) -> None:
    try:
        if not path.parent.is_dir():
            refuse(f"cannot write {path}: there is no folder {path.parent}")
        if not force and path.is_file() and path.stat().st_size:
            refuse(f"{path} is already there; choose another --output, or add --force")
    except OSError as error:
        refuse(f"cannot write {path}: {error.strerror}")


def write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        refuse(f"cannot write {path}: {error.strerror}")
    typer.echo(f"Wrote {path}", err=True)

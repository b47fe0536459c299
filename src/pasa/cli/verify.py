"""`pasa verify`."""

from pathlib import Path
from typing import Annotated

import typer

from pasa.cli.shared import reading, refuse

TAMPERED = 1
PARTLY_CHECKED = 3


def verify(
    record: Annotated[Path, typer.Argument(help="A game downloaded from its table.")],
) -> None:
    """Recompute every roll of a finished game. Exits with 1 if one was tampered with.

    Example: pasa verify ludo-k3m9xq.json
    """
    from pasa.records import read_file
    from pasa.table import verify as dice

    with reading(record):
        verdict = dice.verify(read_file(record))
    if verdict.fault:
        print(verdict.fault)
        raise typer.Exit(TAMPERED)
    proof = verdict.proof
    if not verdict.rolls_checked:
        refuse(f"{record}: no roll in it was made with the dice that it names")
    unchecked = proof.first_roll - 1
    if unchecked:
        print(
            f"Only part of this game can be checked. The record says that its first {unchecked} "
            f"rolls came from a file; the {verdict.rolls_checked} after them are right."
        )
    else:
        print(f"All {verdict.rolls_checked} rolls follow from the committed secret.")
    print(f"Commitment: {proof.commitment}")
    print(f"Players' strings: {', '.join(proof.strings) or 'none'}")
    print(
        "A file cannot show that this commitment was made before the game. "
        "A player's browser can: it noted the commitment in the lobby."
    )
    raise typer.Exit(PARTLY_CHECKED if unchecked else 0)

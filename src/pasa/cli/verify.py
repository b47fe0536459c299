"""`pasa verify`."""

from pathlib import Path
from typing import Annotated

import typer

from pasa.cli.shared import refuse
from pasa.errors import ActionError, PasaError
from pasa.records import read_file
from pasa.tables import verify as dice

TAMPERED = 1


def verify(
    record: Annotated[Path, typer.Argument(help="A game downloaded from its table.")],
) -> None:
    """Recompute every roll of a finished game. Exits with 1 if one was tampered with.

    Example: pasa verify ludo-k3m9xq.json
    """
    try:
        verdict = dice.verify(read_file(record))
    except OSError as error:
        refuse(f"cannot read {record}: {error.strerror}")
    except ActionError as error:
        refuse(f"{record}: at index {error.at} of play, {error}")
    except PasaError as error:
        refuse(f"{record}: {error}")
    if verdict.fault:
        print(verdict.fault)
        raise typer.Exit(TAMPERED)
    proof = verdict.proof
    if not verdict.rolls_checked:
        refuse(f"{record}: no roll in it was made with the dice that it names")
    print(f"All {verdict.rolls_checked} rolls follow from the secret, and it fits its commitment.")
    if proof.first_roll > 1:
        print(f"Not checked: the {proof.first_roll - 1} rolls before, which came from a file.")
    print(f"Commitment: {proof.commitment}")
    print(f"Players' strings: {', '.join(proof.strings) or 'none'}")
    print(
        "A file cannot show that this commitment was made before the game. "
        "A player's browser can: it noted the commitment in the lobby."
    )

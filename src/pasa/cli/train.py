"""`pasa train`."""

import os
import sys
import threading
import time
from pathlib import Path
from typing import Annotated

import typer

from pasa.cli.shared import FAST_EXTRA, HouseRules, progress_bar, read_rules, refuse, refusing
from pasa.common.options import DEFAULT_PRESET
from pasa.errors import PasaError
from pasa.lab.compiled import numba_fault
from pasa.lab.train.recipes import Recipe, recipe_for, shipped_recipes
from pasa.ludo.options import RULEBOOK

SHIPPED_SEED = 1
SECONDS_BETWEEN_LINES = 30


def train(
    preset: Annotated[
        str | None, typer.Option(help="Train for this alone.", show_default="all that ship")
    ] = None,
    rule: HouseRules = None,
    games: Annotated[
        int | None, typer.Option(min=1, help="After the warm-up.", show_default="as shipped")
    ] = None,
    seed: Annotated[int, typer.Option(help="Of the dice and the first weights.")] = SHIPPED_SEED,
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("weights"),
) -> None:
    """Train the expert by self-play: the shipped networks again, or one for your own rules.

    If it is stopped, the same command carries on from its last checkpoint.

    Example: pasa train --preset modern --rule finish=bounce --out weights
    """
    with refusing(PasaError):
        changes = read_rules(rule, RULEBOOK)
        options = RULEBOOK.resolve(preset or DEFAULT_PRESET, changes)
    if fault := numba_fault():
        refuse(f"training needs numba, and {fault}; {FAST_EXTRA}")
    from concurrent.futures import ThreadPoolExecutor

    from pasa.bots.weights import OWN_FOLDER_VARIABLE
    from pasa.lab.train import training

    with refusing(PasaError, OSError):
        if preset or rule:
            parts = [preset or DEFAULT_PRESET, *map(_as_file_name, sorted(changes.items()))]
            name = "-".join(parts)[:200]
            recipes = [recipe_for(name, options, seed, games)]
        else:
            recipes = shipped_recipes(seed, games)
        if out.is_file():
            refuse(f"--out takes a folder, and {out} is a file")
        out.mkdir(parents=True, exist_ok=True)
        finished = [recipe for recipe in recipes if training.is_trained(recipe, out)]
        stop = threading.Event()
        print("Training. The first run compiles for a minute or so.", file=sys.stderr)
        with progress_bar() as bar, ThreadPoolExecutor(os.cpu_count()) as threads:

            def run(recipe: Recipe) -> str:
                if recipe in finished:
                    return f"Kept {recipe.file_in(out)}, which is already trained like this"
                task = bar.add_task(recipe.name, total=recipe.effort)
                told_at = time.monotonic()

                def progress(done: float) -> None:
                    nonlocal told_at
                    if stop.is_set():
                        raise InterruptedError
                    bar.update(task, completed=done)
                    if bar.disable and time.monotonic() - told_at > SECONDS_BETWEEN_LINES:
                        told_at = time.monotonic()
                        print(f"{recipe.name}: {done / recipe.effort:.0%}", file=sys.stderr)

                return f"Wrote {training.train(recipe, out, progress)}"

            try:
                for outcome in threads.map(run, recipes):
                    print(outcome, flush=True)
            finally:
                stop.set()
    print(f"To play with it, set {OWN_FOLDER_VARIABLE}={out}")


def _as_file_name(change: tuple[str, object]) -> str:
    key, value = change
    return f"{key}={''.join(map(str, value)) if isinstance(value, list) else value}".lower()

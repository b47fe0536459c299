"""`pasa review`."""

import json
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from pasa.cli.shared import progress_bar, reading, refusing
from pasa.errors import PasaError
from pasa.i18n.phrases import from_json

GRAPH_WIDTH = 60
BARS = " .:-=+*#%@"


def review(
    record: Annotated[Path, typer.Argument(help="A saved or downloaded game.")],
    as_json: Annotated[bool, typer.Option("--json", help="Every figure, as JSON.")] = False,
) -> None:
    """Was it luck, or was it me? Each player's chances, dice, choices and deciding moments.

    Example: pasa review ludo-k3m9xq.json
    """
    from pasa.bots import weights
    from pasa.lab.review.game import PARTS, judge_part, summarise
    from pasa.records import checked_record, read_file
    from pasa.table.record import filed_names
    from pasa.table.text import clean_name

    with refusing(PasaError):
        weights.available()
    with reading(record), progress_bar() as bar:
        game = checked_record(read_file(record))
        names = {colour: clean_name(name) for colour, name in filed_names(game)[0].items()}
        parts = bar.track(range(PARTS), description="Reviewing")
        result = summarise(game, [each for part in parts for each in judge_part(game, part)])
    if as_json:
        print(json.dumps(result))
        return
    print(f'Chance of winning as the game went on ("{BARS[1]}" is little, "@" is sure):')
    for index, colour in enumerate(result["players"]):
        graph = _graph([row[index] for row in result["chances"]])
        print(f"  |{graph}| {from_json({'who': colour}, names)}")
    print(from_json(result["caveat"], names))
    for colour, report in result["reports"].items():
        print(f"\n== {from_json({'who': colour}, names)} ==")
        print(*(from_json(line, names) for line in (report["verdict"], *report["lines"])), sep="\n")
        for moment in report["moments"]:
            _print_moment(game, moment, names)


def _graph(chances: Sequence[float]) -> str:
    picked = (chances[(len(chances) - 1) * x // (GRAPH_WIDTH - 1)] for x in range(GRAPH_WIDTH))
    return "".join(BARS[round(chance * (len(BARS) - 1))] for chance in picked)


def _print_moment(
    game: Mapping[str, Any], moment: Mapping[str, Any], names: Mapping[str, str]
) -> None:
    from pasa.records import replay

    print(f"\nStep {moment['ply'] + 1}. {from_json(moment['line'], names)}")
    notes = [
        f"{heading}: {choice['action']}  "
        + ", ".join(from_json(part, names) for part in (choice["title"], *choice["effects"]))
        for heading in ("played", "better")
        if (choice := moment.get(heading))
    ]
    position = next(islice(replay(game), moment["ply"], None))
    print(*notes, position.diagram(), sep="\n")

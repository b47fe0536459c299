"""What `pasa simulate` prints: a table, CSV or JSON."""

import csv
import json
import sys
from collections.abc import Mapping
from typing import Any

from pasa.boards.analysis.pace import minutes_for
from pasa.lab.simulate.results import Simulation, share_of


def _figures(game: str, title: str, result: Simulation) -> dict[str, Any]:
    typical = result.rolls_within(0.5)
    return {"rules": title, **result.to_json(), "minutes": typical and minutes_for(game, typical)}


def print_json(game: str, results: Mapping[str, Simulation]) -> None:
    first, *others = (_figures(game, *result) for result in results.items())
    print(json.dumps(first | {"versus": others}))


def print_csv(game: str, results: Mapping[str, Simulation]) -> None:
    overall = ["games", "cut_off", "rolls", "seconds", "captures", "mean_rolls", "minutes"]
    overall += ["rolls_p10", "rolls_p50", "rolls_p90"]
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["rules", "by", "name", "wins", "share", "low", "high", *overall, "seed"])
    for title, result in results.items():
        rest = [_figures(game, title, result)[key] for key in (*overall, "seed")]
        bots = enumerate(zip(result.bots, result.wins, strict=True), 1)
        rows = [(f"bot {number}", bot, wins) for number, (bot, wins) in bots]
        rows += [("seat", colour, wins) for colour, wins in result.seat_wins.items()]
        for by, name, wins in rows:
            share = (round(part, 5) for part in share_of(wins, result.games))
            writer.writerow([title, by, name, wins, *share, *rest])


def print_table(game: str, results: Mapping[str, Simulation]) -> None:
    from rich.console import Console
    from rich.table import Table

    columns = [_column(game, title, result) for title, result in results.items()]
    table = Table("", *results, box=None, caption_justify="left")
    for heading in columns[0]:
        table.add_row(heading, *(column[heading] for column in columns))
    # Wider than the window if need be: folded figures are worse than a long line.
    Console(markup=False, highlight=False, width=30 + 40 * len(results)).print(table, crop=False)
    print(f"\nWins are with their 95% intervals. Seed {next(iter(results.values())).seed}.")


def _column(game: str, title: str, result: Simulation) -> dict[str, str]:
    figures = _figures(game, title, result)
    shortest, typical, longest = (figures[f"rolls_p{p}"] or "?" for p in (10, 50, 90))
    bots = enumerate(zip(result.bots, result.win_shares, strict=True), 1)
    return {
        "Games": f"{result.games:,}",
        "Cut off, unfinished": f"{result.cut_off:,}",
        **{f"Bot {number}: {bot}": str(share) for number, (bot, share) in bots},
        **{f"Seat: {colour}": str(share) for colour, share in result.seat_shares.items()},
        "Rolls, median": str(typical),
        "Rolls, 8 games in 10": f"{shortest} to {longest}" if longest != "?" else "?",
        "Minutes, median": str(figures["minutes"] or "?"),
        **({"Captures a game": f"{result.captures / result.games:.1f}"} if game == "ludo" else {}),
        "Rolls a second": f"{result.rolls / result.seconds:,.0f}",
    }

"""How many wishes the board generator meets, and in how many seconds of one core."""

import statistics
import time

from pasa.boards.generating.generation import generate_board
from pasa.errors import BoardError

SIZES = (20, 30, 50, 100, 200, 400)
PLAYERS = (1, 3, 6)
MINUTES = (3, 10, 20, 45)


def main() -> None:
    seconds: dict[str, list[float]] = {"met": [], "not met": []}
    for size in SIZES:
        for players in PLAYERS:
            missed = []
            for minutes in MINUTES:
                began, outcome = time.process_time(), "met"
                try:
                    generate_board(size, players=players, minutes=minutes, seed=1)
                except BoardError as error:
                    outcome = "not met"
                    missed.append(f"\n    {minutes} minutes: {error}")
                seconds[outcome].append(time.process_time() - began)
            print(f"{size} squares, {players} playing:", "".join(missed) or "all met", flush=True)
    for outcome, times in seconds.items():
        median, most = statistics.median(times), max(times)
        print(f"{len(times)} {outcome}: median {median:.1f} s, at most {most:.1f} s")


if __name__ == "__main__":
    main()

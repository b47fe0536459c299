"""The time and memory of `pasa.analyse`, each board in a process of its own.

Run: python benchmarks/analysis.py [WORD]   (only the boards whose name has the word)
"""

import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import pasa
from pasa.boards.analysis.exact import analyse

SIZE = 10_000
MOST_MIB = 300


def scattered(
    jumps: int, reach: int = SIZE, penalties: int = 0, snakes: bool = False
) -> pasa.Board:
    """Jumps between random squares, at most `reach` apart; with `snakes`, all of them down."""
    chance = random.Random(1)
    # Every sixth square is free of jumps, so that the board can always be finished.
    squares = chance.sample(
        [s for s in range(2, SIZE - 20) if s % 6 or not jumps], jumps + penalties
    )
    starts, ends = set(squares[:jumps]), {}
    for start in squares[:jumps]:
        end = start
        while end in starts:
            top = start if snakes else min(start + reach, SIZE - 20)
            end = chance.randrange(max(1, start - reach), top)
        ends[start] = end
    return pasa.Board(SIZE, ends, dict.fromkeys(squares[jumps:], 9))


SIXES = {"six_again": True, "third_six": "end_turn"}
BOARDS: dict[str, tuple[pasa.Board | None, dict[str, object]]] = {
    "classic": (None, {}),
    "classic, sixes": (None, SIXES),
    "empty": (scattered(0), {}),
    "empty, die 2": (scattered(0), {"die": 2}),
    "empty, die 20, sixes": (scattered(0), {"die": 20, **SIXES}),
    "empty, six again": (scattered(0), {"six_again": True}),
    "20 long jumps": (scattered(20), {}),
    "200 long jumps": (scattered(200), {}),
    "200 long jumps, six again": (scattered(200), {"six_again": True}),
    "2,000 long jumps": (scattered(2000), {}),
    "4,000 long jumps, die 20": (scattered(4000), {"die": 20}),
    "2,000 long jumps, die 20, sixes": (scattered(2000), {"die": 20, **SIXES}),
    "2,000 short jumps": (scattered(2000, 30), {}),
    "1,000 middling jumps": (scattered(1000, 300), {}),
    "1,000 penalties of 9": (scattered(0, penalties=1000), {}),
    "1,000 penalties, 500 jumps": (scattered(500, penalties=1000), {}),
    "9,000 penalties of 9": (scattered(0, penalties=9000), {}),
    "4,000 middling jumps": (scattered(4000, 300), {}),
    "100 long snakes": (scattered(100, snakes=True), {}),
    "1,500 long snakes": (scattered(1500, snakes=True), {}),
    "4,000 long snakes, die 20": (scattered(4000, snakes=True), {"die": 20}),
}


def measure(name: str) -> str:
    board, rules = BOARDS[name]
    game = pasa.Snakes(players=2, board=board, **rules)
    analyse(pasa.Snakes())  # imports are not timed
    times = []
    for _ in range(1 if board else 20):
        began = time.perf_counter()
        result = analyse(game)
        times.append(time.perf_counter() - began)
    seconds = sorted(times)[len(times) // 2]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    mib = peak / (2**20 if sys.platform == "darwin" else 2**10)
    verdict = "met" if seconds <= (2 if board else 0.02) and mib <= MOST_MIB else "MISSED"
    mean = f"{result.mean_turns:.6g}" if result.mean_turns else "?"
    warned = ", warned" if result.warning else ""
    return f"{name:32}{seconds * 1000:7,.0f} ms{mib:5.0f} MiB  {verdict:7} mean {mean}{warned}"


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for line in pool.map(measure, [name for name in BOARDS if "".join(sys.argv[1:]) in name]):
            print(line, flush=True)

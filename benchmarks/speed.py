"""Rolls a second between four random players on one core, beside OpenSpiel and ludopy.

Needs `pip install open_spiel ludopy`. Each figure is the median of its rounds, which take turns.
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import ludopy
import pyspiel

import pasa
from pasa.records import GAMES

ROUNDS = 9


def open_spiel() -> float:
    """`maedn`, played wholly in C++. Making the states and counting the rolls is not timed."""
    game = pyspiel.load_game("maedn", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    states = [game.new_initial_state() for _ in range(1500)]
    began = time.perf_counter()
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    seconds = time.perf_counter() - began
    chance = int(pyspiel.PlayerId.CHANCE)
    return sum(step.player == chance for s in states for step in s.full_history()) / seconds


def ludo_py() -> float:
    rolls, began = 0, time.perf_counter()
    for _ in range(20):
        game, won = ludopy.Game(), False
        while not won:
            (_, movable, *_), _ = game.get_observation()
            won = game.answer_observation(random.choice(movable) if len(movable) else -1)[-1]
            rolls += 1
    return rolls / (time.perf_counter() - began)


def ours(game: pasa.Ludo | pasa.Snakes, games: int, workers: int = 1) -> float:
    result = pasa.simulate(game, games=games, workers=workers, seed=1)
    return result.rolls / result.seconds


def main() -> None:
    runs: dict[str, Callable[[], float]] = {"OpenSpiel maedn": open_spiel, "ludopy": ludo_py}
    for preset in GAMES["ludo"].rulebook.presets:
        runs[preset] = partial(
            ours, pasa.Ludo(preset), 30_000 if preset in ("modern", "quick") else 6000
        )
    runs["modern, two workers"] = partial(ours, pasa.Ludo("modern"), 60_000, workers=2)
    runs["Snakes and Ladders"] = partial(ours, pasa.Snakes(players=4), 500_000)
    rounds = []
    for number in range(ROUNDS):
        print(f"Round {number + 1} of {ROUNDS}", flush=True)
        rounds.append({name: run() for name, run in runs.items()})
    speeds = {name: statistics.median(each[name] for each in rounds) for name in runs}
    for name, speed in speeds.items():
        print(f"| {name} | {speed:,.0f} | {speed / speeds['OpenSpiel maedn']:.2f} |")
    print(f"Two workers against one: {speeds['modern, two workers'] / speeds['modern']:.2f}")


if __name__ == "__main__":
    main()

"""How long the expert's decisions and a review take, interpreted. Neither ever uses numba."""

import random
import statistics
import time

import pasa
from pasa.lab.review.game import PARTS, judge_part, summarise
from pasa.records import GAMES

GAMES_EACH = 3
HARDEST = pasa.Ludo("indian", teams="shared", again_on=[1, 6], enter_on=range(1, 7))


def measure(name: str, start: pasa.Ludo) -> None:
    decisions, reviews = [], []
    for _ in range(GAMES_EACH):
        game = start.copy()
        while not game.is_over:
            if game.phase != "move":
                game.roll()
                continue
            began = time.perf_counter()
            move = pasa.choose_move(game, "expert")
            if len(game.legal_moves) > 1:
                decisions.append(1000 * (time.perf_counter() - began))
            game.move(move)
        record, began = game.record(), time.perf_counter()
        summarise(record, [each for part in range(PARTS) for each in judge_part(record, part)])
        reviews.append(time.perf_counter() - began)
    figures = statistics.median(decisions), max(decisions), statistics.median(reviews)
    print(f"| {name} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |", flush=True)


if __name__ == "__main__":
    random.seed(1)
    for preset in GAMES["ludo"].rulebook.presets:
        measure(f"`{preset}`", pasa.Ludo(preset))
    measure("Two dice, shared teams, any number enters", HARDEST)

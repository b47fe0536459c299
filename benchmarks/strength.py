"""Each bot against three of the level below, under every preset; a team against the other team."""

import sys
from itertools import pairwise

import pasa
from pasa.records import GAMES

LEVELS = ("random", "easy", "medium", "expert")


def main(games: int = 20_000, expert_games: int = 3000) -> None:
    for preset in GAMES["ludo"].rulebook.presets:
        game = pasa.Ludo(preset)
        teams = game.rules["teams"] != "off"
        cells = []
        for weaker, bot in pairwise(LEVELS):
            seats = [bot, weaker, bot if teams else weaker, weaker]
            count = expert_games if bot == "expert" else games
            cells.append(str(pasa.simulate(game, seats, games=count, seed=1).win_shares[0]))
        print(f"| `{preset}` | {50 if teams else 25}% | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

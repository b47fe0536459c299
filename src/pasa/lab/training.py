"""Training the expert's networks by self-play. It needs numba."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pasa.bots import fitting, weights
from pasa.bots.core.features import COIN_ROWS, HELD_ROWS, ROWS
from pasa.bots.core.network import HIDDEN
from pasa.bots.mind import mind_with
from pasa.bots.weights import Weights
from pasa.common.options import Faces, Options
from pasa.errors import PasaError
from pasa.lab import compiled
from pasa.lab.core.chance import STREAMS_SIZE
from pasa.lab.core.self_play import Lesson
from pasa.lab.seeds import seed_words
from pasa.ludo.core.moves import MAX_MOVES
from pasa.ludo.core.state import STATE_SIZE
from pasa.ludo.core.track import COLOURS
from pasa.ludo.options import RULEBOOK, core_rules

GAMES_A_LESSON = 5
LONGEST_GAME = 3000  # positions; one that is longer is learnt from as far as it got
CHECKPOINT_SECONDS = 15

# First, quick games learnt from their outcomes. Then slower ones, in which each position is
# taught the mean over all rolls: with the luck taken out, far fewer games are needed.
WARM_UP_RATE = 0.02
WARM_UP_MEMORY = 0.8
RATE = 0.1
WARM_UP_COST = 0.15  # of a game without luck, for the progress bar

USUAL_GAMES = 6000
WARM_UP_GAMES = 12_000
MIXED = "mixed"
SHIPPED_GAMES = {
    "modern": 40_000,
    MIXED: 15_000,
    "classic": 36_000,
    "indian": 4000,
    "quick": 20_000,
}

ALL_SEATS = 0b1111
SEATINGS = (ALL_SEATS,) * 4 + (0b0111, 0b0101, ALL_SEATS, 0b0011, ALL_SEATS, 0b0101)
CHANCE_OF_A_HOUSE_RULE = 0.2


@dataclass(frozen=True)
class Recipe:
    """All that decides a network."""

    name: str
    rules: dict[str, Any] | None  # None for a mix of all kinds
    seed: int
    games: int
    warm_up: int

    @property
    def effort(self) -> float:
        return self.effort_of(self.warm_up + self.games)

    def effort_of(self, played: int) -> float:
        return WARM_UP_COST * min(played, self.warm_up) + max(played - self.warm_up, 0)


def recipe_for(name: str, options: Options | None, seed: int, games: int | None) -> Recipe:
    rules = None
    if options is not None:
        core_rules(options, COLOURS)
        rules = json.loads(json.dumps(dict(options)))
    games = games or SHIPPED_GAMES.get(name, USUAL_GAMES)
    return Recipe(name, rules, seed, games, warm_up=min(WARM_UP_GAMES, 4 * games))


def shipped_recipes(seed: int, games: int | None) -> list[Recipe]:
    everything: dict[str, Options | None] = {MIXED: None, **RULEBOOK.presets}
    longest_first = sorted(everything, key=lambda name: name not in ("modern", MIXED, "indian"))
    return [recipe_for(name, everything[name], seed, games) for name in longest_first]


def train(recipe: Recipe, folder: Path, progress: Callable[[float], None]) -> Path:
    """Write the network into `folder`. A checkpoint there, of the same recipe, is carried on."""
    checkpoint = folder / f"{recipe.name}.checkpoint"
    rows, output, header = _resumed(recipe, checkpoint) or _untrained(recipe)
    saved_at = time.monotonic()
    for options, lesson in _lessons(recipe, header["played"]):
        if recipe.rules:
            _learn(options, lesson, rows, output)
        else:
            before = fitting.fitted_rows(Weights(rows, output, asdict(recipe)), options)
            _learn(options, lesson, after := before.copy(), output)
            fitting.absorb(rows, options, after - before)
        played = lesson.first + lesson.games
        if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            weights.write(checkpoint, Weights(rows, output, asdict(recipe) | {"played": played}))
            saved_at = time.monotonic()
        progress(recipe.effort_of(played))
    rows, output = np.round(rows * weights.SCALE), np.round(output * weights.SCALE)
    if not all(np.abs(array).max() <= np.iinfo(np.int16).max for array in (rows, output)):
        raise PasaError(f"training {recipe.name} went astray; try another seed")
    target = folder / f"{recipe.name}.npz"
    weights.write(target, Weights(rows.astype(np.int16), output.astype(np.int16), asdict(recipe)))
    checkpoint.unlink(missing_ok=True)
    return target


def _learn(options: Options, lesson: Lesson, rows: NDArray[Any], output: NDArray[Any]) -> None:
    rules = core_rules({**options, "opening": "first_seat", "places": False}, COLOURS)
    compiled.learn(rules, lesson, compiled.as_arrays(mind_with(rules, rows, output, 1.0)))


def _resumed(recipe: Recipe, checkpoint: Path) -> Weights | None:
    if not checkpoint.exists():
        return None
    saved = weights.read(checkpoint)
    if any(saved.header.get(key) != value for key, value in asdict(recipe).items()):
        raise PasaError(f"{checkpoint} is of another training run; delete it, or change --out")
    return saved


def _untrained(recipe: Recipe) -> Weights:
    # Python's generator, since NumPy's may change between versions.
    chance = Random(recipe.seed)
    rows = np.zeros((ROWS if recipe.rules else weights.MIXED_ROWS, HIDDEN), np.float32)
    rows[COIN_ROWS:HELD_ROWS] = [
        [(chance.random() - 0.5) / 4 for _ in range(HIDDEN)] for _ in range(COIN_ROWS, HELD_ROWS)
    ]
    output = np.resize(np.array([0.2, -0.2], np.float32), HIDDEN)
    return Weights(rows, output, {"played": 0})


def _lessons(recipe: Recipe, played: int) -> Iterator[tuple[Options, Lesson]]:
    states = np.zeros((LONGEST_GAME, STATE_SIZE), np.int64)
    total = recipe.warm_up + recipe.games
    for first in range(played, total, GAMES_A_LESSON):
        options = recipe.rules or _some_rules(Random(f"{recipe.seed}/{first}"))
        seated = SEATINGS[first // GAMES_A_LESSON % len(SEATINGS)]
        warming_up = first < recipe.warm_up
        lesson = Lesson(
            seed=seed_words(recipe.seed),
            first=first,
            games=min(GAMES_A_LESSON, total - first),
            seated=seated if options["teams"] == "off" else ALL_SEATS,
            rate=WARM_UP_RATE if warming_up else RATE * (total - first) / recipe.games,
            memory=WARM_UP_MEMORY if warming_up else 0.0,
            without_luck=not warming_up,
            states=states,  # type: ignore[arg-type]
            streams=[0] * STREAMS_SIZE,
            moves=[0] * MAX_MOVES,
            target=[0.0] * COLOURS,
        )
        yield options, compiled.as_arrays(lesson)


def _some_rules(chance: Random) -> Options:
    options = dict(chance.choice(list(RULEBOOK.presets.values())))
    for name, option in RULEBOOK.options.items():
        if chance.random() < CHANCE_OF_A_HOUSE_RULE:
            if isinstance(option, Faces):
                options[name] = chance.sample(range(1, 7), chance.randint(option.fewest, 2))
            else:
                options[name] = chance.choice(option.values)
    if options["third_six"] == "off":
        options["rolls"] = "one_by_one"
    return options

"""Batches of whole games. Game `first + n` fills row `n` of `results`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from pasa.bots.core.choice import Level, decide
from pasa.bots.core.search import Mind
from pasa.bots.core.simple import below
from pasa.common.seats import FINISHED, PHASE, PLACES, TURN, Ints, Phase, copy_into
from pasa.lab.compiled.random_numbers import BOTS, DICE, draw, seed_streams
from pasa.ludo.core import rules as ludo_rules
from pasa.ludo.core import turn as ludo
from pasa.ludo.core.state import FACES
from pasa.ludo.core.use_all import Scratch
from pasa.snakes import core as snakes

# A user's own function, given the game's number, the state and the legal moves.
Guest: TypeAlias = Callable[[int, Ints, Ints], int]

FIRST_GUEST = max(Level) + 1

# The columns of `results`.
ROLLS = 0
CAPTURES = 1
WINNERS = 2  # a bit for each seat; none if the game was cut off
COLUMNS = 3


class Batch(NamedTuple):
    seed: Ints
    first: int
    most_rolls: int
    start: Ints
    seats: Ints  # those that play
    levels: Ints  # a bot for each; in game g the first sits g seats further on
    results: list[Ints]
    state: Ints  # working space
    streams: Ints  # likewise


def ask_guest(guests: Sequence[Guest], level: int, game: int, state: Ints, moves: Ints) -> int:
    """Compiled code has no guests: a game with one is always interpreted."""
    return guests[level - FIRST_GUEST](game, state, moves)


def count_bits(mask: int) -> int:
    count = 0
    while mask != 0:
        mask &= mask - 1
        count += 1
    return count


def throw(rules: ludo_rules.Rules, state: Ints, streams: Ints) -> None:
    first = below(draw(streams, DICE), FACES) + 1
    second = below(draw(streams, DICE), FACES) + 1 if rules.dice == 2 else first
    ludo.roll(rules, state, first, second)


def play_ludo(
    rules: ludo_rules.Rules,
    batch: Batch,
    by_seat: Ints,
    moves: Ints,
    scratch: Scratch,
    mind: Mind | None,
    guests: Sequence[Guest] | None,
) -> None:
    state, streams = batch.state, batch.streams
    for row in range(len(batch.results)):
        game = batch.first + row
        seed_streams(streams, batch.seed, game)
        copy_into(state, batch.start)
        for entry in range(len(batch.seats)):
            by_seat[batch.seats[(entry + game) % len(batch.seats)]] = batch.levels[entry]
        rolls = captures = 0
        while state[PHASE] != Phase.OVER:
            listed = ludo.settle(rules, state, moves, scratch)
            if listed > 0:
                level = by_seat[state[TURN]]
                if guests is not None and level >= FIRST_GUEST:
                    index = ask_guest(guests, level, game, state, moves[:listed])
                else:
                    chance = draw(streams, BOTS)
                    index = decide(level, rules, state, moves, listed, chance, scratch, mind)
                captures += count_bits(ludo.play(rules, state, moves[index]))
            elif rolls < batch.most_rolls:
                throw(rules, state, streams)
                rolls += 1
            else:
                break
        note(batch.results[row], state, rolls, captures, rules.teams != ludo_rules.Teams.OFF)


def play_snakes(rules: snakes.Rules, batch: Batch, layout: snakes.Layout) -> None:
    state, streams = batch.state, batch.streams
    for row in range(len(batch.results)):
        seed_streams(streams, batch.seed, batch.first + row)
        copy_into(state, batch.start)
        rolls = 0
        while state[PHASE] != Phase.OVER and rolls < batch.most_rolls:
            snakes.roll(rules, layout, state, below(draw(streams, DICE), rules.die) + 1)
            rolls += 1
        note(batch.results[row], state, rolls, 0, False)


def note(result: Ints, state: Ints, rolls: int, captures: int, teams: bool) -> None:
    result[ROLLS] = rolls
    result[CAPTURES] = captures
    if state[PHASE] != Phase.OVER:
        result[WINNERS] = 0
    elif teams:
        result[WINNERS] = state[FINISHED] & (state[FINISHED] >> 2 | state[FINISHED] << 2)
    else:
        result[WINNERS] = 1 << state[PLACES]

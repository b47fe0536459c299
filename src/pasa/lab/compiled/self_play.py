"""Learning from games against oneself, by TD(lambda). Only ever run compiled."""

from typing import NamedTuple

from pasa.bots.core.network import Floats, estimate
from pasa.bots.core.search import REPLY, ROLLED, Mind, best_reply, over_all_rolls
from pasa.bots.core.simple import below
from pasa.common.seats import PHASE, Ints, Phase, copy_into
from pasa.lab.compiled.descent import Examples, keep, revise, teach
from pasa.lab.compiled.playouts import throw
from pasa.lab.compiled.random_numbers import BOTS, draw, seed_streams
from pasa.ludo.core.moves import FORMS_PILE, count_of
from pasa.ludo.core.rules import Rules, Teams
from pasa.ludo.core.track import COLOURS
from pasa.ludo.core.turn import new_game, play, settle

MEMORY = 0.8  # lambda
MOVES_TO_AN_EXPERIMENT = 10
# Working out a target without luck costs far more than teaching it, so recent ones are repeated.
REVISIONS = 4


class Lesson(NamedTuple):
    seed: Ints
    first: int
    games: int
    seated: int
    rate: float
    without_luck: bool
    states: list[Ints]  # working space: the positions of a game, as many as it may have
    streams: Ints
    moves: Ints
    target: Floats


def experiment(lesson: Lesson, listed: int, best: int) -> int:
    """Now and then another move than the best, and often one that makes or moves a pile.

    Left to itself the network never learns what people's positions, and their piles, are worth.
    """
    if below(draw(lesson.streams, BOTS), MOVES_TO_AN_EXPERIMENT) == 0:
        return below(draw(lesson.streams, BOTS), listed)
    for index in range(listed):
        move = lesson.moves[index]
        if (move & FORMS_PILE or count_of(move) > 1) and draw(lesson.streams, BOTS) & 1:
            return index
    return best


def play_game(rules: Rules, lesson: Lesson, mind: Mind, exploring: bool) -> int:
    """Play by the network's first impressions. Returns the index of the last position kept."""
    last = listed = 0
    state = lesson.states[0]
    new_game(rules, state, lesson.seated)
    while state[PHASE] != Phase.OVER and last + 1 < len(lesson.states):
        last += 1
        copy_into(lesson.states[last], state)
        state = lesson.states[last]
        if listed == 0:
            throw(rules, state, lesson.streams)
            listed = settle(rules, state, lesson.moves, mind.scratch)
        # The search never asks about a position straight after a roll, so none is kept.
        if listed > 0:
            best = best_reply(mind, state, lesson.seated, lesson.moves, listed) if listed > 1 else 0
            if exploring:
                best = experiment(lesson, listed, best)
            play(rules, state, lesson.moves[best])
            listed = settle(rules, state, lesson.moves, mind.scratch)
    return last


def best_play(rules: Rules, state: Ints, lesson: Lesson, mind: Mind) -> int:
    """Work out the shares after one more step played best; return the level that holds them."""
    if state[PHASE] == Phase.ROLL:
        over_all_rolls(mind, state, lesson.seated)
        return ROLLED
    listed = settle(rules, state, lesson.moves, mind.scratch)
    best_reply(mind, state, lesson.seated, lesson.moves, listed)
    return REPLY


def learn(rules: Rules, lesson: Lesson, mind: Mind, examples: Examples) -> None:
    network, target, shares = mind.network, lesson.target, mind.shares[REPLY]
    teams = rules.teams != Teams.OFF
    for game in range(lesson.first, lesson.first + lesson.games):
        seed_streams(lesson.streams, lesson.seed, game)
        last = play_game(rules, lesson, mind, lesson.without_luck and game % 2 == 0)
        estimate(rules, lesson.states[last], lesson.seated, network, target)
        for index in range(last - 1, -1, -1):
            state = lesson.states[index]
            if lesson.without_luck:
                level = best_play(rules, state, lesson, mind)
                for colour in range(COLOURS):
                    target[colour] = mind.shares[level][colour]
            estimate(rules, state, lesson.seated, network, shares)
            teach(network, lesson.seated, teams, shares, target, lesson.rate)
            if lesson.without_luck:
                keep(examples, network.facts, lesson.seated, teams, target)
                for _ in range(REVISIONS):
                    revise(network, examples, lesson.rate, draw(lesson.streams, BOTS), shares)
            else:
                for colour in range(COLOURS):
                    target[colour] = shares[colour] + MEMORY * (target[colour] - shares[colour])

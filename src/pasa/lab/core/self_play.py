"""Learning from games against oneself, by TD(lambda). Only ever run compiled."""

from typing import NamedTuple

from pasa.bots.core.features import MOST_FACTS
from pasa.bots.core.network import HIDDEN, Floats, Network, estimate
from pasa.bots.core.search import REPLY, ROLLED, Mind, best_reply, over_all_rolls
from pasa.common.seats import PHASE, SEATED, Ints, Phase, copy_into, has
from pasa.lab.core.chance import BOTS, draw, seed_streams
from pasa.lab.core.playouts import throw
from pasa.ludo.core.moves import FORMS_PILE, count_of
from pasa.ludo.core.rules import Rules, Teams
from pasa.ludo.core.track import COLOURS
from pasa.ludo.core.turn import new_game, play, settle

OUTPUT_RATE = 0.1  # of the rows' rate, as every position moves all of the output weights


class Lesson(NamedTuple):
    seed: Ints
    first: int
    games: int
    seated: int
    rate: float
    memory: float  # lambda
    without_luck: bool
    states: list[Ints]  # working space: the positions of a game, as many as it may have
    streams: Ints
    moves: Ints
    target: Floats


def teach(network: Network, colour: int, error: float) -> None:
    """One step of gradient descent on a colour's strength. `hidden` becomes the rows' change."""
    hidden = network.hidden[colour]
    for unit in range(HIDDEN):
        active = max(hidden[unit], 0)
        hidden[unit] = error * network.output[unit] if active > 0 else 0
        network.output[unit] += OUTPUT_RATE * error * active
    first = colour * MOST_FACTS
    for index in range(first + 1, first + 1 + network.facts[first]):
        row = network.rows[network.facts[index]]
        for unit in range(HIDDEN):
            row[unit] += hidden[unit]


def experiment(lesson: Lesson, listed: int, best: int) -> int:
    """Now and then, a move that makes or moves a pile instead of the best.

    Left to itself the network gives piles up early, and so never learns what people's are worth.
    """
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


def learn(rules: Rules, lesson: Lesson, mind: Mind) -> None:
    network, target, shares = mind.network, lesson.target, mind.shares[REPLY]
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
            for colour in range(COLOURS):
                error = target[colour] - shares[colour]
                if has(state[SEATED], colour):
                    teach(network, colour, lesson.rate * error * (1 + (rules.teams != Teams.OFF)))
                target[colour] = shares[colour] + lesson.memory * error

"""Gradient descent: on one position, and again on those that were kept. Only ever run compiled."""

from typing import NamedTuple

import numpy as np

from pasa.bots.core.features import MOST_FACTS
from pasa.bots.core.network import HIDDEN, Floats, Network, weigh
from pasa.bots.core.simple import below
from pasa.common.seats import Ints, has
from pasa.ludo.core.track import COLOURS

OUTPUT_RATE = 0.1  # of the rows' rate, as every position moves all of the output weights


class Examples(NamedTuple):
    """Positions as the network was shown them, so that they need no rules, and what was taught."""

    facts: list[Ints]
    targets: list[Floats]
    seated: Ints
    teams: Ints
    kept: Ints  # one counter, of the overwritten too


def descend(network: Network, colour: int, error: float) -> None:
    """One step on a colour's strength, which was just worked out. `hidden` becomes the change."""
    hidden = network.hidden[colour]
    step, output_step = np.float32(error), np.float32(OUTPUT_RATE * error)
    for unit in range(HIDDEN):
        active = max(hidden[unit], np.float32(0))
        hidden[unit] = step * network.output[unit] if active > 0 else np.float32(0)
        network.output[unit] += output_step * active
    first = colour * MOST_FACTS
    for index in range(first + 1, first + 1 + network.facts[first]):
        row = network.rows[network.facts[index]]
        for unit in range(HIDDEN):
            row[unit] += hidden[unit]


def teach(
    network: Network, seated: int, teams: bool, shares: Floats, target: Floats, rate: float
) -> None:
    for colour in range(COLOURS):
        if has(seated, colour):
            descend(network, colour, rate * (target[colour] - shares[colour]) * (1 + teams))


def copy_facts(target: Ints, source: Ints) -> None:
    for first in range(0, COLOURS * MOST_FACTS, MOST_FACTS):
        for index in range(first, first + 1 + source[first]):
            target[index] = source[index]


def keep(examples: Examples, facts: Ints, seated: int, teams: bool, target: Floats) -> None:
    slot = examples.kept[0] % len(examples.seated)
    examples.kept[0] += 1
    copy_facts(examples.facts[slot], facts)
    examples.seated[slot], examples.teams[slot] = seated, teams
    for colour in range(COLOURS):
        examples.targets[slot][colour] = target[colour]


def revise(network: Network, examples: Examples, rate: float, chance: int, shares: Floats) -> None:
    """Teach one of the examples again, picked by the random number `chance`."""
    slot = below(chance, min(examples.kept[0], len(examples.seated)))
    copy_facts(network.facts, examples.facts[slot])
    seated, teams = examples.seated[slot], examples.teams[slot] != 0
    weigh(network, seated, teams, shares)
    teach(network, seated, teams, shares, examples.targets[slot], rate)

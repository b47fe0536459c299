"""The value network: from each colour's facts, through one hidden layer, to its chance of winning.

The weights for play are integers, so that NumPy and numba agree to the last bit.
"""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pasa.bots.core.features import MOST_FACTS, add, describe
from pasa.common.seats import FINISHED, PLACES, Ints, has
from pasa.ludo.core.rules import Rules, Teams
from pasa.ludo.core.state import partner_of
from pasa.ludo.core.track import COLOURS

Floats: TypeAlias = list[float]

HIDDEN = 128


class Network(NamedTuple):
    rows: NDArray[Any]  # ROWS by HIDDEN
    output: NDArray[Any]  # HIDDEN
    unit: float  # what 1 in the output's sum is worth
    traits: Ints  # further rows, which tell every colour about the rules
    hidden: NDArray[Any]  # working space: COLOURS by HIDDEN
    facts: Ints  # working space: COLOURS * MOST_FACTS


def strength(network: Network, colour: int) -> float:
    """The forward pass. `lab.compiled` has it as loops, which also fill `network.hidden`."""
    first = colour * MOST_FACTS
    rows = network.rows.take(network.facts[first + 1 : first + 1 + network.facts[first]], axis=0)
    return int(np.maximum(rows.sum(axis=0), 0) @ network.output) * network.unit


def decay(gap: float) -> float:
    """Nearly exp(-gap). By arithmetic alone, since systems round `math.exp` differently."""
    part = gap / 16
    growth = 1 + part * (1 + part / 2 * (1 + part / 3 * (1 + part / 4)))
    growth *= growth
    growth *= growth
    growth *= growth
    return 1 / (growth * growth)


def estimate(rules: Rules, state: Ints, rivals: int, network: Network, shares: Floats) -> None:
    """Fill `shares` with each of the `rivals`' chance to finish first. Partners halve theirs."""
    teams = rules.teams != Teams.OFF
    winners = state[FINISHED] & rivals
    if teams:
        winners &= winners >> 2 | winners << 2
    if winners != 0:
        share_out_win(state, winners, teams, shares)
        return
    describe(rules, state, network.facts)
    for row in network.traits:
        for colour in range(COLOURS):
            add(network.facts, colour, row)
    weigh(network, rivals, teams, shares)


def weigh(network: Network, rivals: int, teams: bool, shares: Floats) -> None:
    """The shares by the facts that are in the network."""
    for colour in range(COLOURS):
        shares[colour] = strength(network, colour) if has(rivals, colour) else -math.inf
    if teams:
        for colour in range(COLOURS // 2):
            shares[colour] += shares[partner_of(colour)]
            shares[partner_of(colour)] = shares[colour]
    strongest = max(shares[0], shares[1], shares[2], shares[3])
    total = 0.0
    for colour in range(COLOURS):
        shares[colour] = decay(strongest - shares[colour])
        total += shares[colour]
    for colour in range(COLOURS):
        shares[colour] /= total


def share_out_win(state: Ints, winners: int, teams: bool, shares: Floats) -> None:
    if not teams:
        # With two left, the loser takes the last place in the same moment.
        place = 0
        while not has(winners, state[PLACES + place]):
            place += 1
        winners = 1 << state[PLACES + place]
    for colour in range(COLOURS):
        shares[colour] = (0.5 if teams else 1.0) if has(winners, colour) else 0.0

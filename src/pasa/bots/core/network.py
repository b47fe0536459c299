"""The value network: from each colour's facts, through one hidden layer, to its chance of winning.

The weights for play are integers, so that Python and numba agree to the last bit.
"""

import math
from operator import mul
from typing import Any, NamedTuple, TypeAlias

from pasa.bots.core.features import MOST_FACTS, add, describe
from pasa.bots.lanes import LANES, positive_part
from pasa.common.seats import FINISHED, PLACES, Ints, has
from pasa.ludo.core.rules import Rules, Teams
from pasa.ludo.core.state import partner_of
from pasa.ludo.core.track import COLOURS

Floats: TypeAlias = list[float]
# The first three fields of a Network. For compiled code they are spans.
Layers: TypeAlias = tuple[Any, Any, Any]

HIDDEN = LANES


class Network(NamedTuple):
    rows: Any  # ROWS by HIDDEN; for Python, each row is packed into one integer
    output: Any  # HIDDEN
    hidden: Any  # working space of compiled code: COLOURS by HIDDEN
    unit: float  # what 1 in the output's sum is worth
    traits: Ints  # further rows, which tell every colour about the rules
    facts: Ints  # working space: COLOURS * MOST_FACTS


def strength(network: Network, colour: int) -> float:
    """The forward pass. Its twin in `lab.compiled.loops` also fills `network.hidden`."""
    first, rows, facts = colour * MOST_FACTS, network.rows, network.facts
    hidden = sum([rows[fact] for fact in facts[first + 1 : first + 1 + facts[first]]])
    total: int = sum(map(mul, positive_part(hidden), network.output))
    return total * network.unit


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
    for trait in range(len(network.traits)):
        for colour in range(COLOURS):
            add(network.facts, colour, network.traits[trait])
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

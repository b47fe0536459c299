"""Giving the expert its network and its working space."""

from collections.abc import Callable
from functools import cache

from pasa.bots import matching, weights
from pasa.bots.core.features import MOST_FACTS
from pasa.bots.core.network import HIDDEN, Layers, Network
from pasa.bots.core.search import LEVELS, Mind
from pasa.bots.lanes import pack
from pasa.bots.weights import Weights
from pasa.ludo.core.moves import MAX_MOVES
from pasa.ludo.core.rules import Rules
from pasa.ludo.core.state import STATE_SIZE
from pasa.ludo.core.track import COLOURS
from pasa.ludo.position import LudoPosition
from pasa.ludo.scratch import new_scratch


@cache
def packed(network: Weights) -> Layers:
    rows = matching.rows_for_play(network)
    return (
        [pack(rows[at : at + HIDDEN]) for at in range(0, len(rows), HIDDEN)],
        [*network.output],
        (),
    )


def mind_for(position: LudoPosition, form: Callable[[Weights], Layers] = packed) -> Mind:
    """With the weights that best fit the position's rules. One thread at a time may use it."""
    options = position.terms.rules
    network = matching.best_for(options)
    traits = [] if network.header["rules"] else matching.trait_rows(options)
    return mind_with(position.rules, form(network), 1 / weights.SCALE**2, traits)


def mind_with(rules: Rules, layers: Layers, unit: float, traits: list[int]) -> Mind:
    return Mind(
        network=Network(*layers, unit, traits, facts=[0] * (COLOURS * MOST_FACTS)),
        rules=rules._replace(use_all=False),
        scratch=new_scratch(),
        states=[[0] * STATE_SIZE for _ in range(LEVELS)],
        moves=[[0] * MAX_MOVES for _ in range(LEVELS)],
        shares=[[0.0] * COLOURS for _ in range(LEVELS)],
        values=[0.0] * MAX_MOVES,
    )

"""Giving the expert its network and its working space."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pasa.bots import fitting, weights
from pasa.bots.core.features import MOST_FACTS
from pasa.bots.core.network import HIDDEN, Network
from pasa.bots.core.search import LEVELS, Mind
from pasa.ludo.core.moves import MAX_MOVES
from pasa.ludo.core.rules import Rules
from pasa.ludo.core.state import STATE_SIZE
from pasa.ludo.core.track import COLOURS
from pasa.ludo.position import LudoPosition
from pasa.ludo.scratch import new_scratch


def mind_for(position: LudoPosition) -> Mind:
    """With the weights that best fit the position's rules. One thread at a time may use it."""
    options = position.terms.rules
    network = fitting.best_for(options)
    traits = [] if network.header["rules"] else fitting.trait_rows(options)
    rows = fitting.fitted_rows(network)
    return mind_with(position.rules, rows, network.output, 1 / weights.SCALE**2, traits)


def mind_with(
    rules: Rules, rows: NDArray[Any], output: NDArray[Any], unit: float, traits: list[int]
) -> Mind:
    hidden = np.zeros((COLOURS, HIDDEN), rows.dtype)
    return Mind(
        network=Network(rows, output, unit, traits, hidden, facts=[0] * (COLOURS * MOST_FACTS)),
        rules=rules._replace(use_all=False),
        scratch=new_scratch(),
        states=[[0] * STATE_SIZE for _ in range(LEVELS)],
        moves=[[0] * MAX_MOVES for _ in range(LEVELS)],
        shares=[[0.0] * COLOURS for _ in range(LEVELS)],
        values=[0.0] * MAX_MOVES,
    )

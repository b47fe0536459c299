"""The expert's verdict on one action: how lucky a roll was, or what a move cost."""

from typing import NamedTuple

from pasa.bots.core.network import Floats, estimate
from pasa.bots.core.search import (
    REPLY,
    ROLLED,
    Mind,
    after_roll,
    best_reply,
    expert,
    look_ahead,
    over_all_rolls,
    rivals_in,
)
from pasa.common.players import seat_of
from pasa.ludo.core.rules import Teams
from pasa.ludo.position import LudoPosition


class Judgement(NamedTuple):
    """Chances and luck are by player, in seat order."""

    chances: list[float]  # after the action
    luck: list[float] | None = None  # of a roll: against the mean of all rolls, each played best
    cost: float | None = None  # of a real choice: against the best move
    better: str | None = None


def _whole(position: LudoPosition) -> int:
    """Partners each hold half of their team's share."""
    return 1 if position.rules.teams == Teams.OFF else 2


def _by_player(position: LudoPosition, shares: Floats) -> list[float]:
    return [shares[seat_of(colour)] * _whole(position) for colour in position.terms.players]


def chances_in(mind: Mind, position: LudoPosition, rivals: int) -> list[float]:
    players = position.terms.players
    if position.phase == "opening":
        return [_whole(position) / len(players)] * len(players)
    if moves := list(position.packed_moves):
        best_reply(mind, position.state, rivals, moves, len(moves))
    else:
        estimate(position.rules, position.state, rivals, mind.network, mind.shares[REPLY])
    return _by_player(position, mind.shares[REPLY])


def judge(mind: Mind, before: LudoPosition, action: str, after: LudoPosition) -> Judgement:
    rivals = rivals_in(before.rules, before.state)
    if before.phase == "roll":
        faces = [int(face) for face in action.split(",")]
        over_all_rolls(mind, before.state, rivals)
        expected = _by_player(before, mind.shares[ROLLED])
        after_roll(mind, before.state, rivals, max(faces), min(faces))
        chances = _by_player(before, mind.shares[REPLY])
        return Judgement(chances, luck=[a - b for a, b in zip(chances, expected, strict=True)])
    chances, moves = chances_in(mind, after, rivals), list(before.packed_moves)
    if len(moves) < 2:
        return Judgement(chances)
    played = [move.notation for move in before.legal_moves].index(action)
    best = expert(mind, before.state, moves, len(moves))
    if best != played:
        loss = look_ahead(mind, before.state, moves[best]) - look_ahead(
            mind, before.state, moves[played]
        )
        if loss > 0:
            better = before.legal_moves[best].notation
            return Judgement(chances, cost=loss * _whole(before), better=better)
    return Judgement(chances, cost=0.0)

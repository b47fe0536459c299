"""A legal move with its path and its effects, so that nobody has to work them out again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pasa.common.players import COLOURS
from pasa.common.seats import TURN, Ints, has
from pasa.ludo import notation
from pasa.ludo.core import landing, moves, route, track
from pasa.ludo.core.rules import Rules
from pasa.ludo.core.state import ALL_COINS, MAX_COINS, SIZES, STEPS, must_lap
from pasa.ludo.notation import Group, Wish


class Capture(NamedTuple):
    """A coin or pile that a move sends to its yard; `step` is in its own colour's count."""

    colour: str
    step: int
    size: int


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Move:
    """A legal move. It equals its notation, so `"6:0" in game.legal_moves` works.

    `path` holds the steps that are counted, and `landing` the step after any jump. A repelled
    move ends in the yard. A pass has a score of 0, an empty path and no effects.
    """

    notation: str
    colour: str
    score: int = 0
    start: int = 0
    count: int = 0
    path: tuple[int, ...] = ()
    landing: int = 0
    captured: tuple[Capture, ...] = ()
    repelled: bool = False
    forms_pile: bool = False
    splits_pile: bool = False

    @property
    def is_pass(self) -> bool:
        return self.notation == notation.PASS

    @property
    def end(self) -> int:
        return track.YARD if self.repelled else self.landing

    @property
    def enters(self) -> bool:
        return self.start == track.YARD and not self.is_pass

    @property
    def jumped(self) -> bool:
        return bool(self.path) and self.landing != self.path[-1]

    @property
    def bounced(self) -> bool:
        return track.HOME in self.path[:-1]

    @property
    def reaches_home(self) -> bool:
        return self.landing == track.HOME

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return f"<Move {self.notation}>"

    def __eq__(self, other: object) -> bool:
        return self.notation == str(other) if isinstance(other, Move | str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.notation)


def groups_of(state: Ints, coins: Sequence[int]) -> tuple[Group, ...]:
    """The singles and piles that the given coins, all of one colour, make up."""
    return _grouped(*[state[field + coin] for field in (STEPS, SIZES) for coin in coins])


# A table asks for every colour's after every action, and at most two have changed.
@lru_cache(maxsize=16_384)
def _grouped(*steps_then_sizes: int) -> tuple[Group, ...]:
    half = len(steps_then_sizes) // 2
    coins = zip(steps_then_sizes[:half], steps_then_sizes[half:], strict=True)
    groups: list[Group] = []
    ordered, index = sorted(coins), 0
    while index < len(ordered):
        groups.append(Group(*ordered[index]))
        index += groups[-1].size
    return tuple(groups)


def unpack(rules: Rules, state: Ints, packed: int) -> Move:
    """Spell out one of the core's moves."""
    if packed == moves.PASS:
        return Move(notation.PASS, COLOURS[state[TURN]])
    coin, count, score = moves.coin_of(packed), moves.count_of(packed), moves.score_of(packed)
    seat, start, end = coin // MAX_COINS, state[STEPS + coin], moves.landing_of(packed)
    entering = start == track.YARD
    forms_pile = bool(packed & moves.FORMS_PILE)
    repelled = landing.is_repelled(rules, state, seat, end, entering)
    taken = 0 if repelled else landing.victims(rules, state, seat, end, count, entering)
    return Move(
        notation=str(Wish(score, seat != state[TURN], Group(start, count), forms_pile)),
        colour=COLOURS[seat],
        score=score,
        start=start,
        count=count,
        path=(end,) if entering else _path(rules, state, seat, start, score // count),
        landing=end,
        captured=_captures(state, taken) if taken else (),
        repelled=repelled,
        forms_pile=forms_pile,
        splits_pile=count < state[SIZES + coin],
    )


def _path(rules: Rules, state: Ints, seat: int, start: int, distance: int) -> tuple[int, ...]:
    lapping = must_lap(rules, state, seat)
    counted = (route.count_on(rules, lapping, start, part) for part in range(1, distance + 1))
    # A stair is one step however large the distance; the smaller counts lead nowhere.
    return tuple(step for step in counted if step > 0)


def _captures(state: Ints, taken: int) -> tuple[Capture, ...]:
    coins = [coin for coin in range(ALL_COINS) if has(taken, coin)]
    return tuple(
        Capture(COLOURS[seat], *group)
        for seat in range(track.COLOURS)
        for group in groups_of(state, [coin for coin in coins if coin // MAX_COINS == seat])
    )


def groups_in_play(rules: Rules, state: Ints, seat: int) -> tuple[Group, ...]:
    steps, sizes = STEPS + seat * MAX_COINS, SIZES + seat * MAX_COINS
    return _grouped(*state[steps : steps + rules.coins], *state[sizes : sizes + rules.coins])

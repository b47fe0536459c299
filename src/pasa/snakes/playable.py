"""Whether a board can be played to its end under given rules."""

from collections.abc import Callable, Iterable, Sequence

from pasa.common.phrases import all_of
from pasa.errors import BoardError
from pasa.snakes.core import OVERSHOOTS, Finish, Layout, Rules, come_to_rest, count_on

MOST_SQUARES_NAMED = 12


def check_playable(rules: Rules, layout: Layout) -> None:
    if rules.finish == Finish.BOUNCE and rules.die > layout.last:
        raise BoardError(
            f"a die of {rules.die} faces could bounce a token off a board of {layout.last} squares"
        )
    if traps := dead_ends(rules, layout, [rules.start]):
        raise BoardError(
            f"the last square can never be reached from {_named(traps[::-1])}, "
            "where a token can come to rest"
        )


def dead_ends(rules: Rules, layout: Layout, starts: Iterable[int]) -> list[int]:
    """The squares on which a token from `starts` can come to rest and never finish."""
    rests = _resting_squares(rules, layout)
    comes_from: list[list[int]] = [[] for _ in rests]

    def onward(square: int) -> list[int]:
        if square == layout.last:
            return []
        counts = (count_on(rules, layout.last, square, face) for face in range(1, rules.die + 1))
        ends = [rests[landing] for landing in counts if landing != OVERSHOOTS]
        for end in ends:
            comes_from[end].append(square)
        return ends

    in_play = _reached(starts, onward)
    return sorted(in_play - _reached([layout.last], comes_from.__getitem__))


def _reached(starts: Iterable[int], neighbours: Callable[[int], list[int]]) -> set[int]:
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        fresh = set(neighbours(waiting.pop())) - seen
        seen |= fresh
        waiting += fresh
    return seen


def _resting_squares(rules: Rules, layout: Layout) -> list[int]:
    """`come_to_rest` for every square. Chains are shortened first: they may be long, or circles."""
    if rules.chains:
        layout = layout._replace(leads_to=_chain_ends(layout.leads_to))
    return [come_to_rest(rules, layout, square) for square in range(layout.last + 1)]


def _chain_ends(leads_to: Sequence[int]) -> list[int]:
    ends = list(leads_to)
    for first in range(len(ends)):
        chain: dict[int, int] = {}
        square = first
        while ends[square] != square:
            if square in chain:
                circle = list(chain)[chain[square] :]
                raise BoardError(f"the jumps from {_named(circle)} go round in a circle")
            chain[square] = len(chain)
            square = ends[square]
        for link in chain:
            ends[link] = square
    return ends


def _named(squares: Sequence[int]) -> str:
    if len(squares) == 1:
        return f"square {squares[0]}"
    shown: list[int | str] = [*sorted(squares[:MOST_SQUARES_NAMED])]
    if len(squares) > MOST_SQUARES_NAMED:
        shown.append(f"{len(squares) - MOST_SQUARES_NAMED} more")
    return f"squares {all_of(shown)}"

"""The options of Snakes and Ladders."""

from typing import Annotated, Literal, TypedDict

from pasa.common.options import OffByDefault, OnByDefault, OneOf, Openings, Rulebook


class SnakesOptions(TypedDict, total=False):
    """The defaults are the classic rules. A new option's must be how games were played before."""

    die: Annotated[int, OneOf(range(2, 21), default=6)]
    start: Annotated[int, OneOf(range(2), default=0)]
    finish: Literal["exact", "bounce", "reach"]
    chains: OnByDefault
    six_again: OffByDefault
    third_six: Literal["off", "end_turn"]
    opening: Openings
    places: OffByDefault


RULEBOOK = Rulebook(SnakesOptions, {"classic": {}})

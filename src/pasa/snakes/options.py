"""The options of Snakes and Ladders."""

from typing import Literal

from pasa.common.options import (
    FLAG,
    SHARED_DEFAULTS,
    SHARED_OPTIONS,
    OneOf,
    Options,
    Rulebook,
    SharedOptions,
)
from pasa.snakes.core import Finish, Rules


class SnakesOptions(SharedOptions, total=False):
    die: int
    start: int
    finish: Literal["exact", "bounce", "reach"]
    chains: bool
    six_again: bool
    third_six: Literal["off", "end_turn"]


RULEBOOK = Rulebook(
    options={
        "die": OneOf(range(2, 21)),
        "start": OneOf(range(2)),
        "finish": OneOf(("exact", "bounce", "reach")),
        "chains": FLAG,
        "six_again": FLAG,
        "third_six": OneOf(("off", "end_turn")),
        **SHARED_OPTIONS,
    },
    presets={
        "classic": {
            "die": 6,
            "start": 0,
            "finish": "exact",
            "chains": True,
            "six_again": False,
            "third_six": "off",
            **SHARED_DEFAULTS,
        }
    },
)


def core_rules(options: Options) -> Rules:
    return Rules(
        die=options["die"],
        start=options["start"],
        finish=Finish[options["finish"].upper()],
        chains=options["chains"],
        six_again=options["six_again"],
        third_six_ends_turn=options["third_six"] == "end_turn",
        roll_off=options["opening"] == "roll_off",
        places=options["places"],
    )

"""Ludo's options and presets."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Literal

from pasa.common.options import (
    FLAG,
    SHARED_DEFAULTS,
    SHARED_OPTIONS,
    Faces,
    OneOf,
    Options,
    Rulebook,
    SharedOptions,
)
from pasa.errors import RulesError
from pasa.i18n.phrases import say
from pasa.ludo.core.rules import Finish, Jumps, Rules, Stacks, Teams, ThirdSix
from pasa.ludo.core.track import COLOURS


class LudoOptions(SharedOptions, total=False):
    coins: int
    dice: int
    enter_on: Sequence[int]
    again_on: Sequence[int]
    rolls: Literal["pooled", "one_by_one"]
    third_six: Literal["reset", "end_turn", "off"]
    use_all: bool
    tries: int
    capture_bonus: bool
    home_bonus: bool
    finish: Literal["exact", "bounce", "stairs"]
    stacks: Literal["piles", "loose", "shield", "block"]
    safe_starts: bool
    safe_arms: bool
    entry_captures: bool
    repel: bool
    jumps: Literal["off", "stars", "stars_and_home"]
    capture_first: bool
    teams: Literal["off", "partners", "shared"]


def _names_of(kind: type[IntEnum]) -> OneOf:
    return OneOf(tuple(member.name.lower() for member in kind))


_CLASSIC: Options = {
    "coins": 4,
    "dice": 1,
    "enter_on": (6,),
    "again_on": (6,),
    "rolls": "pooled",
    "third_six": "reset",
    "use_all": True,
    "tries": 1,
    "capture_bonus": True,
    "home_bonus": False,
    "finish": "exact",
    "stacks": "piles",
    "safe_starts": False,
    "safe_arms": False,
    "entry_captures": False,
    "repel": False,
    "jumps": "off",
    "capture_first": False,
    "teams": "off",
    **SHARED_DEFAULTS,
}

_MODERN: Options = {
    "rolls": "one_by_one",
    "third_six": "end_turn",
    "home_bonus": True,
    "stacks": "loose",
    "safe_starts": True,
    "safe_arms": True,
}

_CHANGES_FROM_CLASSIC: dict[str, Options] = {
    "classic": {},
    "modern": _MODERN,
    "quick": {**_MODERN, "coins": 2, "enter_on": (1, 2, 3, 4, 5, 6)},
    "english": {
        "rolls": "one_by_one",
        "third_six": "end_turn",
        "capture_bonus": False,
        "stacks": "block",
    },
    "indian": {"dice": 2, "enter_on": (1, 6), "safe_arms": True},
    "danish": {
        "rolls": "one_by_one",
        "third_six": "off",
        "tries": 3,
        "capture_bonus": False,
        "finish": "bounce",
        "stacks": "shield",
        "safe_starts": True,
        "safe_arms": True,
        "entry_captures": True,
        "repel": True,
        "jumps": "stars_and_home",
    },
    "vietnamese": {
        "enter_on": (1, 6),
        "again_on": (1, 6),
        "rolls": "one_by_one",
        "third_six": "off",
        "capture_bonus": False,
        "finish": "stairs",
        "stacks": "loose",
    },
    "african": {"capture_first": True},
    "african_teams": {"capture_first": True, "teams": "shared"},
}

RULEBOOK = Rulebook(
    options={
        "coins": OneOf(range(1, 5)),
        "dice": OneOf(range(1, 3)),
        "enter_on": Faces(1, 6),
        "again_on": Faces(0, 2),
        "rolls": OneOf(("pooled", "one_by_one")),
        "third_six": _names_of(ThirdSix),
        "use_all": FLAG,
        "tries": OneOf(range(1, 4)),
        "capture_bonus": FLAG,
        "home_bonus": FLAG,
        "finish": _names_of(Finish),
        "stacks": _names_of(Stacks),
        "safe_starts": FLAG,
        "safe_arms": FLAG,
        "entry_captures": FLAG,
        "repel": FLAG,
        "jumps": _names_of(Jumps),
        "capture_first": FLAG,
        "teams": _names_of(Teams),
        **SHARED_OPTIONS,
    },
    presets={name: {**_CLASSIC, **changes} for name, changes in _CHANGES_FROM_CLASSIC.items()},
    figures={"vietnamese": "horse"},
)


def core_rules(options: Options, player_count: int) -> Rules:
    """A full set of options as the core reads it. Refuses those that cannot go together."""
    if options["rolls"] == "pooled" and options["third_six"] == "off":
        raise RulesError(
            say(
                "when sixes are saved up before moving, the third six must be void "
                "(rolls = pooled cannot go with third_six = off)"
            )
        )
    if options["teams"] != "off" and player_count != COLOURS:
        raise RulesError(
            say("teams need four players, and this game has {given}", given=player_count)
        )
    converted = {
        **options,
        "enter_on": sum(1 << face for face in options["enter_on"]),
        "again_on": sum(1 << face for face in options["again_on"]),
        "pooled": options["rolls"] == "pooled",
        "third_six": ThirdSix[options["third_six"].upper()],
        "finish": Finish[options["finish"].upper()],
        "stacks": Stacks[options["stacks"].upper()],
        "jumps": Jumps[options["jumps"].upper()],
        "teams": Teams[options["teams"].upper()],
        "roll_off": options["opening"] == "roll_off",
    }
    return Rules._make(converted[name] for name in Rules._fields)

"""The options of a Ludo game, as the core reads them."""

from enum import IntEnum
from typing import NamedTuple


class ThirdSix(IntEnum):
    RESET = 0
    END_TURN = 1
    OFF = 2


class Finish(IntEnum):
    EXACT = 0
    BOUNCE = 1
    STAIRS = 2


class Stacks(IntEnum):
    PILES = 0
    LOOSE = 1
    SHIELD = 2
    BLOCK = 3


class Jumps(IntEnum):
    OFF = 0
    STARS = 1
    STARS_AND_HOME = 2


class Teams(IntEnum):
    OFF = 0
    PARTNERS = 1
    SHARED = 2


class Rules(NamedTuple):
    coins: int
    dice: int
    enter_on: int  # a bit for each face
    again_on: int  # likewise
    pooled: bool
    third_six: ThirdSix
    use_all: bool
    tries: int
    capture_bonus: bool
    home_bonus: bool
    finish: Finish
    stacks: Stacks
    safe_starts: bool
    safe_arms: bool
    entry_captures: bool
    repel: bool
    jumps: Jumps
    capture_first: bool
    teams: Teams
    roll_off: bool
    places: bool

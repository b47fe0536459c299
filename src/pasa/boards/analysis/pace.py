"""From rolls to minutes. An assumption, not a measurement: families differ."""

# Ludo: the page's animations at normal speed, and a moment to tap and to think.
# Snakes and Ladders: people who pass a die or a phone around, and count the squares.
SECONDS_A_ROLL = {"ludo": 3.0, "snakes": 7.5}


def unrounded_minutes(game: str, rolls: float) -> float:
    return rolls * SECONDS_A_ROLL[game] / 60


def minutes_for(game: str, rolls: int) -> int:
    return max(1, round(unrounded_minutes(game, rolls)))

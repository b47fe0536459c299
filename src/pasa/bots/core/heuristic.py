"""`medium`: weighs what each move gains against what could then be captured."""

from pasa.common.seats import SEATED, TURN, Ints, copy_into, has
from pasa.ludo.core.landing import victims
from pasa.ludo.core.moves import PASS, carry_out, landing_of
from pasa.ludo.core.route import destination
from pasa.ludo.core.rules import Rules
from pasa.ludo.core.state import FACES, MAX_COINS, SIZES, STEPS, are_opponents, must_lap
from pasa.ludo.core.track import COLOURS, DOOR, HOME, TRACK, YARD, is_safe, on_track, seen_by

# Worth is in hundredths of a step.
STEP = 100
OUT_OF_YARD = 1400
OUT_OF_REACH = 1200
AT_HOME = 300
ON_SAFE_SQUARE = 200
HOME_RUN_OPEN = 4000
BONUS_ROLL = 500
LONGEST_REACH = 13  # a roll and a jump
# Percentages.
RISK_PER_FACE = 15
RISK_WHEN_CHASED = 3
CARE_FOR_OPPONENTS = 45


def risk(rules: Rules, state: Ints, coin: int) -> int:
    """Roughly the percent chance that a coin on the track is captured before it moves on."""
    colour = coin // MAX_COINS
    total = 0
    for other in range(COLOURS):
        if not are_opponents(rules, state, colour, other):
            continue
        target = seen_by(other, colour, state[STEPS + coin])
        for hunter in range(other * MAX_COINS, other * MAX_COINS + rules.coins):
            step, size = state[STEPS + hunter], state[SIZES + hunter]
            if step == HOME or not 0 < (target - step) % TRACK <= LONGEST_REACH:
                continue
            if not has(victims(rules, state, other, target, size, step == YARD), coin):
                continue
            total += RISK_WHEN_CHASED if step != YARD else 1
            for face in range(1, FACES + 1):
                if destination(rules, state, other, step, size, face) == target:
                    total += RISK_PER_FACE * rules.dice
    return min(total, 100)


def worth(rules: Rules, state: Ints, colour: int, at_risk: bool) -> int:
    lapping = must_lap(rules, state, colour)
    total = 0 if lapping else HOME_RUN_OPEN
    for coin in range(colour * MAX_COINS, colour * MAX_COINS + rules.coins):
        step = state[STEPS + coin]
        if step == YARD:
            continue
        if not on_track(step):
            # In the home run a coin is safe, and pips spent on it are better spent elsewhere.
            total += OUT_OF_YARD + DOOR * STEP + OUT_OF_REACH + (AT_HOME if step == HOME else 0)
            continue
        value = OUT_OF_YARD + (step if step <= DOOR else 0) * STEP
        total += value + (ON_SAFE_SQUARE if is_safe(rules, step) else 0)
        # A lone runner gets home sooner than an even crowd, and is in danger for less time.
        total += step * step // 2 if step <= DOOR and not lapping else 0
        total -= value * risk(rules, state, coin) // 100 if at_risk else 0
    return total


def medium(rules: Rules, state: Ints, moves: Ints, listed: int, after: Ints) -> int:
    player = state[TURN]
    best, best_total = 0, 0
    for index in range(listed):
        move, total = moves[index], 0
        copy_into(after, state)
        if move != PASS:
            captured = carry_out(rules, after, move) != 0
            if (captured and rules.capture_bonus) or (
                landing_of(move) == HOME and rules.home_bonus
            ):
                total += BONUS_ROLL
        for colour in range(COLOURS):
            if are_opponents(rules, after, player, colour):
                total -= worth(rules, after, colour, False) * CARE_FOR_OPPONENTS // 100
            elif has(after[SEATED], colour):
                total += worth(rules, after, colour, True)
        if index == 0 or total > best_total:
            best, best_total = index, total
    return best

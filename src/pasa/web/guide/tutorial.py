"""The two-minute lesson: a script, and what the engine makes of each of its steps."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from pasa.common.position import Position
from pasa.i18n.phrases import Phrase, to_json, written
from pasa.records import GAMES

LEARNER, RIVAL = "red", "green"
RIVALS_ROLL = "2"  # which brings no coin out, so the turn comes straight back


class _Step(NamedTuple):
    """The learner makes an `action`, or asks why the coin on a step is `stuck`."""

    words: Phrase
    action: str | None = None
    stuck: int | None = None
    coins: Mapping[str, str] | None = None  # a new position to go on from


_SCRIPT = (
    _Step(
        written(
            "Race your red coins round the board to home. They come out on a six: tap the die."
        ),
        "6",
        coins={LEARNER: "0 0 0 0", RIVAL: "0 0 0 45"},
    ),
    _Step(written("A six! Save it up, and roll again before you move."), "5"),
    _Step(written("You hold a 6 and a 5. Tap a coin in your yard to bring it out."), "6:0"),
    _Step(written("Green is 5 squares ahead. Tap your coin to land on it."), "5:1"),
    _Step(written("Green goes back to its yard, and a capture earns a roll."), "6"),
    _Step(written("A six again. Roll on."), "6"),
    _Step(written("Two sixes saved, but a third would wipe them out. Roll!"), "4"),
    _Step(written("Play your numbers in any order. Bring another coin out."), "6:0"),
    _Step(
        written("On a start square, coins may pile up. Bring one more out, and pile up."), "6:0+"
    ),
    _Step(written("A pile shares the number. Move both coins together with the 4."), "4:1x2"),
    _Step(written("Only another pair can capture your pair. It is your turn again: roll."), "3"),
    _Step(written("Can the pile use a 3? Tap it to find out."), stuck=3),
    _Step(written("Any coin that cannot move will tell you why. Move your single coin."), "3:6"),
    _Step(
        written("Much later, your last coin is in its home run. It needs exactly 3."),
        "3",
        coins={LEARNER: "54 57 57 57", RIVAL: "0 20 55 57"},
    ),
    _Step(written("Take it home!"), "3:54"),
)
INSTRUCTIONS = [step.words for step in _SCRIPT]


def _begin(coins: Mapping[str, str] | None) -> Position:
    return GAMES["ludo"].begin({"players": [LEARNER, RIVAL], "setup": {"coins": coins}})


def _places(position: Position) -> dict[int, Any]:
    """The learner's steps in the words of a real game, for a screen reader."""
    own = {piece.at for piece in position.pieces if piece.colour == LEARNER}
    return {at: to_json(position.place_in_words(at)) for at in own}


@cache
def tutorial() -> dict[str, Any]:
    """The board, and for each step the position, what is to be done, and what that causes."""
    position = _begin(_SCRIPT[0].coins)
    scene, steps = position.scene(), []
    for step in _SCRIPT:
        if step.coins:
            position = _begin(step.coins)
        if position.turn == RIVAL:
            position, _ = position.after(RIVALS_ROLL)
        before, places = position.view(), _places(position)
        position, events = position.after(step.action) if step.action else (position, [])
        steps.append(
            {
                "position": before,
                "places": places,
                "action": step.action,
                "stuck": step.stuck,
                "events": [event.to_json() for event in events],
            }
        )
    return {
        "colour": LEARNER,
        "scene": {"svg": scene.svg(), **scene.geometry()},
        "steps": steps,
        "end": position.view(),
    }

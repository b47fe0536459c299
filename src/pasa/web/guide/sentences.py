"""What the rules of both games are made of, and the sentences that they share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pasa.common.options import Options
from pasa.i18n.phrases import Phrase, Value, written

NO_ROLL_AGAIN = written("No number earns another roll.")
NO_LIMIT = written("There is no limit to such rolls in a row.")
THIRD_ENDS_TURN = written(
    "The third such roll in a row is void, and ends your turn. Earlier moves stand."
)


class Rule(NamedTuple):
    """`about` names the options that it tells. What `goes_without_saying` is told only when
    it is a house rule."""

    phrase: Phrase
    about: Sequence[str] = ()
    goes_without_saying: bool = False


class Chapter(NamedTuple):
    name: str
    title: Phrase
    lines: Sequence[Rule]


def rule(phrase: Phrase, *about: str) -> Rule:
    return Rule(phrase, about)


def absence(phrase: Phrase, *about: str) -> Rule:
    return Rule(phrase, about, goes_without_saying=True)


def who_starts(options: Options) -> Iterator[Rule]:
    if options["opening"] == "roll_off":
        yield rule(written("Everyone rolls one die, and the highest starts."), "opening")
    else:
        yield rule(written("The first seat starts: red, if red is playing."), "opening")


def after_the_winner(options: Options) -> Iterator[Rule]:
    if options["places"]:
        yield rule(written("The others play on for their places, until one is left."), "places")
    else:
        yield absence(written("The game ends there."), "places")


def roll_again(faces: Value) -> Phrase:
    return written("Rolling {faces} earns another roll.", faces=faces)

"""The points that printed rules leave open, and how each was settled."""

from typing import NamedTuple

from pasa.common.terms import Terms
from pasa.i18n.phrases import Phrase, say
from pasa.web.guide.ludo import holds_several, stacks_of


class Ruling(NamedTuple):
    question: Phrase
    answer: Phrase
    applies: bool


def rulings(terms: Terms) -> list[Ruling]:
    tie = Ruling(
        say("What if the roll to start is a tie?"),
        say("Those who tied for highest roll again, and nobody else."),
        terms.rules["opening"] == "roll_off",
    )
    return [tie, *_of_ludo(terms)] if terms.game == "ludo" else [tie]


def _of_ludo(terms: Terms) -> list[Ruling]:
    options = terms.rules
    piles, shared = stacks_of(options) == "piles", options["teams"] == "shared"
    return [
        Ruling(
            say("With two dice, does one six roll again?"),
            say("No. It takes a double of a number that rolls again."),
            options["dice"] == 2 and 6 in options["again_on"],
        ),
        Ruling(
            say("What if I earn two extra rolls?"),
            say("You get both, once you have played the numbers you hold."),
            options["capture_bonus"] or options["home_bonus"],
        ),
        Ruling(
            say("When does a move waste a number?"),
            say(
                "When another move would let you play more of those you hold. This is judged "
                "afresh before each move, and rolls still to come do not count."
            ),
            options["use_all"] and holds_several(options),
        ),
        Ruling(
            say("May I ever pass?"),
            say(
                "Only if every move you have would split a pile, or would move your partner's "
                "coin before your own are all home."
            ),
            piles or shared,
        ),
        Ruling(
            say("Are any two coins on one square a pile?"),
            say(
                "No. A pile forms only as you arrive on a start square, and takes in all your "
                "coins there."
            ),
            piles,
        ),
        Ruling(
            say("Can I take a pile apart without moving?"),
            say("No. A part of it has to move off together, and the rest stay together."),
            piles,
        ),
        Ruling(
            say("If I must capture first, may I wait at the door?"),
            say("No, you go round again. If everyone waited, the game might never end."),
            options["capture_first"],
        ),
        Ruling(
            say("When partners share numbers, whose is a capture?"),
            say(
                "It counts for the colour that made it. Extra rolls go to whoever has the turn, "
                "even a player who has finished."
            ),
            shared,
        ),
    ]

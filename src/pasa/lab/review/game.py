"""A game's review. It is made in parts, so that whoever asks can show progress."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from pasa.boards.analysis import race
from pasa.bots.core.search import rivals_in
from pasa.bots.mind import mind_for
from pasa.errors import PasaError
from pasa.i18n.phrases import say, to_json
from pasa.lab.review.judging import Judgement, chances_in, judge
from pasa.lab.review.report import Step, report
from pasa.ludo.core.rules import Teams
from pasa.ludo.position import LudoPosition
from pasa.records import checked_record, replay

PARTS = 10
MOST_ACTIONS = 10_000


def _positions(record: Mapping[str, Any]) -> Iterator[Any]:
    """Up to the moment that the game is won: play for further places is not reviewed."""
    if len(checked_record(record).get("play", [])) > MOST_ACTIONS:
        raise PasaError(f"a review takes games of at most {MOST_ACTIONS:,} rolls and moves")
    for position in replay(checked_record(record)):
        yield position
        teams = isinstance(position, LudoPosition) and position.rules.teams != Teams.OFF
        if position.places and not teams:
            return


def judge_part(record: Mapping[str, Any], part: int) -> list[Judgement]:
    actions = checked_record(record).get("play", [])
    first, stop = (len(actions) * edge // PARTS for edge in (part, part + 1))
    positions = list(islice(_positions(record), first, stop + 1))
    if not positions or not isinstance(positions[0], LudoPosition):
        return []
    mind = mind_for(positions[0])
    steps = zip(positions, actions[first:stop], positions[1:], strict=False)
    return [judge(mind, *step) for step in steps]


def summarise(record: Mapping[str, Any], judgements: Sequence[Judgement]) -> dict[str, Any]:
    """`chances` has a row for the start and for each action, with a column for each player."""
    positions = list(_positions(record))
    start = positions[0]
    players = start.terms.players
    if not any(position.phase == "roll" for position in positions[:-1]):
        raise PasaError("nothing has been played yet, so there is nothing to review")
    if isinstance(start, LudoPosition):
        opening = chances_in(mind_for(start), start, rivals_in(start.rules, start.state))
        chances = [opening, *(judgement.chances for judgement in judgements)]
        steps = list(map(Step, positions, record["play"], judgements, positions[1:]))
        reports = {colour: report(index, steps, chances) for index, colour in enumerate(players)}
        caveat = say(
            "These chances are a bot's estimates. A point is 1% of a chance to win, "
            "and many are won and lost again in a game."
        )
    else:
        chances, reports = race.chances(positions), {}
        caveat = say("This game is all luck: there are no choices to review.")
    return {
        "players": list(players),
        "decided": max(chances[-1]) == 1,
        "chances": [[round(chance, 4) for chance in row] for row in chances],
        "caveat": to_json(caveat),
        "reports": reports,
    }

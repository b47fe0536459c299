"""A game's review. It is made in parts, so that whoever asks can show progress."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from pasa.bots.core.search import rivals_in
from pasa.bots.mind import mind_for
from pasa.common.phrases import Phrase, Who, all_of, say, to_json
from pasa.errors import PasaError
from pasa.lab import race
from pasa.lab.judging import Judgement, chances_in, judge
from pasa.ludo.core.rules import Teams
from pasa.ludo.position import LudoPosition
from pasa.records import checked_record, replay

PARTS = 10
MOST_ACTIONS = 10_000
MOMENTS = 3
WORTH_SHOWING = 0.005  # a cheaper slip is within the estimate's own error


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
    if isinstance(start, LudoPosition):
        opening = chances_in(mind_for(start), start, rivals_in(start.rules, start.state))
        chances = [opening, *(judgement.chances for judgement in judgements)]
        steps = list(zip(positions, record.get("play", []), judgements, strict=False))
        reports = {colour: _report(index, colour, steps) for index, colour in enumerate(players)}
        caveat = say("These chances are a bot's estimates, as if everyone played as it does.")
    else:
        chances, reports = race.chances(positions), {}
        caveat = say("This game is all luck: there are no choices to review.")
    return {
        "players": list(players),
        "chances": [[round(chance, 4) for chance in row] for row in chances],
        "caveat": to_json(caveat),
        "reports": reports,
    }


Step = tuple[LudoPosition, str, Judgement]


def _points(chance: float) -> int:
    return round(100 * abs(chance))


def _report(index: int, colour: str, steps: Sequence[Step]) -> dict[str, Any]:
    own = {ply for ply, (before, *_) in enumerate(steps) if before.mover == colour}
    luck = {ply: j.luck[index] for ply, (*_, j) in enumerate(steps) if j.luck}
    costs = {ply: j.cost for ply, (*_, j) in enumerate(steps) if ply in own and j.cost is not None}
    gave = sum(change for ply, change in luck.items() if ply in own and change > 0)
    took = -sum(change for ply, change in luck.items() if ply in own and change < 0)
    others = sum(change for ply, change in luck.items() if ply not in own)
    slips = sorted((ply for ply in costs if costs[ply] >= WORTH_SHOWING), key=lambda p: -costs[p])
    swings = sorted(luck, key=lambda ply: -abs(luck[ply]))
    lines = _verdict(Who(colour), gave, took, others, list(costs.values()))
    return {
        "dice_gave": gave,
        "dice_took": took,
        "others_dice": others,
        "cost": sum(costs.values()),
        "decisions": [
            {"ply": ply, "played": steps[ply][1], "better": steps[ply][2].better, "cost": cost}
            for ply, cost in costs.items()
        ],
        "lines": [to_json(line) for line in lines],
        "moments": [
            _moment(ply, steps[ply], index, colour) for ply in sorted([*slips, *swings][:MOMENTS])
        ],
    }


def _verdict(
    who: Who, gave: float, took: float, others: float, costs: Sequence[float]
) -> Iterator[Phrase]:
    yield say(
        "{who}'s own rolls gave {gave} points of winning chance and took {took}.",
        who=who,
        gave=_points(gave),
        took=_points(took),
    )
    if others >= 0:
        yield say("The others' rolls added {points} in all.", points=_points(others))
    else:
        yield say("The others' rolls took away {points} in all.", points=_points(others))
    if not costs:
        yield say("There was never a choice to make.")
        return
    good = sum(cost < WORTH_SHOWING for cost in costs)
    yield say(
        "{good} of {choices} choices were good ones. Together the choices cost {points}.",
        good=good,
        choices=len(costs),
        points=_points(sum(costs)),
    )
    if sum(costs) > 0.1 and sum(costs) > abs(gave - took + others) / 2:
        yield say("So the choices mattered too. The moments below are the ones to learn from.")
    elif gave - took + others < 0:
        yield say("So it was mostly the dice. Better luck next time!")
    else:
        yield say("So the dice were kind, and little of that was wasted.")


def _moment(ply: int, step: Step, index: int, colour: str) -> dict[str, Any]:
    before, action, judgement = step
    view = before.view()
    moment = {"ply": ply, "pieces": view["pieces"]}
    if judgement.luck is None:
        choices = {choice["action"]: choice for choice in view["choices"]}
        line = say(
            "Holding {scores}, another move was better by about {points} points.",
            scores=all_of(before.held),
            points=f"{100 * (judgement.cost or 0):.1f}",
        )
        moment |= {"played": choices[action], "better": choices[judgement.better]}
    else:
        values: dict[str, Any] = {
            "roller": Who(before.mover),
            "faces": all_of(action.split(",")),
            "who": Who(colour),
            "points": _points(judgement.luck[index]),
        }
        if judgement.luck[index] > 0:
            line = say("{roller} rolled {faces}, which gave {who} {points} points.", **values)
        else:
            line = say("{roller} rolled {faces}, which cost {who} {points} points.", **values)
    return moment | {"line": to_json(line)}

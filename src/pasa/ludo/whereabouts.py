"""Where coins are, for someone who cannot see the board. Places are counted back from home."""

from collections import Counter
from collections.abc import Iterator

from pasa.common.players import COLOURS
from pasa.common.seats import Ints
from pasa.i18n.phrases import Phrase, Who, counted, say
from pasa.ludo.core import route, track
from pasa.ludo.core.rules import Finish, Rules
from pasa.ludo.core.state import are_opponents, coins_on, must_lap
from pasa.ludo.move import groups_in_play

NEARBY = 12  # squares: as far as two dice go


def _away(step: int) -> int:
    return track.HOME - step % track.LAP


def distance_from_home(step: int) -> Phrase:
    return say("{away} from home", away=_away(step))


def place(rules: Rules, step: int) -> Phrase:
    if step == track.YARD:
        return say("in the yard")
    if step == track.HOME:
        return say("at home")
    away = _away(step)
    if rules.finish == Finish.STAIRS and track.DOOR <= step < track.HOME:
        needed = route.stair_distance(step)
        return say(
            "{away} from home, where the next stair needs a {needed}", away=away, needed=needed
        )
    if track.in_home_run(step):
        return say("{away} from home, in the home run", away=away)
    if track.is_safe(rules, step):
        return say("{away} from home, on a safe square", away=away)
    return distance_from_home(step)


def whereabouts(rules: Rules, state: Ints, seat: int) -> Iterator[Phrase]:
    """One colour's coins, the foremost first, each with the opponents near it."""
    yield say(
        "{who}: {home} at home, {yard} in the yard.",
        who=Who(COLOURS[seat]),
        home=coins_on(state, seat, track.HOME),
        yard=coins_on(state, seat, track.YARD),
    )
    groups = Counter(groups_in_play(rules, state, seat))
    out = {step for step, _ in groups} - {track.YARD, track.HOME}
    for step in sorted(out, key=_away):
        where = place(rules, step)
        if singles := sum(count for group, count in groups.items() if group == (step, 1)):
            yield counted("A coin is {place}.", "{count} coins are {place}.", singles, place=where)
        for at, size in groups.elements():
            if at == step and size > 1:
                yield say("A pile of {size} is {place}.", size=size, place=where)
        if track.on_track(step):
            yield from _neighbours(rules, state, seat, step)
    if must_lap(rules, state, seat):
        yield say("{who} needs a capture to go home.", who=Who(COLOURS[seat]))


def _neighbours(rules: Rules, state: Ints, seat: int, step: int) -> Iterator[Phrase]:
    """Opponents whose way leads to this square, and those on this coin's own way."""
    found = set()
    for other in range(track.COLOURS):
        if not are_opponents(rules, state, seat, other):
            continue
        here = track.seen_by(other, seat, step)
        for theirs, _ in groups_in_play(rules, state, other):
            if not track.on_track(theirs):
                continue
            if (behind := _gap(rules, state, other, theirs, here)) is not None:
                found.add((-behind, other))
            if ahead := _gap(rules, state, seat, step, track.seen_by(seat, other, theirs)):
                found.add((ahead, other))
    for gap, other in sorted(found):
        who = Who(COLOURS[other])
        if gap < 0:
            yield say("{who} is {squares} behind it.", who=who, squares=-gap)
        elif gap > 0:
            yield say("{who} is {squares} ahead of it.", who=who, squares=gap)
        else:
            yield say("{who} is on the same square.", who=who)


def _gap(rules: Rules, state: Ints, seat: int, start: int, end: int) -> int | None:
    if start == end:
        return 0
    lapping = must_lap(rules, state, seat)
    counts = range(1, NEARBY + 1)
    return next((n for n in counts if route.count_on(rules, lapping, start, n) == end), None)

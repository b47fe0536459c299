"""The rules of one game as they are read, with the family's own changes marked."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pasa.common.terms import Terms
from pasa.i18n import words
from pasa.records import GAMES
from pasa.web.guide import ludo, snakes
from pasa.web.guide.sentences import Chapter, Rule

_CHAPTERS: Mapping[str, Callable[[Terms], list[Chapter]]] = {
    "ludo": ludo.chapters,
    "snakes": snakes.chapters,
}


class Prose(NamedTuple):
    chapters: Sequence[Chapter]  # in which a line is `about` only the house rules that it tells
    moot: Mapping[str, words.Question]  # house rules that the others leave nothing to act on


def house_rules(terms: Terms) -> dict[str, object]:
    usual = GAMES[terms.game].rulebook.presets[terms.preset]
    return {name: value for name, value in terms.rules.items() if value != usual[name]}


def prose(terms: Terms) -> Prose:
    changed = house_rules(terms)
    chapters = []
    for chapter in _CHAPTERS[terms.game](terms):
        lines = [
            Rule(rule.phrase, ours)
            for rule in chapter.lines
            if (ours := [name for name in rule.about if name in changed])
            or not rule.goes_without_saying
        ]
        if lines:
            chapters.append(chapter._replace(lines=lines))
    told = {name for chapter in chapters for line in chapter.lines for name in line.about}
    questions = words.questions_of(terms.game)
    return Prose(chapters, {name: questions[name] for name in changed if name not in told})

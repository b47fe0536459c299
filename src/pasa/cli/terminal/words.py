"""A game in sentences. What a move does, and why one cannot be made, are the engine's words."""

from collections.abc import Iterable, Mapping
from typing import Any

from pasa.boards.design import Design
from pasa.cli.terminal.match import Match
from pasa.common.events import Event
from pasa.i18n.phrases import Phrase, Who, all_of, render
from pasa.snakes.position import SnakesPosition


class Words:
    def __init__(self, match: Match, names: Mapping[str, str]) -> None:
        """`names` are the match's, as far as this terminal can show them."""
        self._match = match
        self._names = names

    def name(self, colour: str) -> str:
        return self.phrase(Who(colour))

    def phrase(self, data: Any) -> str:
        return render(data, name_of=self._names.get)

    def title(self) -> str:
        position = self._match.position
        terms = position.terms
        changed = ", with house rules" * (terms.rules != position.rulebook.presets[terms.preset])
        if isinstance(position, SnakesPosition):
            return f"Snakes and Ladders to {position.board.size}{changed}"
        return f"{terms.preset.replace('_', ' ').capitalize()} Ludo{changed}"

    def player(self, colour: str) -> str:
        level = self._match.bots.get(colour)
        notes = [colour] * (colour in self._names) + [f"{level} bot"] * bool(level)
        return self.name(colour) + (f" ({', '.join(notes)})" if notes else "")

    def events(self, events: Iterable[Event]) -> str:
        return self._sentences(event.phrase for event in events)

    def events_in_full(self, events: Iterable[Event]) -> str:
        """With where each piece ended, for someone who does not see the board."""
        return self._sentences(p for e in events for p in (e.phrase, e.whither) if p)

    def question(self) -> str:
        """What follows the name of the player to act."""
        position = self._match.position
        view = position.view()
        if position.phase != "move":
            return f"press Enter to roll{' for who starts' * (position.phase == 'opening')}"
        count = len(view["choices"])
        wanted = "press Enter for the only move" if count == 1 else f"choose 1 to {count}"
        return f"you hold {all_of(view['held'])}: {wanted}"

    def effect(self, choice: Mapping[str, Any]) -> str:
        return ", ".join(map(self.phrase, [choice["title"], *choice["effects"]]))

    def choice(self, choice: Mapping[str, Any]) -> str:
        """In full, for someone who does not see the board."""
        if "piece" not in choice:
            return f"{self.effect(choice)}."
        parts = [self.effect(choice), *map(self.phrase, choice["whither"])]
        return f"{self._piece(choice['piece'])}: {', '.join(parts)}."

    def stuck(self) -> list[str]:
        stuck = sorted(self._match.position.view()["stuck"], key=lambda each: each["piece"]["at"])
        return [f"{self._piece(s['piece'])} cannot move: {self.phrase(s['why'])}." for s in stuck]

    def places(self) -> list[str]:
        places = self._match.position.places
        ranks = [f"{rank}. {self.name(colour)}" for rank, colour in enumerate(places, 1)]
        return [f"Places: {', '.join(ranks)}."] if len(ranks) > 1 else []

    def position(self) -> list[str]:
        position = self._match.position
        return [self._sentences(position.whereabouts(each)) for each in position.terms.players]

    def rules(self) -> list[str]:
        from pasa.boards.printing.rules import ludo_basics, rules_in_force, snakes_basics

        position = self._match.position
        terms = position.terms
        board = position.board if isinstance(position, SnakesPosition) else None
        basics = snakes_basics(Design(board)) if board else ludo_basics(terms.rules)
        options = [
            f"{rule.label}{f': {rule.answer}' * bool(rule.answer)}. {rule.hint}".rstrip()
            for rule in rules_in_force(terms.game, terms.rules, board)
        ]
        return [f"{self.title()}.", *map(str, basics), *options]

    def _sentences(self, phrases: Iterable[Phrase]) -> str:
        return " ".join(map(self.phrase, phrases))

    def _piece(self, piece: Mapping[str, Any]) -> str:
        position = self._match.position
        what = f"{'coin' if piece['size'] == 1 else 'pile'} {position.place_in_words(piece['at'])}"
        if piece["colour"] == position.mover:
            return what.capitalize()
        return f"{self.name(piece['colour'])}'s {what}"

"""Kinds of rule option, and how a preset and a family's changes become a full set of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypedDict

from pasa.common.checks import as_mapping, is_whole, known, quoted
from pasa.common.coins import Figure
from pasa.errors import RulesError
from pasa.i18n.phrases import any_of

Options: TypeAlias = Mapping[str, Any]

DEFAULT_PRESET = "classic"
FACES = range(1, 7)


@dataclass(frozen=True)
class OneOf:
    values: tuple[str, ...] | tuple[bool, ...] | range

    def checked(self, name: str, value: object) -> object:
        # Without the type, True would pass for 1 and 1 for True.
        if type(value) is type(self.values[0]) and value in self.values:
            return value
        if isinstance(self.values, range):
            wanted = f"a whole number from {self.values[0]} to {self.values[-1]}"
        else:
            wanted = str(any_of(quoted(allowed) for allowed in self.values))
        raise RulesError(f"{name} must be {wanted}, not {quoted(value)}")


@dataclass(frozen=True)
class Faces:
    fewest: int
    most: int

    def checked(self, name: str, value: object) -> object:
        if (
            isinstance(value, list | tuple | set | frozenset | range)
            and self.fewest <= len(value) <= self.most
            and all(is_whole(face) and face in FACES for face in value)
            and len(set(value)) == len(value)
        ):
            return tuple(sorted(value))
        raise RulesError(
            f"{name} must be a list of {self.fewest} to {self.most} different faces of the die, "
            f"such as [1, 6], not {quoted(value)}"
        )


FLAG = OneOf((True, False))

SHARED_OPTIONS = {"opening": OneOf(("roll_off", "first_seat")), "places": FLAG}
SHARED_DEFAULTS = {"opening": "roll_off", "places": False}


class SharedOptions(TypedDict, total=False):
    opening: Literal["roll_off", "first_seat"]
    places: bool


@dataclass(frozen=True)
class Rulebook:
    """A game's options, and its presets, each of which gives every option a value."""

    options: Mapping[str, OneOf | Faces]
    presets: Mapping[str, Options]
    figures: Mapping[str, Figure] = field(default_factory=dict)  # by preset; a look, not a rule

    def figure_of(self, preset: str) -> Figure:
        return self.figures.get(preset, "coin")

    def resolve(self, preset: object, changes: object) -> Options:
        options = dict(self.presets[known(preset, self.presets, "preset", RulesError)])
        for key, value in as_mapping(changes, "rules", RulesError).items():
            name = known(key, self.options, "rule", RulesError)
            options[name] = self.options[name].checked(name, value)
        return options

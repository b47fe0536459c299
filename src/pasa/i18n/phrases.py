"""Sentences kept as a template and its values, so a page can translate them and put in names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Value: TypeAlias = "int | str | Who | Listing | Phrase"


@dataclass(frozen=True, slots=True)
class Who:
    """A player, whom a table calls by name."""

    colour: str

    def __str__(self) -> str:
        return self.colour


@dataclass(frozen=True, slots=True)
class Listing:
    conjunction: Literal["and", "or"]
    items: tuple[Value, ...]

    def __str__(self) -> str:
        words = [str(item) for item in self.items]
        if len(words) < 2:
            return "".join(words)
        return f"{', '.join(words[:-1])} {self.conjunction} {words[-1]}"


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    values: Mapping[str, Value]
    plural: str | None = None  # the text when the value `count` is not 1

    def __str__(self) -> str:
        many = self.plural is not None and self.values["count"] != 1
        return str(self.plural if many else self.text).format_map(self.values)


def say(text: str, **values: Value) -> Phrase:
    """A phrase. Babel collects the literal `text` of every call for the catalogues."""
    return Phrase(text, values)


def counted(one: str, many: str, count: int, **values: Value) -> Phrase:
    """A phrase whose wording depends on `{count}`, by each language's own rule."""
    return Phrase(one, {"count": count, **values}, many)


def all_of(items: Iterable[Value]) -> Listing:
    return Listing("and", tuple(items))


def any_of(items: Iterable[Value]) -> Listing:
    return Listing("or", tuple(items))


def everyone(colours: Iterable[str]) -> Listing:
    return all_of(Who(colour) for colour in colours)


def to_json(value: Value) -> Any:
    # Not `match`, which is three times slower, and this runs a dozen times for each action.
    if isinstance(value, Phrase):
        values = {key: to_json(item) for key, item in value.values.items()}
        data = {"text": value.text, "values": values}
        return data if value.plural is None else data | {"plural": value.plural}
    if isinstance(value, Who):
        return {"who": value.colour}
    if isinstance(value, Listing):
        return {value.conjunction: [to_json(item) for item in value.items]}
    return value


def from_json(data: Any, names: Mapping[str, str]) -> str:
    """The words of `to_json`'s output, with players called by their names."""
    if not isinstance(data, dict):
        return str(data)
    if "who" in data:
        return names.get(data["who"]) or str(data["who"]).title()
    if "text" in data:
        values = {
            k: v if isinstance(v, int) else from_json(v, names) for k, v in data["values"].items()
        }
        return str(Phrase(data["text"], values, data.get("plural")))
    ((conjunction, items),) = data.items()
    return str(Listing(conjunction, tuple(from_json(item, names) for item in items)))

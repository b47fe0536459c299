"""Sentences kept as a template and its values, so each reader gets their language and names.

`render` is the only place where Python turns one into words. The page has its own, in `i18n.js`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, cast

Value: TypeAlias = "int | str | Who | Listing | Phrase"
Conjunction: TypeAlias = Literal["and", "or"]


class _Renderable:
    __slots__ = ()

    def __str__(self) -> str:
        """In English, with colours as the library spells them."""
        return render(self, name_of=str)


@dataclass(frozen=True, slots=True)
class Who(_Renderable):
    """A player, whom a table calls by name."""

    colour: str


@dataclass(frozen=True, slots=True)
class Listing(_Renderable):
    conjunction: Conjunction
    items: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Phrase(_Renderable):
    text: str
    values: Mapping[str, Value]
    plural: str | None = None  # the text when the value `count` is not 1


class Written(Phrase):
    """Pages do not download its translation, so `to_json` refuses it."""

    __slots__ = ()


def say(text: str, **values: Value) -> Phrase:
    """A phrase that may be sent to a page. `text` is a literal, which the catalogues collect."""
    return Phrase(text, values)


def counted(one: str, many: str, count: int, **values: Value) -> Phrase:
    """A phrase whose wording depends on `{count}`, by each language's own rule."""
    return Phrase(one, {"count": count, **values}, many)


def written(text: str, **values: Value) -> Phrase:
    """A phrase that only the server puts into words: in the rules page, a picture or a PDF."""
    return Written(text, values)


def translatable(text: str) -> str:
    """Marks plain text for the catalogues. It is looked up later, on the server."""
    return text


def all_of(items: Iterable[Value]) -> Listing:
    return Listing("and", tuple(items))


def any_of(items: Iterable[Value]) -> Listing:
    return Listing("or", tuple(items))


def everyone(colours: Iterable[str]) -> Listing:
    return all_of(Who(colour) for colour in colours)


def to_json(value: Value) -> Any:
    # Not `match`, which is three times slower, and this runs a dozen times for each action.
    if type(value) is Phrase:
        values = {key: to_json(item) for key, item in value.values.items()}
        data = {"text": value.text, "values": values}
        return data if value.plural is None else data | {"plural": value.plural}
    if isinstance(value, Who):
        return {"who": value.colour}
    if isinstance(value, Listing):
        return {value.conjunction: [to_json(item) for item in value.items]}
    if type(value) is Written:
        raise TypeError(f"no page can translate {value.text!r}: mark it with `say`")
    return value


class Language:
    """English, as the source is written. `catalogues.Catalogue` is any other language."""

    def gettext(self, text: str) -> str:
        return text

    def ngettext(self, one: str, many: str, count: int) -> str:
        return one if count == 1 else many

    def join(self, words: Sequence[str], conjunction: Conjunction) -> str:
        if len(words) < 2:
            return "".join(words)
        return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


ENGLISH = Language()


def render(
    value: object,
    language: Language = ENGLISH,
    name_of: Callable[[str], str | None] = lambda colour: None,
) -> str:
    """The words of a `Value`, or of its JSON. A player with no name is called by their colour."""

    def words(data: Any) -> str:
        match data:
            case Who(colour) | {"who": colour}:
                return name_of(colour) or language.gettext(colour.title())
            case Listing("and", items) | {"and": items}:
                return language.join([*map(words, items)], "and")
            case Listing("or", items) | {"or": items}:
                return language.join([*map(words, items)], "or")
            case Phrase(text, values, str(many)) | {"text": text, "values": values, "plural": many}:
                template = language.ngettext(text, many, cast(int, values["count"]))
            case Phrase(text, values) | {"text": text, "values": values}:
                template = language.gettext(text)
            case _:
                return str(data)
        return template.format_map({key: words(item) for key, item in values.items()})

    return words(value)

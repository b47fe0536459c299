"""A template filter that puts a phrase into the page's language, as `lib/i18n.js` does."""

from babel import Locale, UnknownLocaleError
from babel.lists import format_list
from jinja2 import pass_context
from jinja2.runtime import Context

from pasa.i18n import words
from pasa.i18n.catalogues import SOURCE_LANGUAGE
from pasa.i18n.phrases import Listing, Phrase, Value, Who


@pass_context
def spoken(context: Context, value: Value) -> str:
    if isinstance(value, Who):
        return str(context["_"](words.COLOURS[value.colour]))
    if isinstance(value, Listing):
        items = tuple(spoken(context, item) for item in value.items)
        return _listed(Listing(value.conjunction, items), context["language"])
    if not isinstance(value, Phrase):
        return str(value)
    if value.plural is None:
        text = context["_"](value.text)
    else:
        text = context["ngettext"](value.text, value.plural, value.values["count"])
    return str(text).format_map({key: spoken(context, item) for key, item in value.values.items()})


def _listed(listing: Listing, language: str) -> str:
    if language == SOURCE_LANGUAGE:
        return str(listing)
    try:
        locale = Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        return str(listing)
    items = [str(item) for item in listing.items]
    return format_list(items, "or" if listing.conjunction == "or" else "standard", locale)

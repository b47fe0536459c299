"""Choosing a visitor's language, from gettext catalogues."""

import gettext
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po

LOCALES = Path(__file__).parent / "locales"
SOURCE_LANGUAGE = "en"
COOKIE = "pasa-language"
# A larger count has the plural form of the one in 100 to 199 with the same last two digits.
COUNTS_LISTED = 200


def translatable(text: str) -> str:
    """Marks text for the catalogues. It is looked up when a page is rendered."""
    return text


class Catalogue:
    """One language. What it lacks stays English."""

    def __init__(self, catalog: Catalog, code: str) -> None:
        self.code = code
        name = (catalog.locale and catalog.locale.get_display_name()) or code
        self.name = name[0].upper() + name[1:]
        self._form_for = gettext.c2py(catalog.plural_expr)
        messages = [m for m in catalog if m.id and not m.fuzzy and all(_forms(m.string))]
        self._forms = {_forms(m.id)[0]: _forms(m.string) for m in messages}
        self._for_scripts = [_forms(m.id)[0] for m in messages if _reaches_scripts(m)]

    def gettext(self, text: str) -> str:
        return self._forms.get(text, [text])[0]

    def ngettext(self, one: str, many: str, count: int) -> str:
        if forms := self._forms.get(one):
            return forms[min(self._form_for(count), len(forms) - 1)]
        return one if count == 1 else many

    def script(self) -> str:
        """What `lib/i18n.js` reads."""
        catalogue = {
            "forms": "".join(str(self._form_for(count)) for count in range(COUNTS_LISTED)),
            "messages": {text: self._forms[text] for text in self._for_scripts},
        }
        return f"globalThis.catalogue={json.dumps(catalogue, ensure_ascii=False)};"


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def _reaches_scripts(message: Message) -> bool:
    """Text that only the server puts into pages is left out of what a phone downloads."""
    only_rendered = re.compile(r"\bweb/(?!static/)|\bprinting/|\bi18n/words")
    return not (message.locations and all(only_rendered.search(at) for at, _ in message.locations))


@cache
def load_catalogues(folder: Path) -> Mapping[str, Catalogue]:
    catalogues = {SOURCE_LANGUAGE: Catalogue(Catalog(SOURCE_LANGUAGE), SOURCE_LANGUAGE)}
    for path in sorted(folder.glob("*.po")):
        code = path.stem.replace("_", "-").lower()
        with path.open("rb") as file:
            catalogues[code] = Catalogue(read_po(file, locale=path.stem), code)
    return catalogues


def wishes_of(headers: Mapping[str, str]) -> str:
    """The language that was picked on this device, if any, and then the browser's own."""
    picked = re.search(rf"\b{COOKIE}=([a-z0-9-]+)", headers.get("cookie", ""))
    return f"{picked[1] if picked else ''},{headers.get('accept-language', '')}"


def best_catalogue(wishes: str, folder: Path) -> Catalogue:
    """Browsers list their languages in order of preference."""
    catalogues = load_catalogues(folder)
    for wish in re.findall(r"(?:^|,)\s*([a-z0-9-]+)", wishes.lower()):
        for language in (wish, wish.partition("-")[0]):
            if language in catalogues:
                return catalogues[language]
    return catalogues[SOURCE_LANGUAGE]

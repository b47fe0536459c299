"""Choosing a visitor's language, from gettext catalogues."""

import re
from collections.abc import Mapping
from pathlib import Path

from babel.messages.pofile import read_po

LOCALES = Path(__file__).parent / "locales"
SOURCE_LANGUAGE = "en"


def translatable(text: str) -> str:
    """Marks text for the catalogues. It is looked up when a page is rendered."""
    return text


def load_catalogues(folder: Path) -> dict[str, dict[str, str]]:
    catalogues: dict[str, dict[str, str]] = {SOURCE_LANGUAGE: {}}
    for path in sorted(folder.glob("*.po")):
        with path.open("rb") as file:
            catalogues[path.stem.replace("_", "-").lower()] = {
                str(message.id): str(message.string)
                for message in read_po(file)
                if message.id and message.string and not message.fuzzy
            }
    return catalogues


def best_language(accept_language: str, catalogues: Mapping[str, object]) -> str:
    """Browsers list their languages in order of preference."""
    for wish in re.findall(r"(?:^|,)\s*([a-z0-9-]+)", accept_language.lower()):
        for language in (wish, wish.partition("-")[0]):
            if language in catalogues:
                return str(language)
    return SOURCE_LANGUAGE

"""Translating in a worker, for words that go into a picture or a file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pasa.web.language import best_language, load_catalogues

_catalogues = cache(load_catalogues)


@dataclass(frozen=True)
class Translator:
    """It travels to the worker, which reads the catalogues itself."""

    languages: str  # the Accept-Language header
    locales: Path

    def __call__(self, text: str) -> str:
        catalogues = _catalogues(self.locales)
        return catalogues[best_language(self.languages, catalogues)].get(text, text)

"""Translating in a worker, for words that go into a picture or a file."""

from dataclasses import dataclass
from pathlib import Path

from pasa.i18n.catalogues import best_catalogue


@dataclass(frozen=True)
class Translator:
    """It travels to the worker, which reads the catalogues itself."""

    wishes: str
    locales: Path

    def __call__(self, text: str) -> str:
        return best_catalogue(self.wishes, self.locales).gettext(text)

"""Rendering the pages."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from pasa.boards.built_in import BUILT_IN
from pasa.common.coins import PAINTS, coin
from pasa.common.options import FACES, Faces
from pasa.common.svg import tag
from pasa.records import GAMES
from pasa.web import words
from pasa.web.assets import Assets
from pasa.web.covers import covers
from pasa.web.language import best_language, load_catalogues

# By game, preset and number of players; `benchmarks/lengths.py` writes it.
MINUTES = Path(__file__).parent / "minutes.json"


def _coin_symbols() -> Markup:
    symbols = (
        tag("symbol", coin(colour), id=f"coin-{colour}", viewBox="-54 -54 108 108")
        for colour in PAINTS
    )
    return Markup("".join(symbols))


def _colour_styles() -> str:
    return "\n".join(
        f'[data-colour="{colour}"]{{--main:{paint.main};--dark:{paint.dark};'
        f"--light:{paint.light};--on-main:{paint.mark_colour}}}"
        for colour, paint in PAINTS.items()
    )


class Pages:
    def __init__(self, prefix: str, locales: Path) -> None:
        self.assets = Assets({**covers(), "css/colours.css": _colour_styles()})
        self._catalogues = load_catalogues(locales)
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader("pasa.web"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.tests["faces"] = lambda option: isinstance(option, Faces)
        self._templates.globals.update(
            root=prefix,
            static=f"{prefix}/static/{self.assets.version}",
            modules_under=self.assets.modules_under,
            coin_symbols=_coin_symbols(),
            games=GAMES,
            built_in_boards=BUILT_IN,
            built_in_designs={name: design.to_json() for name, design in BUILT_IN.items()},
            minutes=json.loads(MINUTES.read_text(encoding="utf-8")),
            words=words,
            die_faces=FACES,
        )

    def render(self, name: str, accept_language: str, **values: Any) -> str:
        language = best_language(accept_language, self._catalogues)
        messages = self._catalogues[language]
        template = self._templates.get_template(f"{name}.html")
        return template.render(
            values, _=_translator(messages), language=language, messages=messages
        )


def _translator(messages: Mapping[str, str]) -> Callable[[str], str]:
    return lambda text: messages.get(text, text)

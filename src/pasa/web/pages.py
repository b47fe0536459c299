"""Rendering the pages."""

import json
from pathlib import Path
from typing import Any

import jinja2
from jinja2.runtime import Context
from markupsafe import Markup

from pasa.boards.built_in import BUILT_IN
from pasa.common.coins import FIGURES, PAINTS, Figure
from pasa.common.options import FACES, Faces
from pasa.common.svg import tag
from pasa.i18n import words
from pasa.i18n.catalogues import COOKIE, best_catalogue, load_catalogues
from pasa.i18n.phrases import render
from pasa.records import GAMES
from pasa.web.assets import Assets
from pasa.web.covers import covers
from pasa.web.guide.address import address_of
from pasa.web.guide.prose import house_rules, prose

# By game, preset and number of players; `benchmarks/lengths.py` writes it.
MINUTES = Path(__file__).parent / "minutes.json"


def _colour_styles() -> str:
    return "\n".join(
        f'[data-colour="{colour}"]{{--main:{paint.main};--dark:{paint.dark};'
        f"--light:{paint.light};--on-main:{paint.mark_colour}}}"
        for colour, paint in PAINTS.items()
    )


def _piece_symbols(figure: Figure) -> Markup:
    """A page refers to them as `#coin-red`, whatever their figure."""
    symbols = (
        tag("symbol", FIGURES[figure](colour), id=f"coin-{colour}", viewBox="-54 -54 108 108")
        for colour in PAINTS
    )
    return Markup("".join(symbols))


@jinja2.pass_context
def _in_the_pages_language(context: Context, value: object) -> str:
    return render(value, context["catalogue"])


class Pages:
    def __init__(self, prefix: str, locales: Path) -> None:
        self._locales = locales
        catalogues = load_catalogues(locales)
        scripts = {f"words/{code}.js": each.script() for code, each in catalogues.items()}
        self.assets = Assets({**covers(), **scripts, "css/colours.css": _colour_styles()})
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader("pasa.web"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.tests["faces"] = lambda option: isinstance(option, Faces)
        self._templates.filters["render"] = _in_the_pages_language
        self._templates.globals.update(
            root=prefix,
            static=f"{prefix}/static/{self.assets.version}",
            modules_under=self.assets.modules_under,
            piece_symbols={figure: _piece_symbols(figure) for figure in FIGURES},
            prose=prose,
            house_rules=house_rules,
            rules_address=address_of,
            version=self.assets.version,
            languages={code: each.name for code, each in catalogues.items()},
            language_cookie=COOKIE,
            games=GAMES,
            built_in_boards=BUILT_IN,
            built_in_designs={name: design.to_json() for name, design in BUILT_IN.items()},
            minutes=json.loads(MINUTES.read_text(encoding="utf-8")),
            words=words,
            die_faces=FACES,
        )

    def render(self, name: str, wishes: str, **values: Any) -> str:
        """`name` is a template's, less any `.html`."""
        catalogue = best_catalogue(wishes, self._locales)
        template = self._templates.get_template(name if "." in name else f"{name}.html")
        lookups = {"_": catalogue.gettext, "ngettext": catalogue.ngettext}
        return template.render(values, **lookups, catalogue=catalogue, language=catalogue.code)

"""What Typst does: it measures words, breaks lines and makes the PDF.

Text reaches it as JSON, so that no user's text is ever read as markup.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import typst

from pasa.boards.printing.page import OWN_FONTS, Page, printable
from pasa.errors import PasaError
from pasa.i18n.phrases import say

FOLDER = Path(__file__).parent
# An SVG is shown in its reader's fonts, which may be this much wider. A title fills its line.
SPARE, TITLE_SPARE = 1.08, 1.14

_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')


@cache
def fonts() -> typst.Fonts:
    """pasa's own, for its four languages, and the machine's for any other script."""
    return typst.Fonts(font_paths=[FOLDER / "fonts"])


def _compiler(template: str, **job: Any) -> typst.Compiler:
    inputs = {"job": json.dumps(job | {"fonts": OWN_FONTS})}
    return typst.Compiler(FOLDER / f"{template}.typ", FOLDER, font_paths=fonts(), sys_inputs=inputs)


def _measure(label: str, texts: Sequence[str], ems: float, bold: bool) -> Any:
    compiler = _compiler("wrap", texts=list(map(printable, texts)), room=ems / SPARE, bold=bold)
    compiler.compile(format="svg")  # a query alone never empties Typst's cache
    return json.loads(compiler.query(label, field="value", one=True))


def size_to_fit(text: str, largest: float, room: float, *, bold: bool = False) -> float:
    """The size at which the text takes one line."""
    ems: float = _measure("<width>", [text], room / largest, bold)
    return min(largest, room / max(1, ems * TITLE_SPARE))


def wrap(texts: Sequence[str], size: float, room: float, *, bold: bool = False) -> list[list[str]]:
    """The lines of each text."""
    lines: list[list[str]] = _measure("<lines>", texts, room / size, bold)
    return lines


def pdf_of(pages: Sequence[Page], title: str) -> bytes:
    _require_glyphs({word for page in pages for line in page.lines for word in line.text.split()})
    sheets = [
        {
            "width": page.width,
            "height": page.height,
            "art": page.svg(words=False),
            "lines": [line._asdict() for line in page.lines],
        }
        for page in pages
    ]
    document = _compiler("pages", title=title, pages=sheets).compile(format="pdf")
    assert isinstance(document, bytes)
    return document


def _require_glyphs(words: set[str]) -> None:
    """Typst prints a box for a letter that no font has, and says so only when making a PDF/A."""
    try:
        _compiler("words", words=sorted(words)).compile(format="pdf", pdf_standards="a-2b")
    except typst.TypstError as error:
        if missing := _NO_GLYPH.findall(error.diagnostic):
            advice = say(
                'pasa has no font for "{letter}"; print as SVG, or leave that letter out',
                letter=missing[0],
            )
            raise PasaError(advice) from None

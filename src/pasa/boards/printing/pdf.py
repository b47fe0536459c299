"""Pages as a vector PDF. Typst shapes the words, and embeds the fonts that they need."""

import json
from collections.abc import Sequence
from functools import cache

import typst

from pasa.boards.printing.page import FONTS, Page

BUNDLED_FONT = "Libertinus Serif"  # inside Typst, for a machine with no fonts

# Everything else arrives as JSON, so that no user's text is ever read as markup.
_TEMPLATE = b"""
#let job = json(bytes(sys.inputs.job))
#set document(title: job.title, date: none)
#set text(font: job.fonts, top-edge: "baseline", bottom-edge: "baseline")
#for sheet in job.pages {
  page(width: sheet.width * 1mm, height: sheet.height * 1mm, margin: 0mm, {
    place(image(bytes(sheet.art), format: "svg", width: 100%, height: 100%))
    for line in sheet.lines {
      let set-in(size) = text(
        size: size, weight: if line.bold { 700 } else { 400 }, fill: rgb(line.colour), line.text,
      )
      place(dx: line.x * 1mm, dy: line.y * 1mm, context {
        let (size, room) = (line.size * 1mm, line.room * 1mm)
        let width = measure(set-in(size)).width
        if width > room { size *= room / width; width = room }
        let indent = if line.centred { (room - width) / 2 } else { 0mm }
        move(dx: indent, box(width: width + 1mm, set-in(size)))
      })
    }
  })
}
"""


@cache
def machine_fonts() -> typst.Fonts:
    return typst.Fonts()


def pdf_of(pages: Sequence[Page], title: str, fonts: typst.Fonts | None = None) -> bytes:
    sheets = [
        {
            "width": page.width,
            "height": page.height,
            "art": page.svg(words=False),
            "lines": [line._asdict() for line in page.lines],
        }
        for page in pages
    ]
    job = json.dumps({"title": title, "fonts": [*FONTS, BUNDLED_FONT], "pages": sheets})
    document = typst.compile(
        _TEMPLATE, font_paths=fonts or machine_fonts(), format="pdf", sys_inputs={"job": job}
    )
    assert isinstance(document, bytes)
    return document

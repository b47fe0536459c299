"""From a subject to the bytes of a file."""

from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

from pasa.boards.printing.ink_saving import Ink
from pasa.boards.printing.layout import Layout
from pasa.boards.printing.page import PAPERS, Page, Paper
from pasa.boards.printing.subjects import Subject
from pasa.common.checks import known
from pasa.errors import PasaError

Kind: TypeAlias = Literal["pdf", "svg"]
Translate: TypeAlias = Callable[[str], str]


def _layout(subject: Subject, paper: Paper, ink: Ink, translate: Translate) -> Layout:
    known(paper, PAPERS, "paper", PasaError)
    known(ink, get_args(Ink), "ink", PasaError)
    return Layout(subject, paper, ink, translate)


def pages_of(
    subject: Subject, *, paper: Paper = "a4", ink: Ink = "colour", translate: Translate = str
) -> list[Page]:
    """The board, then the rules and the cut-outs, then any questions. Each has its `svg()`."""
    return _layout(subject, paper, ink, translate).pages()


def print_job(
    subject: Subject,
    *,
    paper: Paper = "a4",
    ink: Ink = "colour",
    kind: Kind = "pdf",
    translate: Translate = str,
    page: int = 1,
) -> bytes:
    """A PDF of every page, or an SVG of one `page`. `translate` is given each English text."""
    known(kind, get_args(Kind), "kind of file", PasaError)
    layout = _layout(subject, paper, ink, translate)
    pages = layout.pages()
    if kind == "pdf":
        from pasa.boards.printing.pdf import pdf_of

        return pdf_of(pages, layout.title)
    if not 1 <= page <= len(pages):
        raise PasaError(f"there are pages 1 to {len(pages)}, and no page {page}")
    return pages[page - 1].svg().encode()

"""From a subject to the bytes of a file."""

from typing import Literal, TypeAlias, get_args

from pasa.boards.printing.ink_saving import Ink
from pasa.boards.printing.layout import Layout
from pasa.boards.printing.page import Page, Paper
from pasa.boards.printing.subjects import Subject
from pasa.boards.printing.typesetting import pdf_of
from pasa.common.checks import known
from pasa.errors import PasaError
from pasa.i18n.phrases import ENGLISH, Language

Kind: TypeAlias = Literal["pdf", "svg"]


def pages_of(
    subject: Subject, *, paper: Paper = "a4", ink: Ink = "colour", language: Language = ENGLISH
) -> list[Page]:
    """The board, then the rules and the cut-outs, then any questions. Each has its `svg()`."""
    return Layout(subject, paper, ink, language).pages()


def print_job(
    subject: Subject,
    *,
    paper: Paper = "a4",
    ink: Ink = "colour",
    kind: Kind = "pdf",
    language: Language = ENGLISH,
    page: int = 1,
) -> bytes:
    """A PDF of every page, or an SVG of one `page`."""
    known(kind, get_args(Kind), "kind of file", PasaError)
    layout = Layout(subject, paper, ink, language)
    pages = layout.pages()
    if kind == "pdf":
        return pdf_of(pages, layout.title)
    if not 1 <= page <= len(pages):
        raise PasaError(f"there are pages 1 to {len(pages)}, and no page {page}")
    return pages[page - 1].svg().encode()

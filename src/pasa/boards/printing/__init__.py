"""Boards on paper, with what it takes to play them. One drawing becomes SVG or PDF."""

from pasa.boards.printing.ink_saving import Ink
from pasa.boards.printing.job import Kind, pages_of, print_job
from pasa.boards.printing.page import Paper
from pasa.boards.printing.subjects import Subject, blank_grid, ludo_board, snakes_board

__all__ = [
    "Ink",
    "Kind",
    "Paper",
    "Subject",
    "blank_grid",
    "ludo_board",
    "pages_of",
    "print_job",
    "snakes_board",
]

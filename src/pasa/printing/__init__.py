"""Boards on paper, with what it takes to play them. One drawing becomes SVG or PDF."""

from pasa.printing.job import Kind, pages_of, print_job
from pasa.printing.page import Paper
from pasa.printing.subjects import Subject, blank_grid, ludo_board, snakes_board
from pasa.printing.thrift import Ink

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

"""Boards on paper, with what it takes to play them. One drawing becomes SVG or PDF."""

from pasa.boards.printing.job import pages_of, print_job
from pasa.boards.printing.subjects import Subject, blank_grid, ludo_board, snakes_board

__all__ = ["Subject", "blank_grid", "ludo_board", "pages_of", "print_job", "snakes_board"]

"""Ludo and Snakes and Ladders. The names in `__all__` are the public API; the modules are not."""

from pasa.boards.reading import load_board
from pasa.bots import choose_move
from pasa.errors import (
    ActionError,
    BoardError,
    IllegalMoveError,
    InvalidMoveError,
    PasaError,
    RulesError,
    SetupError,
)
from pasa.lab.analysis import Analysis, analyse
from pasa.lab.generation import generate_board
from pasa.lab.results import Share, Simulation
from pasa.lab.simulation import simulate
from pasa.ludo.game import Ludo
from pasa.ludo.move import Capture, Move
from pasa.records import from_record, load
from pasa.snakes.board import Board
from pasa.snakes.game import Snakes

__version__ = "0.1.0"

__all__ = [
    "ActionError",
    "Analysis",
    "Board",
    "BoardError",
    "Capture",
    "IllegalMoveError",
    "InvalidMoveError",
    "Ludo",
    "Move",
    "PasaError",
    "RulesError",
    "SetupError",
    "Share",
    "Simulation",
    "Snakes",
    "analyse",
    "choose_move",
    "from_record",
    "generate_board",
    "load",
    "load_board",
    "simulate",
]

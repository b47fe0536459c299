"""Drawing a board and saying how it plays. Run in a worker, which alone pays for the imports."""

from collections.abc import Mapping
from typing import Any

from pasa.boards.design import read_design
from pasa.common.checks import is_list, is_whole
from pasa.common.phrases import Phrase, to_json
from pasa.common.players import COLOURS
from pasa.errors import BoardError
from pasa.server.workshop.bodies import Played, Trial, Wish
from pasa.snakes.board import Board, Sketch
from pasa.snakes.game import Snakes
from pasa.snakes.options import RULEBOOK
from pasa.snakes.picture import scene
from pasa.snakes.position import SnakesPosition


def sketch_of(fields: Mapping[str, Any]) -> Board:
    jumps, penalties = fields.get("jumps") or (), fields.get("penalties") or ()
    return Sketch(fields.get("size", 0), jumps, penalties, fields.get("columns"))


def _asking(questions: object, size: int) -> list[int]:
    entries = questions if is_list(questions) else ()
    squares = (entry.get("square") for entry in entries if isinstance(entry, dict))
    return [square for square in squares if is_whole(square) and 1 <= square <= size]


def _checked_rules(body: Played) -> dict[str, Any]:
    """They become keyword arguments, so they may hold nothing but rules."""
    return dict(RULEBOOK.resolve("classic", body.rules))


def _fault(error: BoardError) -> dict[str, Any]:
    fault = {"kind": error.kind, "message": str(error), "squares": error.squares}
    reason = error.args[0]
    return fault | {"phrase": to_json(reason)} if isinstance(reason, Phrase) else fault


def preview(trial: Trial) -> dict[str, Any]:
    """A board that is refused is still drawn, so that its maker can mend it."""
    from pasa.lab.analysis import game_length

    sketch, players = sketch_of(trial.board), COLOURS[: trial.players]
    picture = scene(sketch, players, _asking(trial.board.get("questions"), sketch.size))
    reply = {"svg": picture.svg(), "minutes": None, "endless": False, "fault": None}
    try:
        board = read_design(trial.board).board
        start = SnakesPosition.begin({"board": board, "rules": trial.rules, "players": players})
    except BoardError as error:
        return reply | {"fault": _fault(error)}
    length = game_length(start)
    return reply | ({"endless": True} if length.endless else {"minutes": length.minutes})


def full_analysis(trial: Trial) -> dict[str, Any]:
    from pasa.lab.analysis import analyse, require_ending
    from pasa.lab.analysis_plots import distribution_plot, heat_map

    board, rules = read_design(trial.board).board, _checked_rules(trial)
    require_ending(SnakesPosition.begin({"board": board, "rules": rules}))
    analysis = analyse(Snakes(players=trial.players, board=board, **rules))
    plots = {"distribution": distribution_plot(analysis), "heat_map": heat_map(analysis)}
    return {"analysis": analysis.to_json(), "plots": plots}


def generate(wish: Wish) -> dict[str, Any]:
    from pasa.boards.design import Design
    from pasa.lab.generation import generate_board

    wanted = wish.model_dump(include={"players", "minutes", "seed", "columns"})
    board = generate_board(wish.size, **wanted, **_checked_rules(wish))
    return {"board": Design(board).to_json()}

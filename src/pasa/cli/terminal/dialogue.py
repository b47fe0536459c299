"""Taking turns: asking people, letting bots act, and saving after each action."""

import json
import os
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pasa.cli.terminal.plain import Plain
from pasa.cli.terminal.saving import SaveFile
from pasa.common.checks import quoted, suggestion
from pasa.common.text import plain
from pasa.errors import ActionError, IllegalMoveError, InvalidMoveError

LOG_LINES = 20
HELP = (
    "Enter: roll, or play the only move.",
    "A number: play that move. The referee's notation, such as 6:0, works too.",
    "moves: list the moves, and why other coins have none.",
    "position: say where everyone is.",
    "board: show the board in letters.",
    "log: repeat what happened lately.",
    "rules: the rules of this game.",
    "save: say where the game is kept. With a file's name, keep it there from now on.",
    "quit: stop. The game is saved after every roll and move.",
    "The first letter of a command is enough.",
)


class Dialogue:
    def __init__(self, front: Plain, file: SaveFile) -> None:
        self._front, self._match, self._file = front, front.match, file
        self._failing = False
        self._commands: dict[str, Callable[[], object]] = {
            "help": lambda: front.tell(HELP),
            "moves": self._moves,
            "position": lambda: front.tell(front.words.position()),
            "board": lambda: front.tell(self._match.position.diagram().splitlines()),
            "log": lambda: front.tell(front.log[-LOG_LINES:] or ["Nothing has happened yet."]),
            "rules": lambda: front.tell(front.words.rules()),
            "save": lambda: self._save_as(str(file.path)),
            "quit": self._quit,
        }

    def run(self) -> None:
        """Until the game ends or someone stops it. It is saved however that comes about."""
        front, match = self._front, self._match
        try:
            with suppress(EOFError, KeyboardInterrupt):
                front.begin(self._whereabouts())
                while match.position.phase != "over":
                    if match.is_bots_turn:
                        front.pause()
                        self._play(match.bots_action())
                    else:
                        self._answer(front.ask())
                front.end()
        finally:
            self._leave()

    def _answer(self, entry: str) -> None:
        word, _, rest = entry.partition(" ")
        word = "help" if word == "?" else word.lower()
        name = next((name for name in self._commands if word in (name, name[0])), None)
        if name == "save" and rest:
            self._save_as(rest.strip().strip("\"'"))
        elif name:
            self._commands[name]()
        else:
            try:
                self._play(self._action(entry.lower()))
            except ActionError as error:
                self._front.tell([f"Not played: {error}{'' if str(error)[-1] in '.?' else '.'}"])

    def _action(self, entry: str) -> str:
        choices = self._match.position.view()["choices"]
        actions = {str(number): choice["action"] for number, choice in enumerate(choices, 1)}
        if entry.isalpha() and entry not in ("roll", "pass"):
            hint = suggestion(entry, [*self._commands, "roll"]) or "; type help for a list"
            raise InvalidMoveError(f"there is no command {quoted(entry)}{hint}")
        if not actions:
            if entry in ("", "roll"):
                return self._match.throw()
            raise IllegalMoveError("the dice come first, so press Enter to roll")
        if entry == "" and len(actions) == 1:
            entry = "1"
        if entry in actions:
            return str(actions[entry])
        if ":" in entry or entry == "pass":
            return entry
        wanted = "there is only move 1" if len(actions) == 1 else f"choose 1 to {len(actions)}"
        if entry in ("", "roll"):
            raise IllegalMoveError(f"a move comes first, so {wanted}")
        reasons = [f"there is no move {quoted(entry)}; {wanted}.", *self._front.words.stuck()]
        raise IllegalMoveError(" ".join(reasons))

    def _play(self, action: str) -> None:
        events = self._match.act(action)
        before = self._file.path
        try:
            self._file.keep(self._match.record())
        except OSError as error:
            # It may pass: Windows refuses to replace a file while another program reads it.
            notes = [] if self._failing else [f"Cannot save just now: {error.strerror}."]
            self._failing = True
        else:
            notes = [self._whereabouts()] if self._failing or self._file.path != before else []
            self._failing = False
        self._front.happened(events)
        if notes:
            self._front.tell(notes)

    def _moves(self) -> None:
        lines = [*self._front.moves(), *self._front.words.stuck()]
        self._front.tell(lines or ["There are no moves before the roll."])

    def _save_as(self, name: str) -> None:
        try:
            self._file.keep_as(Path(name).expanduser(), self._match.record())
        except (OSError, ValueError, RuntimeError) as error:
            reason = getattr(error, "strerror", None) or "that is no name for a file"
            self._front.tell([f"Not saved as {plain(name)}: {reason}."])
        else:
            self._front.tell([self._whereabouts()])

    def _quit(self) -> None:
        raise EOFError

    def _whereabouts(self) -> str:
        return f"The game is saved as it goes, in {plain(str(self._file.path))}."

    def _leave(self) -> None:
        record = self._match.record()
        try:
            try:
                path = self._file.keep(record) if self._match.play else self._file.path
            except OSError:
                path = self._file.keep_anywhere(record)
        except OSError as error:
            print(f"pasa: cannot save ({error.strerror}); this is the game:", file=sys.stderr)
            print(json.dumps(record), file=sys.stderr)
            return
        if not self._match.play and self._file.is_unasked:
            self._file.discard()
            print("Nothing was played, so nothing is kept.")
        elif self._match.position.phase == "over":
            print(f"Saved. To look back: pasa review {_as_argument(path)}")
        else:
            print(f"Saved. To go on: pasa play --resume {_as_argument(path)}")


def _as_argument(path: Path | None) -> str:
    text = plain(str(path))
    if os.name == "nt":
        return f'"{text}"' if " " in text else text
    return shlex.quote(text)

"""JSON and the literals of Python and JavaScript, with their lines. They are read, never run.

`json` would lose the lines and the repeated keys, and `ast` knows no JavaScript.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from pasa.boards.importing.places import Notes, Place, Row, shown
from pasa.boards.limits import DEEPEST_NESTING, MOST_VALUES
from pasa.errors import BoardError
from pasa.i18n.phrases import say

_TOKEN = re.compile(
    r"""(?P<space>\s+)|(?P<comment>(?:\#|//)[^\n]*|/\*.*?(?:\*/|\Z))
    |(?P<text>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|[“\u2018][^”\u2019\n]{0,300}[”\u2019])
    |(?P<link>=>|->|[:=])|(?P<open>[\[{(])|(?P<close>[\]})])|(?P<comma>[,;])
    |(?P<word>[-+]?[\w.$]+)|(?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_OPENING = re.compile(
    r"[ \t;]*+(?:(?P<key>[^\n=\#/]{1,100}+)=[ \t]*+(?:new )?[\w.<>]*+(?:\[\]){0,2} ?(?=[\[{(])"
    r"|(?:export default |return )?(?=\{|\[\s*+(?:[^A-Za-z\s])))"
)
_SIGN_OF_CODE = re.compile(
    r"""^[ \t]*+(?:[A-Za-z_$](?:[^\n=",;\t\[]|\[[\w, \[]{0,40}+\]){0,80}+"""
    r"=[ \t]*+(?:new )?[\w.<>]{0,30}+(?:\[\]){0,2} ?[\[{(]"
    r"|(?:export default )?(?:\{|\[\s*+[\[{(\]](?![A-Za-z]+\]\])))",
    re.MULTILINE,
)
_ANOTHER = re.compile(r"[\s,]*+(?=\()|[ ,]*+(?=[\[{])")
_DECLARATION = re.compile(
    r"\b(?:export|const|let|var|val|final|static|private|public|self|this|int)\b"
)


class Node(NamedTuple):
    place: Place
    key: str | None
    value: "str | list[Node]"


def is_code(text: str) -> bool:
    starts_as_json = re.match(r"\s*+\[\s*+[-\d\"]", text) and text.rstrip().endswith("]")
    return bool(starts_as_json or _SIGN_OF_CODE.search(text))


def pieces_of(text: str, notes: Notes) -> Iterator[Node | Row]:
    """Each literal, under the name that it is given, and each line that stands between them."""
    scanner = _Scanner(text, notes)
    while scanner.at < len(text):
        place = Place(scanner.line)
        if opening := _OPENING.match(text, scanner.at):
            scanner.at = opening.end()
            key = _DECLARATION.sub("", (opening["key"] or "").partition(":")[0]).strip()
            yield Node(place, key or None, scanner.items(scanner.next_token()[1], 1))
            while _ANOTHER.match(text, scanner.at):  # as in `ladders = (4, 14), (9, 31)`
                while (token := scanner.next_token()[1]) == ",":
                    pass
                yield Node(Place(scanner.line), key or None, scanner.items(token, 1))
        else:
            line = scanner.rest_of_line().strip(" \t;,")
            if line:
                yield Row(place, [line], line)


class _Scanner:
    def __init__(self, text: str, notes: Notes) -> None:
        self._text = text
        self._notes = notes
        self._values = 0
        self.at = 0
        self.line = 1

    def rest_of_line(self) -> str:
        end = self._text.find("\n", self.at)
        line = self._text[self.at : None if end < 0 else end]
        self.at, self.line = self.at + len(line) + 1, self.line + 1
        return line

    def next_token(self) -> tuple[str, str]:
        while match := _TOKEN.match(self._text, self.at):
            if match.lastgroup == "comment":
                self._notes.skipped(Place(self.line), match[0])
            self.at, self.line = match.end(), self.line + match[0].count("\n")
            if match.lastgroup not in ("space", "comment"):
                return str(match.lastgroup), match[0]
        return "end", ""

    def items(self, opening: str, depth: int) -> list[Node]:
        opened = Place(self.line)
        if depth > DEEPEST_NESTING:
            raise opened.fault(say("the brackets are nested too deeply"))
        items: list[Node] = []
        key: str | None = None
        last = "comma"
        while True:
            sort, token = self.next_token()
            place = Place(self.line)
            if sort == "end":
                raise opened.fault(say("the bracket {bracket} is never closed", bracket=opening))
            if sort in ("close", "comma") and key is None:
                if token == _CLOSING[opening]:
                    return items
                if sort == "close":
                    raise self._unexpected(token)
            elif sort == "link" and last in ("word", "text") and items[-1].key is None:
                key = str(items.pop().value)
            elif sort == "open" and (last != "word" or items[-1].value in ("dict", "Map")):
                if last == "word":
                    key = items.pop().key
                items.append(Node(place, key, self.items(token, depth + 1)))
                key = None
            elif sort in ("word", "text") and (
                last in ("comma", "link") or items[-1].place != place
            ):
                items.append(Node(place, key, _unquoted(token) if sort == "text" else token))
                key = None
            else:
                raise self._unexpected(token)
            last = sort
            self._values += sort in ("word", "text", "open")
            if self._values > MOST_VALUES:
                raise BoardError(say("a file may hold at most {most} values", most=MOST_VALUES))

    def _unexpected(self, token: str) -> BoardError:
        reason = say("{words} is out of place; only plain values are read", words=shown(token))
        return Place(self.line).fault(reason)


def _unquoted(token: str) -> str:
    try:
        return str(json.loads(token, strict=False))
    except ValueError:
        return token[1:-1].replace("\\'", "'")

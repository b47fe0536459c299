"""A board's size as a title or a line of settings gives it."""

import re

from pasa.boards.importing.draft import Draft, Measure
from pasa.boards.importing.places import Place
from pasa.i18n.phrases import say

_NUMBER = r"(?<![\d.-])(\d{1,2}[,.' ]\d{3}|\d{1,9})(?:[.,]0{1,2})?(?!\d|\.\d)"
_IS = r"""\b(?:\s{0,2}(?:is|of|[:=,;|"'*\t])){0,5}\s{0,2}"""
_NAMES: dict[Measure, str] = {
    "size": r"(?:(?:board|grid) )?size|(?:(?:number of|no\.? of|num|n|total) )?(?:squares|cells"
    r"|spaces|tiles|fields)|(?:last|final|winning|max) (?:square|cell|position)|goal",
    "columns": r"(?:(?:number of|num|n|board) )?(?:columns|cols|width)",
    "rows": r"(?:(?:number of|num|n|board) )?(?:rows|height)",
}
_UNITS: dict[Measure, str] = {
    "size": "squares?|cells|spaces|tiles|fields",
    "columns": "columns|cols|wide|across",
    "rows": "rows|high",
}
_GRID = re.compile(
    r"(?<![\d.])(\d{1,4}) {0,2}(?:[x\u00d7*]|-?by-?) {0,2}(\d{1,4})(?!\d|\.\d)"
    r"(?! ?(?:cm|mm|m\b|inch|ft|feet|px))(?: (?:squares|cells)\b)?"
)
_NAMED = {name: re.compile(rf"\b(?:{names}){_IS}{_NUMBER}") for name, names in _NAMES.items()}
_COUNTED = {
    name: re.compile(rf"{_NUMBER}[ -]?(?:{units})\b(?! long| ?[:=]| \d)")
    for name, units in _UNITS.items()
}
_PAIR = re.compile(
    r"\d\s{0,2}(?:[-=>→:]{1,3}|to)\s{0,2}\d|^[\W_]{0,4}\d+[\s,;|]{1,3}\d+\b(?! ?[a-z])"
)
_ABOUT_JUMPS = re.compile(
    r"\b(?:snake|ladder|chute|slide|penalty|penalties|miss|skip|lose|up|down)\b"
)
# "Snakes and Ladders 1-100", in which the game's name has become " jumps ", is no ladder.
_EXTENT = re.compile(
    r"[^\d:]{0,40}?(?: jumps |squares:?|board|numbered:?|start)[^\d:]{0,15}"
    r"1(?: ?- ?| to |,? finish at )(\d{2,5})\W{0,9}"
)
_ANY = re.compile(r"[a-z\u00d7*]")
_NAME = {name: re.compile(names) for name, names in _NAMES.items()}


def measure_named(spelled_key: str) -> Measure | None:
    return next((name for name, names in _NAME.items() if names.fullmatch(spelled_key)), None)


def take_measures(draft: Draft, place: Place, text: str) -> str:
    """Gives back the rest of a `spelled` line. Only words before its first jump can be measures."""
    if not _ANY.search(text):
        return text

    def take(pattern: re.Pattern[str]) -> list[int]:
        nonlocal text
        match = pattern.search(text)
        if match is None:
            return []
        pair = _PAIR.search(text)
        if (pair and pair.start() < match.end()) or _ABOUT_JUMPS.search(text, 0, match.start()):
            return []
        text = text[: match.start()] + " " + text[match.end() :]
        return [int(re.sub(r"\D", "", number)) for number in match.groups()]

    if extent := _EXTENT.fullmatch(text):
        draft.measure(place, "size", int(extent[1]))
        draft.notes.add(place.about(say("read as {size} squares", size=int(extent[1]))))
        return ""
    if grid := take(_GRID):
        rows, columns = grid
        draft.measure(place, "size", rows * columns)
        draft.measure(place, "columns", columns)
        note = say("read as {rows} rows of {columns} squares", rows=rows, columns=columns)
        draft.notes.add(place.about(note))
        text = re.sub(r"\b(size|grid|dimensions)\b", "", text)
    for name in _NAMES:
        in_passing = take(_COUNTED[name])
        for value in in_passing or take(_NAMED[name]):
            draft.measure(place, name, value)
            if in_passing and name == "size":
                draft.notes.add(place.about(say("read as {size} squares", size=value)))
    return text

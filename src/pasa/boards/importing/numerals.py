"""Whole numbers as people and spreadsheets write them."""

import re
import unicodedata

from pasa.boards.importing.places import Place, shown
from pasa.errors import BoardError
from pasa.i18n.phrases import say
from pasa.snakes.board import SIZES

# NFKC would turn these into digits, and 14 with a footnote mark into 141.
_ORNAMENT = re.compile("[\u00b2\u00b3\u00b9\u2070-\u2089\u2460-\u249b\u24ea\u3200-\u33ff]")
_FRACTION = re.compile("[\u00bc-\u00be\u2150-\u215e]")
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")
_DASH = re.compile("[\u2010-\u2015\u2212\u2e3a\u2e3b\u30fc]")
_DIRECTION_MARK = re.compile(
    "[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0f]"
)
_WHOLE = re.compile(r"(?:(?:square|sq\.?|no\.?|#) ?)?\+?([0-9]{1,9})(?:[.,](0{0,20}))?")
_THOUSANDS = re.compile("([1-9][0-9]?)[,.'\u2019 ]([0-9]{3})")
_NUMERIC = re.compile(r"[-+]?[0-9][0-9.,]*(?:e[-+]?[0-9]+)?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,20})?e\+?0{0,2}[0-9]")
ERROR_CODE = r"#(?i:n/a|div/0!|value!|ref!|name\?|num!|null!|spill!|calc!|error!)"


def folded(text: str) -> str:
    """In small letters, with one kind of digit, dash and space."""
    if not text.isascii():
        text = _FRACTION.sub(".5", _ORNAMENT.sub(" ", text))
        text = _DIRECTION_MARK.sub("", unicodedata.normalize("NFKC", text))
        text = _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), _DASH.sub("-", text))
        text = text.replace("\u060c", ",").replace("\u3001", ",").replace("\u061b", ";")
    return re.sub(" {3,}", "  ", text.lower().strip())


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_numeric(cell: str) -> bool:
    return bool(_NUMERIC.fullmatch(folded(cell)))


def whole(cell: str) -> int | None:
    """None for "1,000" too, which is one in some countries and a thousand in others."""
    text = folded(cell).strip("'\"*`= ")
    if (grouped := _THOUSANDS.fullmatch(text)) and int(grouped[1] + grouped[2]) <= SIZES[-1]:
        ambiguous = grouped[2] == "000" and text[-4] in ".,"
        return None if ambiguous else int(grouped[1] + grouped[2])
    if _SCIENTIFIC.fullmatch(text):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else None
    match = _WHOLE.fullmatch(text)
    return int(match[1]) if match else None


def not_whole(place: Place, text: str) -> BoardError:
    reason = say("{words} is not a whole number from 1 up, in plain digits", words=shown(text))
    return place.fault(reason)


def number_in(place: Place, cell: str) -> int:
    number = whole(cell)
    if number is None:
        raise not_whole(place, cell)
    return number

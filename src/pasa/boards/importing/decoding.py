"""A file's bytes as text, whichever way it was saved."""

import math
import re

import charset_normalizer

from pasa.boards.limits import MAX_FILE_BYTES, MIB, MOST_LINES
from pasa.errors import BoardError
from pasa.i18n.phrases import say

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_MOST_MESS = 1.0  # from this on, "Windows-1252" is another alphabet's code page
_PICTURE = re.compile(
    rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0|....ftyp"
    rb"|\s{0,9}<svg[^>]{0,300}xmlns",
    re.DOTALL,
)
_DOCUMENT = re.compile(rb"\xd0\xcf\x11\xe0|\{\\rtf|\s{0,9}<(\?xml|!doctype|html|table)", re.I)
_BINARY = re.compile("[\x00-\x08\x0e-\x1f]")
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("\ufeff|\x1b\\[[0-9;]{0,20}m")  # the last is a terminal's colour


def too_large() -> BoardError:
    return BoardError(say("a file may hold at most {most} MiB", most=MAX_FILE_BYTES // MIB))


def check_length(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise too_large()


def other_format() -> BoardError:
    return BoardError(
        say("this kind of file cannot be read; save it as .xlsx, .csv or text, with no password")
    )


def too_many_lines() -> BoardError:
    return BoardError(say("a file may hold at most {most} lines", most=MOST_LINES))


def decode(data: bytes) -> str:
    """Lines of the text end in a line feed."""
    if _PICTURE.match(data):
        raise BoardError(
            say("a picture or a PDF cannot be read; type its numbers into a .txt or .xlsx file")
        )
    if _DOCUMENT.match(data):
        raise other_format()
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", _letters(data))).replace("\0", "").rstrip("\x1a")
    if _BINARY.search(text):
        raise other_format()
    if text.count("\n") > MOST_LINES:
        raise too_many_lines()
    return text


def _letters(data: bytes) -> str:
    fits = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # The library's own favourite is what looks most like prose: for a sheet of sums, Korean.
    fit = min(
        fits,
        key=lambda fit: ("\0" in str(fit), fit.encoding != "utf_8", fit.encoding != "cp1252"),
        default=None,
    )
    if fit is None or (fit.encoding == "cp1252" and fit.chaos >= _MOST_MESS):
        raise BoardError(say("the file's encoding cannot be read; save it as UTF-8 or as .xlsx"))
    return str(fit)

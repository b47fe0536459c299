"""A file's bytes as text, whichever way it was saved."""

import codecs
import re

from pasa.boards.limits import MAX_FILE_BYTES, MIB, MOST_LINES
from pasa.errors import BoardError
from pasa.i18n.phrases import say

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    try:
        return data.decode(_encoding(data))
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16, every digit, space and line end has a zero for one of its two bytes.
    even, odd = (data[first::2].count(0) for first in (0, 1))
    if abs(even - odd) > max(1, len(data) // 40):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"

"""Names and chat: any script is welcome, but it stays one line of plain text."""

import re
import unicodedata

from pasa.common.phrases import say
from pasa.tables.refusals import BadRequestError

LONGEST_NAME = 32
LONGEST_CHAT = 300

# Control characters drive terminals, and direction overrides garble the text around them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANK_LETTERS = " \u115f\u1160\u2800\u3164\uffa0"


def _plain(text: str) -> str:
    line = " ".join(_UNSAFE.sub("", " ".join(text.split())).split())
    visible = any(
        unicodedata.category(letter) not in ("Cf", "Mn") and letter not in _BLANK_LETTERS
        for letter in line
    )
    return unicodedata.normalize("NFC", line) if visible else ""


def clean_name(name: str) -> str:
    """The name as it is stored; empty if nothing of it can be seen."""
    if len(name := _plain(name)) > LONGEST_NAME:
        raise BadRequestError(say("A name has at most {most} letters.", most=LONGEST_NAME))
    return name


def clean_chat(message: str) -> str:
    if not 0 < len(message := _plain(message)) <= LONGEST_CHAT:
        raise BadRequestError(say("A message has 1 to {most} letters.", most=LONGEST_CHAT))
    return message

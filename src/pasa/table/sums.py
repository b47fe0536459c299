"""Made-up sums, by level, and whether a typed answer is the right one."""

import re
import unicodedata
from decimal import Decimal
from random import Random

LEVELS = range(1, 6)
PLUS, MINUS, TIMES, DIVIDED_BY = (
    "+",
    "\N{MINUS SIGN}",
    "\N{MULTIPLICATION SIGN}",
    "\N{DIVISION SIGN}",
)

_LARGEST_SUM = {1: 10, 2: 20, 3: 100}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{2,3})*,\d{3}")


def make_sum(level: int, chance: Random) -> tuple[str, str]:
    """The sum and its answer."""
    undone = level not in (1, 4) and chance.random() < 0.5
    if level in _LARGEST_SUM:
        whole = chance.randint(_LARGEST_SUM[level] // 5 + 1, _LARGEST_SUM[level])
        first = chance.randint(1, whole - 1)
        second, sign = whole - first, MINUS if undone else PLUS
    else:
        first, second = chance.randint(2, 10), chance.randint(2, 10)
        whole, sign = first * second, DIVIDED_BY if undone else TIMES
    if undone:
        return f"{whole} {sign} {first}", str(second)
    return f"{first} {sign} {second}", str(whole)


def is_right(given: str, answers: str) -> bool:
    """`answers` has `|` between those that count. Capitals, spaces and full stops do not."""
    return _meaning(given) in [_meaning(answer) for answer in answers.split("|") if answer.strip()]


def _meaning(text: str) -> str | Decimal:
    letters = unicodedata.normalize("NFKC", text).casefold()
    letters = letters.translate(str.maketrans({MINUS: "-", "\u2019": "'", "\u2044": "/"}))
    # A space may stand in a number's thousands, but "1 1/2" is not "11/2".
    letters = re.sub(r"(?<!\d)\s+|\s+(?!\d+/)", "", letters)
    letters = re.sub(
        r"\d", lambda digit: str(int(digit[0])), letters.rstrip(".!?\u0964") or letters
    )
    number = letters.replace(",", "" if _THOUSANDS.fullmatch(letters) else ".")
    return Decimal(number) if _NUMBER.fullmatch(number) else letters

"""Reading one array in NumPy's `.npy` format, so that playing needs no NumPy."""

import ast
import math
import sys
from array import array
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["int16", "float32"]

MAGIC = b"\x93NUMPY"
LONGEST_HEADER = 10_000  # NumPy's own limit, since parsing a longer one is not safe
FORMATS = {"int16": ("<i2", "h"), "float32": ("<f4", "f")}  # NumPy's name, and Python's
DAMAGED = "one of its arrays is damaged"


class _Stored(NamedTuple):
    described_as: str
    shape: object
    by_column: object
    body: bytes


def numbers(data: bytes, kind: Kind, shape: tuple[int, ...]) -> "array[float]":
    """The numbers of a vector, or those of a matrix row by row."""
    stored = _parsed(data)
    described_as, code = FORMATS[kind]
    if stored.shape != shape:
        raise ValueError("its arrays have the wrong shape")
    if stored.described_as != described_as:
        raise ValueError(f"its numbers are not {kind}")
    flat: array[float] = array(code)
    if len(stored.body) != math.prod(shape) * flat.itemsize:
        raise ValueError(DAMAGED)
    flat.frombytes(stored.body)
    if sys.byteorder == "big":
        flat.byteswap()
    if stored.by_column:
        return array(code, (n for row in range(shape[0]) for n in flat[row :: shape[0]]))
    return flat


def text(data: bytes) -> str:
    stored = _parsed(data)
    if stored.shape != () or not stored.described_as.startswith("<U"):
        raise ValueError("its header is not text")
    return stored.body.decode("utf-32-le").rstrip("\0")


def _parsed(data: bytes) -> _Stored:
    start = 10 if data.startswith(MAGIC + b"\1") else 12  # later versions give the length 4 bytes
    end = start + int.from_bytes(data[8:start], "little")
    if not data.startswith(MAGIC) or end > LONGEST_HEADER:
        raise ValueError(DAMAGED)
    try:
        header = ast.literal_eval(data[start:end].decode())
        stored = _Stored(str(header["descr"]), header["shape"], header["fortran_order"], data[end:])
    except (SyntaxError, ValueError, KeyError, TypeError, MemoryError, RecursionError):
        raise ValueError(DAMAGED) from None
    if stored.described_as == "|O":
        raise ValueError("it holds a pickle")
    return stored

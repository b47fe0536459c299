"""Reading one array in NumPy's `.npy` format, so that playing needs no NumPy."""

import ast
import math
import sys
from array import array
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["int16", "float32"]

MAGIC = b"\x93NUMPY"
LONGEST_HEADER = 10_000  # NumPy's own limit, since parsing a longer one is not safe
FORMATS = {"int16": ("<i2", "h"), "float32": ("<f4", "f")}  # NumPy's name, and Python's


def numbers(data: bytes, kind: Kind, shape: tuple[int, ...]) -> "array[float]":
    """The numbers of a vector, or those of a matrix row by row."""
    header, body = _split(data)
    described_as, code = FORMATS[kind]
    if header["shape"] != shape:
        raise ValueError("its arrays have the wrong shape")
    if header["descr"] != described_as:
        raise ValueError(f"its numbers are not {kind}")
    flat: array[float] = array(code, body)
    if len(flat) != math.prod(shape):
        raise ValueError("its arrays are not as long as they say")
    if sys.byteorder == "big":
        flat.byteswap()
    if header["fortran_order"]:
        return array(code, (n for row in range(shape[0]) for n in flat[row :: shape[0]]))
    return flat


def text(data: bytes) -> str:
    header, body = _split(data)
    if header["shape"] != () or not str(header["descr"]).startswith("<U"):
        raise ValueError("its header is not text")
    return body.decode("utf-32-le").rstrip("\0")


def _split(data: bytes) -> tuple[dict[str, object], bytes]:
    start = 10 if data.startswith(MAGIC + b"\1") else 12  # later versions give the length 4 bytes
    length = int.from_bytes(data[8:start], "little")
    if not data.startswith(MAGIC) or length > LONGEST_HEADER:
        raise ValueError("it holds something other than an array")
    header = ast.literal_eval(data[start : start + length].decode())
    if header["descr"] == "|O":
        raise ValueError("it holds a pickle")
    return header, data[start + length :]

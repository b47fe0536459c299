"""A row of weights as one large integer, each weight in a lane of 32 bits.

Adding two such integers adds their rows, which makes plain Python as quick at it as NumPy is.
"""

import struct
from collections.abc import Iterable, Sequence

LANES = 128
_ROW = struct.Struct(f"<{LANES}i")
_SIGNS = sum(1 << 32 * lane + 31 for lane in range(LANES))


def pack(row: Iterable[float]) -> int:
    """A negative weight borrows from the next lane, so that sums come out right."""
    return (int.from_bytes(_ROW.pack(*row), "little") ^ _SIGNS) - _SIGNS


def positive_part(row: int) -> Sequence[int]:
    """The row's numbers, with 0 for each that is negative."""
    raised = row + _SIGNS  # now no lane borrows, and its top bit is set unless it is negative
    kept = raised & _SIGNS
    return _ROW.unpack((raised & (kept - (kept >> 31))).to_bytes(_ROW.size, "little"))

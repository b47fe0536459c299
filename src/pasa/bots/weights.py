"""The expert's weights on disk: NumPy archives of integers and one JSON header, with no pickle."""

import json
import os
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from operator import itemgetter
from pathlib import Path
from tokenize import TokenError
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pasa.bots.core.features import FEATURES_VERSION, ROWS
from pasa.bots.core.network import HIDDEN
from pasa.common.options import Options
from pasa.errors import PasaError

SHIPPED = Path(__file__).parent / "networks"
OWN_FOLDER_VARIABLE = "PASA_WEIGHTS"
SCALE = 1024  # a stored weight is this many times the trained one
LARGEST_FILE_BYTES = 4 * 1024 * 1024  # unpacked
DAMAGED_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, SyntaxError, TokenError)

# The network for mixed rules has a further row for each of these traits.
TRAITS: tuple[Callable[[Options], bool], ...] = (
    *(itemgetter(flag) for flag in ("safe_starts", "safe_arms", "repel", "capture_bonus")),
    lambda rules: rules["stacks"] == "piles",
    lambda rules: rules["stacks"] == "shield",
    lambda rules: rules["stacks"] == "block",
    lambda rules: rules["finish"] == "bounce",
    lambda rules: rules["finish"] == "stairs",
    lambda rules: rules["jumps"] == "stars",
    lambda rules: rules["teams"] != "off",
    lambda rules: rules["dice"] == 2,
    lambda rules: rules["coins"] < 3,
    lambda rules: len(rules["enter_on"]) * rules["tries"] > 1,
    lambda rules: len(rules["enter_on"]) * rules["tries"] > 2,
    lambda rules: rules["teams"] == "shared",
    lambda rules: rules["rolls"] != "one_by_one",
    itemgetter("capture_first"),
)
MIXED_ROWS = ROWS + len(TRAITS)


class Weights(NamedTuple):
    rows: NDArray[Any]
    output: NDArray[Any]
    header: Mapping[str, Any]  # "rules" are those trained for, or None for a mix of all kinds


def write(path: Path, weights: Weights) -> None:
    header = json.dumps({"version": FEATURES_VERSION, **weights.header}, sort_keys=True)
    draft = path.with_suffix(".tmp")
    with draft.open("wb") as file:
        np.savez_compressed(file, rows=weights.rows, output=weights.output, header=header)
    draft.replace(path)


def read(path: Path, kind: type[np.generic] = np.int16) -> Weights:
    """Weights for play are integers, and those of a checkpoint floats."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE_BYTES:
                raise ValueError("it is too large")
        with np.load(path, allow_pickle=False) as arrays:
            weights = Weights(arrays["rows"], arrays["output"], json.loads(str(arrays["header"])))
        if (version := weights.header["version"]) != FEATURES_VERSION:
            raise ValueError(f"its version is {version!r}, not {FEATURES_VERSION}; train it anew")
        rows = ROWS if weights.header["rules"] else MIXED_ROWS
        if (weights.rows.shape, weights.output.shape) != ((rows, HIDDEN), (HIDDEN,)):
            raise ValueError("its arrays have the wrong shape")
        if not weights.rows.dtype == weights.output.dtype == kind:
            raise ValueError(f"its numbers are not {kind.__name__}")
        if not isinstance(weights.header["rules"], dict | None):
            raise ValueError("its rules are not an object")
    except (*DAMAGED_ARCHIVE, OSError, ValueError, KeyError, TypeError, MemoryError) as error:
        raise PasaError(f"cannot use the weights in {path}: {error}") from None
    return weights


@cache
def _in_folder(folder: Path) -> list[Weights]:
    # macOS leaves a hidden "._" twin beside each file that it copies.
    found = [read(path) for path in sorted(folder.glob("[!.]*.npz"))]
    if not found:
        raise PasaError(f"there are no weights (.npz) in {folder}")
    return [Weights(w.rows.astype(np.int32), w.output.astype(np.int32), w.header) for w in found]


def available() -> list[Weights]:
    """The user's own, then the shipped ones."""
    own = os.environ.get(OWN_FOLDER_VARIABLE)
    return [*(_in_folder(Path(own)) if own else []), *_in_folder(SHIPPED)]

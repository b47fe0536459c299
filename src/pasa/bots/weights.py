"""The expert's weights on disk: NumPy archives of integers and one JSON header, with no pickle."""

import json
import os
import zipfile
import zlib
from array import array
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any

from pasa.bots import npy
from pasa.bots.core.features import FEATURES_VERSION, ROWS
from pasa.bots.core.network import HIDDEN
from pasa.common.options import Options
from pasa.errors import PasaError
from pasa.ludo.options import RULEBOOK

SHIPPED = Path(__file__).parent / "networks"
OWN_FOLDER_VARIABLE = "PASA_WEIGHTS"
SCALE = 1024  # a stored weight is this many times the trained one
LARGEST_FILE_BYTES = 4 * 1024 * 1024  # unpacked
DAMAGED_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)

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


@dataclass(frozen=True, eq=False)
class Weights:
    rows: "array[float]"  # HIDDEN numbers for each fact, one row after another
    output: "array[float]"
    header: Mapping[str, Any]  # "rules" are those trained for, or None for a mix of all kinds


def read(path: Path, kind: npy.Kind = "int16") -> Weights:
    """Weights for play are integers, and those of a checkpoint floats."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE_BYTES:
                raise ValueError("it is too large")
            rows, output, text = (_member(archive, name) for name in ("rows", "output", "header"))
        header = json.loads(npy.text(text))
        if (version := header["version"]) != FEATURES_VERSION:
            raise ValueError(f"its version is {version!r}, not {FEATURES_VERSION}; train it anew")
        if not isinstance(header["rules"], dict | None):
            raise ValueError("its rules are not an object")
        if header["rules"]:  # an option that is newer than the file was played by its default
            header["rules"] = json.loads(json.dumps(RULEBOOK.defaults)) | header["rules"]
        shape = (ROWS if header["rules"] else MIXED_ROWS, HIDDEN)
        return Weights(npy.numbers(rows, kind, shape), npy.numbers(output, kind, (HIDDEN,)), header)
    except (*DAMAGED_ARCHIVE, OSError, ValueError, KeyError, TypeError) as error:
        raise PasaError(f"cannot use the weights in {path}: {error}") from None


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(f"{name}.npy") as member:
        return member.read(LARGEST_FILE_BYTES)  # bounded, as the listed size may be false


@cache
def _in_folder(folder: Path) -> list[Weights]:
    # macOS leaves a hidden "._" twin beside each file that it copies.
    found = [read(path) for path in sorted(folder.glob("[!.]*.npz"))]
    if not found:
        raise PasaError(f"there are no weights (.npz) in {folder}")
    return found


def available() -> list[Weights]:
    """The user's own, then the shipped ones."""
    own = os.environ.get(OWN_FOLDER_VARIABLE)
    return [*(_in_folder(Path(own)) if own else []), *_in_folder(SHIPPED)]

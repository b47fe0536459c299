"""The sheets of an .xlsx workbook as rows of text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from pasa.boards import limits
from pasa.boards.importing.decoding import other_format, too_large, too_many_lines
from pasa.boards.importing.delimited import too_many_cells
from pasa.boards.importing.places import Place, Row, row_of
from pasa.errors import BoardError
from pasa.i18n.phrases import Phrase, say

_MOST_PARTS = 500


class Unreadable(str):
    """A cell that has lost what was typed in it. That matters only if the cell is needed."""

    reason: Phrase


def check_readable(place: Place, *cells: str) -> None:
    for cell in cells:
        if isinstance(cell, Unreadable):
            raise place.fault(cell.reason)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def sheets_in(data: bytes) -> dict[str, list[Row]]:
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            return _sheets(data)
    except BoardError:
        raise
    except Exception as error:  # a damaged file can make zipfile and openpyxl raise anything
        raise BoardError(say("this workbook is damaged; save it again as .xlsx or .csv")) from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
            most = limits.MAX_UNPACKED_BYTES // limits.MIB
            raise BoardError(say("a workbook may unpack to at most {most} MiB", most=most))
        packed_as_usual = all(
            part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts
        )
        is_excel = "xl/workbook.xml" in archive.namelist()
        if not (is_excel and packed_as_usual and len(parts) <= _MOST_PARTS):
            raise other_format()
        for part in parts:  # a size that lies fails its checksum here, a little at a time
            with archive.open(part) as file:
                while file.read(2**16):
                    pass


def _sheets(data: bytes) -> dict[str, list[Row]]:
    from openpyxl.reader.excel import ExcelReader

    def opened(data_only: bool) -> Any:
        reader: Any = ExcelReader(
            io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False
        )
        reader.read_manifest()
        reader.read_workbook()
        if len(reader.parser.sheets) > limits.MOST_SHEETS:
            most = limits.MOST_SHEETS
            raise BoardError(say("a workbook may hold at most {most} sheets", most=most))
        reader.read()
        return reader.wb

    sheets: dict[str, list[Row]] = {}
    cells = lines = letters = 0
    with closing(opened(True)) as results, closing(opened(False)) as formulas:
        for sheet, typed in zip(results.worksheets, formulas.worksheets, strict=True):
            name = sheet.title if len(results.worksheets) > 1 else None
            rows = sheets[sheet.title] = []
            for line, texts in enumerate(_texts(sheet, typed), 1):
                cells, lines = cells + len(texts), lines + 1
                if lines > limits.MOST_LINES:
                    raise too_many_lines()
                if cells > limits.MOST_CELLS:
                    raise too_many_cells()
                letters += sum(map(len, texts))  # one shared string may fill many cells
                if letters > limits.MAX_FILE_BYTES:
                    raise too_large()
                if any(texts):
                    rows.append(row_of(Place(line, name), texts))
    return sheets


def _texts(sheet: Any, typed: Any) -> Iterator[list[str]]:
    # The dimensions that a sheet declares are often wrong.
    sheet.reset_dimensions()
    typed.reset_dimensions()
    for results, formulas in zip(sheet.iter_rows(), typed.iter_rows(), strict=True):
        yield [_text(result, formula) for result, formula in zip(results, formulas, strict=True)]


def _text(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        if typed.data_type != "f" or cell.data_type == "str":
            return ""
        reason = say("a formula has no saved result; open the workbook and save it again")
        return _unreadable("=?", reason)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        text = str(value).removesuffix(" 00:00:00")
        reason = say(
            "the spreadsheet made a date or time, {date}, of what was typed; "
            "format the cell as text and type it again",
            date=text,
        )
        return _unreadable(text, reason)
    if cell.data_type == "e":
        return _unreadable(value, say("a formula gives the error {error}", error=value[:9]))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _as_formatted(value, cell.number_format or "")
    return str(value).strip()


def _as_formatted(number: float, pattern: str) -> str:
    """An answer that shows as 50%, 3/4 or 007 is read as it shows."""
    from fractions import Fraction

    if pattern.endswith("%"):
        return f"{number * 100:.12g}%"
    if "?/" in pattern and number > 0 and number % 1:
        units, part = divmod(Fraction(number).limit_denominator(999), 1)
        return f"{units} {part}" if units else str(part)
    return f"{number:.15g}".zfill(len(pattern) if re.fullmatch("0{1,9}", pattern) else 0)


def _unreadable(text: str, reason: Phrase) -> Unreadable:
    cell = Unreadable(text)
    cell.reason = reason
    return cell

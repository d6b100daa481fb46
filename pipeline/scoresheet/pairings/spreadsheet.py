"""CSV and XLSX files -> rows of text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from dataclasses import dataclass
from typing import Any

from scoresheet.errors import LimitError, PairingsError
from scoresheet.forms.code import plain
from scoresheet.pairings.columns import count_labels

MAX_ROWS, MAX_COLUMNS = 100_000, 60
MAX_UNPACKED_BYTES = 100_000_000
_SEPARATORS = ";\t,|"
_SAMPLE_LINES = 200
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")


@dataclass(frozen=True)
class Row:
    """`where` is for messages: `pairings.csv row 12`."""

    where: str
    cells: tuple[str, ...]


def csv_rows(text: str, source: str) -> list[Row]:
    """The separator that shows the most column labels in a row is the file's."""
    lines = text.split("\n")
    if len(lines) > MAX_ROWS:
        raise _too_long(source)
    spaced = "\n".join(re.sub(r" {2,}", "\t", line.strip()) for line in lines)
    choices = [*((text, separator) for separator in _SEPARATORS), (spaced, "\t")]

    def labels(choice: tuple[str, str]) -> int:
        sample = "\n".join(choice[0].split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
        return max((count_labels(row.cells) for row in _split(sample, choice[1], source)), default=0)

    return _split(*max(choices, key=labels), source)


def _too_long(source: str) -> LimitError:
    return LimitError(
        f"has more than {MAX_ROWS:,} rows", source=source, remedy="keep only the rounds you need"
    )


def _split(text: str, separator: str, source: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [
            Row(f"{source} row {reader.line_num}", tuple(map(_text, row[:MAX_COLUMNS]))) for row in reader
        ]
    except csv.Error as error:
        raise PairingsError(
            "a quotation mark is never closed", source=f"{source} row {reader.line_num}", remedy="close it"
        ) from error


def xlsx_tables(data: bytes, source: str) -> list[list[Row]]:
    """The rows of each worksheet, after one that holds the worksheet's name."""
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise LimitError(
                f"unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB",
                source=source,
                remedy="save it as CSV",
            )
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [_rows(worksheet, source, len(book.worksheets) > 1) for worksheet in book.worksheets]
    except LimitError:
        raise
    except Exception as error:  # openpyxl passes on whatever its ZIP and XML parsers raise
        raise PairingsError(
            "is damaged or is not an XLSX workbook", source=source, remedy="save it as XLSX or CSV"
        ) from error


def _rows(worksheet: Any, source: str, named: bool) -> list[Row]:
    where = f"{source} sheet {worksheet.title!r}" if named else source
    is_round = re.fullmatch(r"(round|runde|ronde|ronda|rd?)\W*(\d+)", worksheet.title, re.IGNORECASE)
    rows = [Row(where, (f"Round {is_round[2]}",))] if is_round else []
    worksheet.reset_dimensions()  # exporters often state a size of one cell
    for number, cells in enumerate(worksheet.iter_rows(max_col=MAX_COLUMNS), 1):
        if number > MAX_ROWS:
            raise _too_long(where)
        rows.append(Row(f"{where} row {number}", tuple(map(_shown, cells))))
    return rows


def _shown(cell: Any) -> str:
    if isinstance(cell.value, datetime.date):
        return f"{cell.value:%Y-%m-%d}"
    if isinstance(cell.value, float):
        # Board 1.10 and board 1.1 differ only in their format.
        return f"{cell.value:.2f}" if cell.number_format == "0.00" else f"{cell.value:.12g}"
    return "" if cell.value is None else _text(str(cell.value))


def _text(cell: str) -> str:
    """Without the wrappers that keep a spreadsheet from converting a value: ="1.10" and '1.10."""
    return re.sub(r"""^="(.*)"$|^'(?=[\d=+-])""", r"\1", plain(cell).translate(_WIDE_DIGITS))

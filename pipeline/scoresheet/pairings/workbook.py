"""XLSX workbooks."""

import datetime
import io
import warnings
import zipfile
from typing import Any

from scoresheet.errors import LimitError, PairingsError
from scoresheet.pairings.rows import MAX_COLUMNS, Row, Table, cell_text, check_length

MAX_UNPACKED_BYTES = 100_000_000


def workbook_tables(data: bytes, source: str) -> list[Table]:
    """One for each worksheet that is not hidden."""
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
            shown = [worksheet for worksheet in book.worksheets if worksheet.sheet_state == "visible"]
            return [_table(worksheet, source, len(shown) > 1) for worksheet in shown]
    except LimitError:
        raise
    except Exception as error:  # openpyxl passes on whatever its ZIP and XML parsers raise
        raise PairingsError(
            "is damaged or is not an XLSX workbook", source=source, remedy="save it as XLSX or CSV"
        ) from error


def _table(worksheet: Any, source: str, named: bool) -> Table:
    where, rows = f"{source} sheet {worksheet.title!r}" if named else source, []
    worksheet.reset_dimensions()  # exporters often state a size of one cell
    for number, cells in enumerate(worksheet.iter_rows(max_col=MAX_COLUMNS), 1):
        check_length(number, where)
        rows.append(Row(f"{where} row {number}", tuple(map(_shown, cells))))
    return Table(rows, cell_text(worksheet.title))


def _shown(cell: Any) -> str:
    if isinstance(cell.value, datetime.date):
        return f"{cell.value:%Y-%m-%d}"
    if isinstance(cell.value, float):
        # Board 1.10 and board 1.1 differ only in their format.
        return f"{cell.value:.2f}" if cell.number_format == "0.00" else f"{cell.value:.12g}"
    return "" if cell.value is None else cell_text(str(cell.value))

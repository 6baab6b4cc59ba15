"""An .xlsx workbook as rows of text, each cell as its sheet shows it."""

import io
import re
import warnings
import zipfile
from datetime import datetime
from typing import Any

from grader.base.text import byte_size

_MOST_UNPACKED = 256 << 20

NumberedRows = list[tuple[int, list[str]]]


def read_workbook(data: bytes) -> dict[str, NumberedRows]:
    """The filled rows of each visible sheet, by its title. Raises ValueError with the cause."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= _MOST_UNPACKED:
            # openpyxl warns of each feature that it would lose in saving.
            with warnings.catch_warnings(action="ignore"):
                book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                return {sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
    except Exception as error:  # A damaged workbook raises whatever the zip or XML reader meets.
        raise ValueError("it is damaged, or is an archive or a document and no .xlsx workbook") from error
    raise ValueError(f"it unpacks to more than the limit of {byte_size(_MOST_UNPACKED)}")


def _rows(sheet: Any) -> NumberedRows:
    sheet.reset_dimensions()  # Some programs state a size that is too small.
    rows = []
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append((number, cells))
    return rows


def _shown(cell: Any) -> str:
    """A cell's text as the sheet shows it, so that 80% does not pass for 0.8 points, nor the id 0123 become 123."""
    value = cell.value
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if type(value) not in (int, float):
        return "" if value is None else str(value).strip()
    if "%" in cell.number_format:
        return f"{100 * value:.15g}%"
    return f"{value:.15g}".zfill(len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0)

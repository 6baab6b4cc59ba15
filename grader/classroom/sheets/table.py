"""A file of rows, and how to write other rows in the same way."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import WHY_NUL, byte_size, decoded, one_line
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.rows import SEPARATORS, TITLE_ROWS, BadRow, is_document, numbered_rows, read_bytes
from grader.engine.hand_in.size_limits import ROSTER_SIZE

# UTF-32 comes first, since its little-endian mark begins as that of UTF-16 does.
_WRITTEN_WITH_A_MARK = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_AGAIN = "Download it again as CSV, and name that file unchanged."


@dataclass(frozen=True)
class CsvStyle:
    """`mark` is the byte-order mark, if there is one."""

    encoding: str
    mark: bytes
    separator: str
    quotes_all: bool
    line_end: str

    def write(self, rows: Iterable[Sequence[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=self.separator,
            quoting=csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL,
            lineterminator=self.line_end,
        ).writerows(rows)
        return self.mark + text.getvalue().encode(self.encoding, "replace")


@dataclass(frozen=True)
class SheetRow:
    """It has a cell for each heading."""

    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    name: str
    style: CsvStyle
    headings: tuple[str, ...]
    rows: tuple[SheetRow, ...]

    def find(self, *names: str) -> int | None:
        """The column under one of these headings, whatever its case, accents and signs."""
        wanted = {bare(name) for name in names}
        found = [at for at, heading in enumerate(self.headings) if bare(heading) in wanted]
        if len({self.column(at) for at in found}) > 1:
            raise self.fault(f'two columns are headed "{one_line(self.headings[found[0]])}".')
        return next(iter(found), None)

    def column(self, at: int) -> tuple[str, ...]:
        return tuple(row.cells[at] for row in self.rows)

    def fault(self, cause: str, row: SheetRow | None = None) -> InputError:
        return _fault(self.name, row.line if row else None, cause)


def read_table(path: Path, is_heading: Callable[[Sequence[str]], bool]) -> Table | None:
    """The rows under the first one that `is_heading`, if any is."""
    name = one_line(str(path))
    text, encoding, mark = _read(path, name)
    lines = list(io.StringIO(text, newline=""))
    # Moodle puts a student's whole online text in one cell.
    csv.field_size_limit(ROSTER_SIZE)
    for start, line in enumerate(lines[:TITLE_ROWS]):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            _, cells = next(numbered_rows(lines[start:], separator))
            headings = tuple(cells)
            if is_heading(headings):
                quotes_all = bool(re.fullmatch(rf'(?:"[^"]*"[{separator}]?)+', line.strip()))
                line_end = line.removeprefix(line.rstrip("\r\n")) or "\n"
                style = CsvStyle(encoding, mark, separator, quotes_all, line_end)
                return Table(name, style, headings, tuple(_rows(lines, start, separator, headings, name)))
    return None


def _fault(name: str, line: int | None, cause: str) -> InputError:
    return InputError(f"{name}{f':{line}' if line else ''}: {cause} {_AGAIN}")


def _read(path: Path, name: str) -> tuple[str, str, bytes]:
    """The sheet's text, and the encoding and byte-order mark with which an upload is saved as the sheet was."""
    data = read_bytes(path, f"sheet {name}")
    if len(data) > ROSTER_SIZE:
        raise _fault(name, None, f"the sheet is larger than the limit of {byte_size(ROSTER_SIZE)}.")
    if is_document(data):
        raise _fault(name, None, "this is a workbook, an archive or a document, not plain rows of text.")
    text, encoding = decoded(data)
    text = text.rstrip("\x1a\x00")
    if "\0" in text:
        raise _fault(name, None, f"the file holds NUL bytes, so {WHY_NUL}.")
    for marked in _WRITTEN_WITH_A_MARK:
        mark = "\ufeff".encode(marked)
        if data.startswith(mark):
            return text, marked, mark
    return text, "utf-8" if data.isascii() else encoding, b""


def _rows(lines: list[str], start: int, separator: str, headings: tuple[str, ...], name: str) -> Iterator[SheetRow]:
    width = len(headings)
    try:
        for line, cells in numbered_rows(lines[start:], separator, first_line=start + 1, strict=True):
            if any(cells[width:]):
                raise _fault(name, line, f"this row has {len(cells)} cells, but the heading has {width}.")
            if any(cells) and tuple(cells) != headings:
                padded = cells + [""] * width
                yield SheetRow(line, tuple(padded[:width]))
    except BadRow as error:
        raise _fault(name, error.line, "a quotation mark in this row is misplaced or not closed.") from None

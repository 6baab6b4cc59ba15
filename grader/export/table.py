"""A file of rows, and how to write other rows in the same way."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.domain.errors import InputError
from grader.domain.text import byte_size, decode, one_line
from grader.intake.limits import ROSTER_SIZE
from grader.intake.spelling import bare

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_TITLE_LINES = 30
_AGAIN = "Download it again as CSV, and name that file unchanged."


@dataclass(frozen=True)
class Dialect:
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
class Row:
    """It has a cell for each heading."""

    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    name: str
    dialect: Dialect
    headings: tuple[str, ...]
    rows: tuple[Row, ...]

    def find(self, *names: str) -> int | None:
        """The column under one of these headings, whatever its case, accents and signs."""
        wanted = {bare(name) for name in names}
        found = [at for at, heading in enumerate(self.headings) if bare(heading) in wanted]
        if len({self.column(at) for at in found}) > 1:
            raise self.fault(f'two columns are headed "{one_line(self.headings[found[0]])}".')
        return next(iter(found), None)

    def column(self, at: int) -> tuple[str, ...]:
        return tuple(row.cells[at] for row in self.rows)

    def fault(self, cause: str, row: Row | None = None) -> InputError:
        return _fault(self.name, row.line if row else None, cause)


def read_table(path: Path, is_heading: Callable[[Sequence[str]], bool]) -> Table | None:
    """The rows under the first one that `is_heading`, if any is."""
    name = one_line(str(path))
    text, encoding, mark = _decoded(_contents(path, name), name)
    lines = list(io.StringIO(text, newline=""))
    # Moodle puts a student's whole online text in one cell.
    csv.field_size_limit(ROSTER_SIZE)
    for start, line in enumerate(lines[:_TITLE_LINES]):
        for separator in sorted(",;\t|", key=line.count, reverse=True):
            headings = _tidy(next(csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)))
            if is_heading(headings):
                quotes_all = bool(re.fullmatch(rf'(?:"[^"]*"[{separator}]?)+', line.strip()))
                dialect = Dialect(encoding, mark, separator, quotes_all, line[len(line.rstrip("\r\n")) :] or "\n")
                return Table(name, dialect, headings, tuple(_rows(lines, start, separator, headings, name)))
    return None


def _fault(name: str, line: int | None, cause: str) -> InputError:
    return InputError(f"{name}{f':{line}' if line else ''}: {cause} {_AGAIN}")


def _contents(path: Path, name: str) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(ROSTER_SIZE + 1)
    except OSError as error:
        raise InputError(f"Cannot read the sheet {name}: {error.strerror}.") from None
    if len(data) > ROSTER_SIZE:
        raise _fault(name, None, f"the sheet is larger than the limit of {byte_size(ROSTER_SIZE)}.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise _fault(name, None, "this is a workbook, an archive or a document, not plain rows of text.")
    return data


def _decoded(data: bytes, name: str) -> tuple[str, str, bytes]:
    """The text, with the encoding and byte-order mark that give these bytes back."""
    text = decode(data)
    found = "cp1252", codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8)
    for encoding in _ENCODINGS:
        mark = "\ufeff".encode(encoding)
        with suppress(UnicodeError):
            if data.decode(encoding).lstrip("\ufeff") == text:
                found = encoding, mark * data.startswith(mark)
                break
    text = text.rstrip("\x1a\x00")
    if "\0" in text or (found[0] == "cp1252" and b"\0" in data.rstrip(b"\0")):
        raise _fault(name, None, "the file holds NUL bytes, so it is damaged or is not text.")
    return text, *found


def _tidy(cells: list[str]) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in cells)


def _rows(lines: list[str], start: int, separator: str, headings: tuple[str, ...], name: str) -> Iterator[Row]:
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    line, width = start + 1, len(headings)
    try:
        for cells in map(_tidy, reader):
            if any(cells[width:]):
                raise _fault(name, line, f"this row has {len(cells)} cells, but the heading has {width}.")
            if any(cells) and cells != headings:
                yield Row(line, (*cells, *[""] * width)[:width])
            line = start + reader.line_num + 1
    except csv.Error:
        raise _fault(name, line, "a quotation mark in this row is misplaced or not closed.") from None

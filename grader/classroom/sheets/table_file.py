"""The one reader of rosters, groups, marks and gradebooks: from a CSV file or a workbook to a table.

A file can be split into rows in several ways: at each separator, or by each sheet of a workbook. The caller says how
much a row looks like its heading, and the best such row decides between the ways. What stands above it is a title.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import WHY_NUL, byte_size, decoded, one_line
from grader.base.values.limits import MB
from grader.classroom.sheets.table import CsvStyle, SheetRow, Table
from grader.classroom.sheets.workbook import read_workbook

ROSTER_SIZE = 32 * MB
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30
# The last that fits is taken. That is UTF-32, though its little-endian mark begins as that of UTF-16 does.
_WRITTEN_WITH_A_MARK = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
# Excel's line "sep=;", and the fences of a table that was copied from a chat.
_NO_ROW = re.compile(r'\A"?sep=[^\r\n]*|(?:^|(?<=\r))```[^\r\n]*', re.MULTILINE)

Likeness = Callable[[Sequence[str]], float]
"""How much a row looks like the heading. 0 is not at all."""
Say = Callable[[str], object]
_Row = tuple[int, list[str]]


class _Unreadable(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(frozen=True)
class _Split:
    """One way to split the file. `top` are its first rows, and `rows` gives all from a line on."""

    top: list[_Row]
    rows: Callable[[int], Iterator[_Row]]
    style: CsvStyle
    sheet: str = ""


def unheard(_note: str) -> None:
    """Drops a note. It is the default `say`, for a caller who has nobody to tell."""


def read_table(path: Path, what: str, advice: str, likeness: Likeness, say: Say = unheard) -> Table:
    """Reads a CSV file or a workbook.

    `what` names the file in messages, such as "roster". `say` is told of an encoding that had to be guessed.
    """
    name = one_line(str(path))
    try:
        with path.open("rb") as stream:
            data = stream.read(ROSTER_SIZE + 1)
    except OSError as error:
        raise InputError(f"Cannot read the {what} {name}: {error.strerror}.") from None
    try:
        split, line, headings = _chosen(_splits(data), likeness)
        rows = (row for row in split.rows(line) if row[1] != headings)
        padded = tuple(SheetRow(at, (*cells, *[""] * (len(headings) - len(cells)))) for at, cells in rows)
    except _Unreadable as error:
        where = f"{name}:{error.line}" if error.line else f"Cannot read the {what} {name}"
        raise InputError(f"{where}: {error}. {advice}") from None
    table = Table(name, advice, split.style, line, tuple(headings), padded)
    if not split.style.encoding.startswith("utf"):
        say(_encoding_note(table))
    return table


def _encoding_note(table: Table) -> str:
    cells = (cell for row in (*table.rows, SheetRow(0, table.headings)) for cell in row.cells if not cell.isascii())
    sample = one_line(next(cells, "")[:80])
    note = f"{table.name} is not Unicode, and was read as {table.style.encoding}"
    return f'{note}, in which a cell is "{sample}". If that is wrong, save it as CSV UTF-8.' if sample else f"{note}."


def _chosen(splits: list[_Split], likeness: Likeness) -> tuple[_Split, int, list[str]]:
    """The split, and the line and cells of its heading. Without a heading, it is the split with the most cells."""
    best = [max(split.top, key=lambda row: likeness(row[1]), default=(1, [])) for split in splits]
    merits = [likeness(cells) if cells else 0 for _, cells in best]
    fitting = [at for at, split in enumerate(splits) if split.top and merits[at] == max(merits)]
    if not fitting:
        return _Split([], lambda line: iter(()), CsvStyle()), 1, []
    sheets = [f'"{one_line(splits[at].sheet)}"' for at in fitting if splits[at].sheet]
    if len(sheets) > 1:
        raise _Unreadable(f"the sheets {' and '.join(sheets)} could each be meant; keep one, or join them")
    if not max(merits):
        return max(splits, key=lambda split: sum(len(cells) for _, cells in split.top)), 1, []
    at = max(fitting, key=lambda at: len(best[at][1]))
    return splits[at], *best[at]


def _splits(data: bytes) -> list[_Split]:
    """Every way to split the file into rows: by each sheet of a workbook, or else at each separator."""
    if len(data) > ROSTER_SIZE:
        raise _Unreadable(f"it is larger than the limit of {byte_size(ROSTER_SIZE)}")
    if data.startswith(b"PK\x03\x04"):
        try:
            return [_of_a_sheet(title, rows) for title, rows in read_workbook(data).items()]
        except ValueError as error:
            raise _Unreadable(str(error)) from None
    text, encoding = decoded(data)
    text = text.rstrip("\x1a\x00")
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")) or text.lstrip()[:1] in ("<", "{"):
        raise _Unreadable("it is a document, or an old or locked workbook, and neither CSV nor .xlsx")
    if "\0" in text:
        raise _Unreadable(f"the file holds a NUL byte here, so {WHY_NUL}", text.count("\n", 0, text.index("\0")) + 1)
    style = CsvStyle("utf-8" if data.isascii() and not encoding.startswith("utf") else encoding)
    for marked in _WRITTEN_WITH_A_MARK:
        if data.startswith("\ufeff".encode(marked)):
            style = CsvStyle(marked, "\ufeff".encode(marked))
    lines = list(io.StringIO(_NO_ROW.sub("", text) + "\n", newline=""))
    # Moodle puts a student's whole online text in one cell.
    csv.field_size_limit(ROSTER_SIZE + 1)
    return [_at_separator(lines, replace(style, separator=separator)) for separator in _SEPARATORS]


def _of_a_sheet(title: str, rows: list[_Row]) -> _Split:
    return _Split(rows[:_TITLE_ROWS], lambda line: (row for row in rows if row[0] >= line), CsvStyle(), title)


def _at_separator(lines: list[str], style: CsvStyle) -> _Split:
    top = list(islice(_csv_rows(lines, style.separator, 1, check=False), _TITLE_ROWS))
    widest = lines[max(top, key=lambda row: len(row[1]))[0] - 1] if top else "\n"
    quotes_all = bool(re.fullmatch(rf'(?:"[^"]*"[{style.separator}]?)+', widest.strip()))
    style = replace(style, quotes_all=quotes_all, line_end=widest.removeprefix(widest.rstrip("\r\n")))
    return _Split(top, lambda line: _csv_rows(lines, style.separator, line, check=True), style)


def _csv_rows(lines: list[str], separator: str, first: int, *, check: bool) -> Iterator[_Row]:
    """The filled rows, each with the line on which it starts. A quoted cell may span lines."""
    reader, line = csv.reader(lines[first - 1 :], delimiter=separator, skipinitialspace=True), first
    for cells in reader:
        following = first + reader.line_num
        if check and any("\n" in cell or "\r" in cell for cell in cells):
            try:
                next(csv.reader(lines[line - 1 : following - 1], reader.dialect, strict=True))
            except csv.Error:
                raise _Unreadable("a quotation mark in this row is misplaced or not closed", line) from None
        if any(map(str.strip, cells)):
            yield line, [cell.strip() for cell in cells]
        line = following

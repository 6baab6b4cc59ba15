"""A table as it was read, and how to write other rows in the same way."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.classroom.sheets.name_forms import bare


@dataclass(frozen=True)
class CsvStyle:
    """How a file of rows was saved. `mark` is the byte-order mark, if there is one."""

    encoding: str = "utf-8"
    mark: bytes = b""
    separator: str = ","
    quotes_all: bool = False
    line_end: str = "\r\n"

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
    """A row, and the line on which it starts. It has a cell for each heading, and may have more."""

    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """The rows of a file, under its `headings`, which are empty if no row looks like a heading.

    `advice` says what the file should be like, and ends the message of each `fault`.
    """

    name: str
    advice: str
    style: CsvStyle
    heading_line: int
    headings: tuple[str, ...]
    rows: tuple[SheetRow, ...]

    def find(self, *names: str) -> int | None:
        """The index of the column with one of these headings, whatever its case, accents and signs."""
        wanted = {bare(name) for name in names}
        found = [at for at, heading in enumerate(self.headings) if bare(heading) in wanted]
        if len({self.column(at) for at in found}) > 1:
            raise self.fault(f'two columns are headed "{one_line(self.headings[found[0]])}".')
        return next(iter(found), None)

    def column(self, at: int) -> tuple[str, ...]:
        return tuple(row.cells[at] for row in self.rows)

    def fault(self, cause: str, row: SheetRow | None = None) -> InputError:
        return InputError(f"{self.name}{f':{row.line}' if row else ''}: {cause} {self.advice}")

    def overflows(self, row: SheetRow) -> bool:
        """Whether the row has something beyond the last heading."""
        return any(row.cells[len(self.headings) :])

    def too_long(self, row: SheetRow) -> str:
        """The message for a row that overflows."""
        return (
            f"this row has {len(row.cells)} cells, but the heading has {len(self.headings)}."
            ' Put a value that holds the separator in quotation marks, as in "Last, First".'
        )

"""Files of rows, such as a roster, a list of groups or a gradebook: from a path to numbered rows of cells."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.domain.errors import InputError
from grader.intake.size_limits import ROSTER_SIZE

SEPARATORS = ",;\t|"


class BadRow(csv.Error):
    """The row that starts on this `line` cannot be split into cells."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def read_bytes(path: Path, shown: str) -> bytes:
    """One byte more than the limit at most, so that the caller can tell a file that is too large."""
    try:
        with path.open("rb") as stream:
            return stream.read(ROSTER_SIZE + 1)
    except OSError as error:
        raise InputError(f"Cannot read the {shown}: {error.strerror}.") from None


def is_document(data: bytes) -> bool:
    """A zip archive, an office file of either generation, or a PDF."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"))


def numbered_rows(
    lines: Iterable[str], separator: str, *, first_line: int = 1, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells without the spaces around them, after the line on which the row starts.

    A quoted cell may span lines. With `strict`, a misplaced quotation mark raises BadRow.
    """
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = first_line
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = first_line + reader.line_num
    except csv.Error as error:
        raise BadRow(line, str(error)) from None

"""Files of rows, such as a roster, a list of groups or a gradebook: from a path to numbered rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import WHY_NUL, byte_size, decode, one_line, plain, unix_lines
from grader.engine.hand_in.size_limits import ROSTER_SIZE

SEPARATORS = ",;\t|"
TITLE_ROWS = 30
"""How far down a file its heading row is looked for."""

Rows = list[tuple[int, list[str]]]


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


def filled_rows(text: str, separator: str) -> Rows:
    """The rows that are not empty, each with the line on which it starts."""
    return [(line, cells) for line, cells in numbered_rows(io.StringIO(text), separator) if any(cells)]


def read_text(path: Path, shown: str, form: str) -> str:
    """The text of a file of rows. For messages, `shown` says what it is, and `form` what it should look like."""
    data = read_bytes(path, shown)
    if len(data) > ROSTER_SIZE:
        raise InputError(f"The {shown} is larger than the limit of {byte_size(ROSTER_SIZE)}. {form}")
    text = unix_lines(decode(data)).rstrip("\x1a\x00")
    if is_document(data) or text.lstrip()[:1] in ("<", "{"):
        raise InputError(f"The {shown} is a workbook or a document, not plain rows of text. {form}")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        where = f"{one_line(str(path))}:{line}"
        raise InputError(f"{where}: the file holds a NUL byte here, so {WHY_NUL}. {form}")
    # Excel's line "sep=;", and the fences of a table that was copied from a chat, are no rows.
    return re.sub(r'(?m)\A"?sep=.*|^```.*', "", text)


def tidy_cell(cell: str) -> str:
    """A cell without the marks with which spreadsheets keep text as text, and nothing for a placeholder."""
    cell = re.sub(r"""^="(.*)"$|^'(.*?)'?$""", r"\1\2", " ".join(re.sub("[\u200b\ufeff]", "", plain(cell)).split()))
    return "" if cell in ("-", "#", "N/A", "n/a", "NA", "#N/A", "NULL", "null", "NaN") else one_line(cell[:200])


def whole_identifier(cell: str) -> str:
    """An id as it was before a spreadsheet showed it as a number."""
    cell = re.sub(r"^(\d[\d,.' ]*?)[.,]00?$", r"\1", cell.lstrip("#"))
    return re.sub(r"\D", "", cell) if re.fullmatch(r"\d{1,3}(?:[,.' ]\d{3})+", cell) else cell

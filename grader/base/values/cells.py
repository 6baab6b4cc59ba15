"""A notebook as a source file, and how to name a place in it.

A notebook's source is the text of its code cells, each under a heading such as "# [cell 4]". Cells are counted from 1,
including those that hold no code. Lines are counted in the whole text, as in any source, and shown as lines of their
cell.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence

from grader.base.values.submission import Source

SUFFIX = ".ipynb"
HEADING = re.compile(r"# \[cell (\d+)]")


def heading(cell: int) -> str:
    return f"# [cell {cell}]"


class Cells:
    """Tells which cell a line of a source file is in. A file that is no notebook has no cells, and plain lines."""

    def __init__(self, source: Source) -> None:
        lines = enumerate(source.text.split("\n") if source.path.endswith(SUFFIX) else [], 1)
        self._headings = [(number, int(found[1])) for number, line in lines if (found := HEADING.match(line))]

    def _cell_and_line(self, line: int) -> tuple[int, int] | None:
        after = bisect_right(self._headings, line, key=lambda heading: heading[0])
        return (self._headings[after - 1][1], line - self._headings[after - 1][0]) if after else None

    def words(self, line: int) -> str:
        """The place of a line for a reader, such as "line 12" or "cell 4, line 2"."""
        place = self._cell_and_line(line)
        if not place:
            return f"line {line}"
        return f"cell {place[0]}, line {place[1]}" if place[1] else f"cell {place[0]}"

    def in_the_margin(self, line: int) -> str:
        """The number that a listing shows beside a line: that within its cell, and none for a cell's heading."""
        place = self._cell_and_line(line)
        return str(place[1] or "") if place else str(line)


def line_in_words(path: str, line: int, sources: Sequence[Source]) -> str:
    source = next((source for source in sources if source.path == path), None)
    return Cells(source).words(line) if source else f"line {line}"


def speaking_of_cells(message: str, sources: Sequence[Source]) -> str:
    """The message with each place such as "lab.ipynb:12" turned into "lab.ipynb (cell 4, line 2)"."""
    notebooks = {
        source.path: source for source in sources if f"{source.path}:" in message and source.path.endswith(SUFFIX)
    }
    if not notebooks:
        return message
    paths = "|".join(map(re.escape, sorted(notebooks, key=len, reverse=True)))
    return re.sub(
        rf"({paths}):(\d{{1,9}})",
        lambda found: f"{found[1]} ({Cells(notebooks[found[1]]).words(int(found[2]))})",
        message,
    )

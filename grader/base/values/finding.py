"""A fault that a check found, and the picture of a grid that may go with it."""

from dataclasses import dataclass, replace
from typing import Literal

Cell = tuple[int, int]

UNTOUCHED = "untouched-starter"
NO_WORK = "no-work-shown"
TAMPERING = "tampering"
"""Codes that scoring acts on. The last is for a unit test that passed, but perhaps only by a trick."""
STYLE = "style-"
"""How the code of a linter's finding begins. The linter's own name for the rule follows."""


@dataclass(frozen=True)
class Route:
    """A path to draw. `fault` is the index of the cell at which it goes wrong."""

    title: str
    cells: tuple[Cell, ...]
    role: Literal["printed", "expected"] = "printed"
    fault: int | None = None


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A grid of one-character marks, top row first, with paths over it.

    A cell is (row, column), by the numbers in `rows` (top to bottom) and `columns` (left to right).
    """

    grid: tuple[str, ...]
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    column_names: tuple[str, ...] = ()
    legend: str = ""
    routes: tuple[Route, ...] = ()


@dataclass(frozen=True)
class Finding:
    """One fault, in words for the student. `code` names its kind for programs.

    `doubt` says that another reading of the output would pass, so that a person should look.

    `causes` say why, for the review list. Each is a clause that quotes no case: "it counts cells from 0".
    """

    code: str
    message: str
    picture: Picture | None = None
    doubt: bool = False
    file: str | None = None
    line: int | None = None
    causes: tuple[str, ...] = ()
    call: int | None = None
    """The index of the call that is at fault. A student is not shown the calls after it."""
    credit: float | None = None
    """The share of the case's weight that the program has earned in spite of the fault."""

    def in_doubt(self, *causes: str) -> "Finding":
        """The same fault, as one that these causes explain. With no cause it is left as it is."""
        if not causes:
            return self
        return replace(self, doubt=True, causes=tuple(dict.fromkeys((*self.causes, *causes))))

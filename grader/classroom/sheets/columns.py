"""The layout of a platform's gradebook: the columns that take points, and what an upload must hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.classroom.sheets.table import SheetRow


@dataclass(frozen=True)
class Column:
    """A column that takes points. `maximum` is as the sheet spells it; a platform finds a column by `id`, if any."""

    at: int
    title: str
    maximum: str = ""
    id: str = ""


@dataclass(frozen=True, kw_only=True)
class SheetForm:
    """What a platform makes of its sheet. Columns are given by their place in the table.

    The upload has the columns `before`, the grade column and those `after`, under the headings given. An `ending` is
    a last heading, and the cell that closes each row. The `preamble` has the rows that go above the students.

    The platform finds a student by the `keys`. `ids` gives, by a row's line, the id that the platform's downloads
    carry. `barred` gives, likewise, why a row takes no grade.
    """

    platform: str
    columns: tuple[Column, ...]
    students: tuple[SheetRow, ...]
    keys: tuple[int, ...]
    before: Mapping[int, str]
    after: Mapping[int, str] = field(default_factory=dict)
    ending: tuple[str, ...] = ()
    preamble: tuple[SheetRow, ...] = ()
    ids: Mapping[int, str] = field(default_factory=dict)
    barred: Mapping[int, str] = field(default_factory=dict)
    takes_extra_credit: bool = True

"""Moodle: its download, and its sheet of grades.

In the download: a folder `Full Name_participantId_assignsubmission_file[_]`, or that prefix on each file.

In the sheet: an assignment's grading worksheet, whose headings are in the instructor's language.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from grader.base.errors import InputError
from grader.base.text import one_line, plain
from grader.base.values.submission import Origin
from grader.classroom.platforms.upload import Upload, label
from grader.classroom.sheets.columns import Column, SheetForm
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.person_columns import column_kinds
from grader.classroom.sheets.points import read_points
from grader.classroom.sheets.rows import tidy_cell
from grader.classroom.sheets.table import Table
from grader.classroom.sheets.work_columns import bracketed
from grader.engine.hand_in.tree import Folder, Node

# The default group has no id.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*)|(?P<suffix>\..+))?")

_IDENTIFIER = ("identifier", "id", "identifiant", "identificador", "identificativo", "identificatie")
_GRADE = ("grade", "bewertung", "note", "nota", "calificacion", "cijfer", "valutazione", "ocena", "betyg", "評点")
_SCALE = ("scale", "skala", "bareme", "escala", "scala", "schaal")
_NO = ("no", "nein", "non", "nao", "nee")
_PARTICIPANT = re.compile(r"[^\W\d]\D*(\d+)")


# The download.


def uploads(nodes: list[Node]) -> list[Upload]:
    result = []
    for node in nodes:
        found = _NAME.fullmatch(node.name)
        if not found:
            continue
        file = found["file"] or None
        if not file and not isinstance(node, Folder):
            # Only the suffix is left of the file's own name.
            file = "submission" + (found["suffix"] or "")
        origin = Origin("moodle", found["name"] or None, found["id"])
        result.append(Upload(label(found["name"], found["id"]), origin, node, file))
    return result


# The sheet of grades.


def recognises(headings: Sequence[str]) -> bool:
    return _grade_and_date(headings) is not None


def _grade_and_date(headings: Sequence[str]) -> tuple[int, int] | None:
    """In most languages, "Last modified (grade)" has the heading of the grade's column in its brackets."""
    names = [bare(heading) for heading in headings]
    dates = bracketed(map(plain, headings))
    for at in reversed(dates):
        name = bare(dates[at][2])
        if name and name in names:
            return names.index(name), at
    # Where it has another word there, it is the second of the two dates, after that of the submission.
    second = [at for earlier, at in pairwise(dates) if dates[earlier][1] == dates[at][1]]
    grades = [at for at, name in enumerate(names) if name in _GRADE]
    return (grades[0], second[0]) if grades and second else None


def form_of(table: Table) -> SheetForm:
    found = _grade_and_date(table.headings)
    assert found
    grade, date = found
    if table.find(*_SCALE) is not None:
        raise InputError(f"{table.name}: this assignment is graded on a scale. Set its grade type to points in Moodle.")
    key = table.find(*_IDENTIFIER) or 0
    numbers = {row.line: _PARTICIPANT.fullmatch(tidy_cell(row.cells[key])) for row in table.rows}
    ids = {line: number[1] for line, number in numbers.items() if number}
    students = tuple(row for row in table.rows if row.line in ids or any(row.cells[key + 1 :]))
    for row in students:
        if row.cells[key] and row.line not in ids:
            raise table.fault(f'"{one_line(row.cells[key])}" is not an identifier such as "Participant 123".', row)
    identity = [at for at, kind in enumerate(column_kinds(table.headings)) if kind or at == key]
    maximum = _maximum_column(table, grade)
    maxima = set()
    if maximum is not None:
        maxima = {row.cells[maximum] for row in students if row.line in ids} - {""}
    if len(set(map(read_points, maxima))) > 1:
        raise table.fault(f"the rows give different maximum grades: {one_line(' and '.join(sorted(maxima)[:2]))}.")
    can_change = _can_change_column(table, grade, maximum)
    locked = [row.line for row in students if can_change and bare(row.cells[can_change]) in _NO]
    return SheetForm(
        platform="moodle",
        columns=(Column(grade, table.headings[grade], max(maxima, default="", key=len)),),
        students=students,
        keys=(key,),
        before={at: table.headings[at] for at in identity},
        # By this date Moodle tells whether someone has graded the student since the download.
        after={date: table.headings[date]},
        ids=ids,
        barred=dict.fromkeys(locked, "the grade is locked in Moodle"),
        takes_extra_credit=False,
    )


def _can_change_column(table: Table, grade: int, maximum: int | None) -> int | None:
    """Under a heading in an unknown language, it follows the grade and its maximum."""
    named = table.find("Grade can be changed")
    if named:
        return named
    if maximum == grade + 1 and grade + 2 < len(table.headings):
        return grade + 2
    return None


def _maximum_column(table: Table, grade: int) -> int | None:
    """Under a heading in an unknown language, it follows the grade and holds one number throughout."""
    named = [at for at, heading in enumerate(table.headings) if re.search("max|bestwertung", bare(heading))]
    if named or grade + 1 == len(table.headings):
        return next(iter(named), None)
    numbers = {read_points(cell) for cell in table.column(grade + 1) if cell}
    return grade + 1 if len(numbers) == 1 and None not in numbers else None

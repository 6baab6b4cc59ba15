"""Moodle: an assignment's grading worksheet, whose headings are in the instructor's language."""

import re
from collections.abc import Sequence
from itertools import pairwise

from grader.domain.errors import InputError
from grader.domain.text import one_line, plain
from grader.export.columns import Column, SheetForm
from grader.export.points import read_points
from grader.export.table import Table
from grader.intake.roster import _kinds, _tidy
from grader.intake.spelling import bare

_IDENTIFIER = ("identifier", "id", "identifiant", "identificador", "identificativo", "identificatie")
_GRADE = ("grade", "bewertung", "note", "nota", "calificacion", "cijfer", "valutazione", "ocena", "betyg", "評点")
_SCALE = ("scale", "skala", "bareme", "escala", "scala", "schaal")
_NO = ("no", "nein", "non", "nao", "nee")
_PARTICIPANT = re.compile(r"[^\W\d]\D*(\d+)")
_BRACKETED = re.compile(r"(.+?) ?\((.+)\)")


def recognises(headings: Sequence[str]) -> bool:
    return _grade_and_date(headings) is not None


def _grade_and_date(headings: Sequence[str]) -> tuple[int, int] | None:
    """In most languages, "Last modified (grade)" has the heading of the grade's column in its brackets."""
    names = [bare(heading) for heading in headings]
    dates = {at: found for at, text in enumerate(headings) if (found := _BRACKETED.fullmatch(plain(text)))}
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
    ids = {row.line: number[1] for row in table.rows if (number := _PARTICIPANT.fullmatch(_tidy(row.cells[key])))}
    students = tuple(row for row in table.rows if row.line in ids or any(row.cells[key + 1 :]))
    for row in students:
        if row.cells[key] and row.line not in ids:
            raise table.fault(f'"{one_line(row.cells[key])}" is not an identifier such as "Participant 123".', row)
    identity = [at for at, kind in enumerate(_kinds(list(table.headings))) if kind or at == key]
    maximum = _maximum_column(table, grade)
    maxima = {row.cells[maximum] for row in students if row.line in ids} - {""} if maximum is not None else set()
    if len(set(map(read_points, maxima))) > 1:
        raise table.fault(f"the rows give different maximum grades: {one_line(' and '.join(sorted(maxima)[:2]))}.")
    can_change = grade + 2 if maximum == grade + 1 and grade + 2 < len(table.headings) else None
    can_change = table.find("Grade can be changed") or can_change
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


def _maximum_column(table: Table, grade: int) -> int | None:
    """Under a heading in an unknown language, it follows the grade and holds one number throughout."""
    named = [at for at, heading in enumerate(table.headings) if re.search("max|bestwertung", bare(heading))]
    if named or grade + 1 == len(table.headings):
        return next(iter(named), None)
    numbers = {read_points(cell) for cell in table.column(grade + 1) if cell}
    return grade + 1 if len(numbers) == 1 and None not in numbers else None

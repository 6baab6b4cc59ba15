"""Deciding which scores of one output folder go into a column of the gradebook, and why the others do not."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.base.errors import InputError
from grader.base.tables import spreadsheet_text
from grader.base.text import one_line
from grader.base.values.grade import Grade
from grader.base.values.results import Results
from grader.classroom.export.matching import Matches, is_set_by_hand, match
from grader.classroom.export.outcome import Listed, WhyListed, held_back
from grader.classroom.export.sheet import Sheet, Student, choose_column
from grader.classroom.people.group_file import StatedGroup
from grader.classroom.sheets.columns import Column
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.points import read_points, scaled, spell

_EXCUSED = re.compile("ex|(?:excus|exempt|exent|befreit|entschuldigt|dispens|vrijgesteld|isent)[a-z]*")
# Whatever it starts with, this can call nothing in a spreadsheet.
_PLAIN_KEY = re.compile(r"[\w.@+-]*")


@dataclass(frozen=True, kw_only=True)
class ColumnScores:
    """The scores that one output folder, the `source`, gives to a column.

    `with_work` are the students who have a hand-in or a set score in that folder, even if their score is held back. The
    `doubted` have no hand-in matched to them, but may have written one.
    """

    source: str
    assignment: str
    column: Column
    maximum: Decimal
    scores: Mapping[Student, Decimal]
    with_work: frozenset[Student]
    doubted: frozenset[Student]
    listed: tuple[Listed, ...]


def column_scores(
    results: Results,
    sheet: Sheet,
    *,
    source: str = "",
    column_name: str | None = None,
    out_of: Decimal | None = None,
    include_review: bool = False,
    pins: Sequence[tuple[str, str]] = (),
    groups: Sequence[StatedGroup] = (),
    zero_absent: bool = False,
) -> ColumnScores:
    """Matches the grades to the sheet, scales those that are settled to the column's maximum, and lists the rest.

    With `zero_absent`, the instructor vouches that those whom the roster added wrote none of the hand-ins.
    """
    column = choose_column(sheet, column_name, (results.assignment, results.title))
    maximum = _maximum(sheet, column, out_of)
    matches = match(results, sheet, pins, groups)
    doubts = {} if zero_absent else matches.doubts
    scores: dict[Student, Decimal] = {}
    listed = [Listed(WhyListed.UNMATCHED, name, cause) for name, cause in sorted(matches.lost.items())]
    for grade in results.grades:
        students = matches.found.get(grade.student, [])
        names = {student: str(student) if len(students) > 1 else grade.student for student in students}
        excused = [student for student in students if _is_excused(student, column)]
        listed += [Listed(WhyListed.EXCUSED, names[student]) for student in excused]
        if excused and excused == students:
            continue
        if _is_an_inferred_zero(grade):
            # The review that the roster gave it is left aside: the sheet and the options may settle it.
            hold = _unproven(grade.student, students[0], sheet, column, doubts.get(students[0])) if students else None
        else:
            hold = held_back(grade, include_review=include_review)
        hold = hold or _clash_with_the_group(grade, results, matches, sheet)
        if hold:
            listed.append(hold)
            continue
        assert grade.score is not None
        points = scaled(grade.score, grade.max_score, maximum)
        for student in (student for student in students if student not in excused):
            old = read_points(student.rows[0].cells[column.at])
            cause = _refusal(sheet, student, column, extra_credit=points > maximum)
            if cause:
                listed.append(Listed(WhyListed.REFUSED, names[student], cause))
            elif old and not (grade.origin.attempts or grade.override):
                listed.append(Listed(WhyListed.GRADED_ELSEWHERE, grade.student, spell(old)))
            else:
                scores[student] = points
                if grade.student in matches.apart:
                    listed.append(Listed(WhyListed.APART, grade.student, matches.apart[grade.student]))
                if old is not None and old != points:
                    listed.append(Listed(WhyListed.REPLACED, names[student], f"{spell(old)} becomes {spell(points)}"))
    for student in matches.unclaimed:
        if _is_excused(student, column):
            listed.append(Listed(WhyListed.EXCUSED, str(student)))
        else:
            listed.append(Listed(WhyListed.ABSENT, str(student), matches.doubts.get(student, ""), student))
    with_work = (grade.student for grade in results.grades if grade.origin.attempts or is_set_by_hand(grade))
    return ColumnScores(
        source=source,
        assignment=results.assignment,
        column=column,
        maximum=maximum,
        scores=scores,
        with_work=frozenset(student for name in with_work for student in matches.found.get(name, ())),
        doubted=frozenset(doubts),
        listed=tuple(listed),
    )


def _is_an_inferred_zero(grade: Grade) -> bool:
    """Whether a grade is a 0 only because the roster has a student with no hand-in.

    It is not once somebody has set the score, given marks, or closed a review that doubted it.
    """
    has_marks = any(item.earned for item in grade.rubric)
    return not (grade.origin.attempts or is_set_by_hand(grade) or grade.reviewed or has_marks)


def _unproven(name: str, student: Student, sheet: Sheet, column: Column, doubt: str | None) -> Listed | None:
    """Why the 0 of a student with no hand-in is held back, or None if it may be exported."""
    cell = student.rows[0].cells[column.at]
    if student.person.submitted:
        return Listed(WhyListed.SUBMITTED, name, absentee=student)
    if sheet.platform.says_handed_in(cell):
        return Listed(WhyListed.SUBMITTED, name, cell, absentee=student)
    return Listed(WhyListed.UNPROVEN, name, doubt, absentee=student) if doubt else None


def _clash_with_the_group(grade: Grade, results: Results, matches: Matches, sheet: Sheet) -> Listed | None:
    """Holds back a member's own score if the platform would give it to their whole group."""
    if grade.student not in matches.apart:
        return None
    group = results.grade_of(matches.apart[grade.student])
    members = [student.person for name in (group.student, grade.student) for student in matches.found.get(name, ())]
    is_shared = group.origin.platform == sheet.platform.name and sheet.platform.knows_the_group(group.origin, members)
    if group.score == grade.score or not is_shared:
        return None
    cause = f"{sheet.platform.name.title()} would give it to the whole group; grade its members individually there"
    return Listed(WhyListed.REFUSED, grade.student, cause)


def _maximum(sheet: Sheet, column: Column, out_of: Decimal | None) -> Decimal:
    """What a full score becomes in this column: the maximum that the sheet states, or else --out-of."""
    stated = read_points(column.maximum)
    where = f'{sheet.table.name}: the column "{one_line(column.title)}"'
    if stated and out_of and stated != out_of:
        raise InputError(f"{where} is out of {spell(stated)}, not {spell(out_of)}. Leave out --out-of.")
    maximum = stated or out_of
    if maximum:
        return maximum
    cause = f'has "{one_line(column.maximum)}" for its maximum' if column.maximum else "does not give its maximum"
    raise InputError(f"{where} {cause}. Say what a full score should become, as in --out-of 10.")


def _is_excused(student: Student, column: Column) -> bool:
    return any(_EXCUSED.fullmatch(bare(row.cells[column.at])) for row in student.rows)


def _refusal(sheet: Sheet, student: Student, column: Column, *, extra_credit: bool) -> str | None:
    """Why no score can be uploaded for this student, or None if one can."""
    form, row = sheet.form, student.rows[0]
    if not any(student.keys):
        return f"line {row.line} has no {' or '.join(form.before[at] for at in form.keys)}"
    formulas = [key for key in student.keys if spreadsheet_text(key) != key and not _PLAIN_KEY.fullmatch(key)]
    if formulas:
        return f'"{formulas[0]}" cannot be changed, and would be a formula in a spreadsheet; enter this score by hand'
    if extra_credit and not form.takes_extra_credit:
        return "the score is above the maximum"
    return sheet.platform.refuses(row.cells[column.at]) or form.barred.get(row.line)

"""Moodle: its download, its grading worksheet, its groups and its upload of feedback.

In the download: a folder `Full Name_participantId_assignsubmission_file[_]`, or that prefix on each file.

In the sheet: an assignment's grading worksheet, whose headings are in the instructor's language. Its columns are
those of the student, the status, the group, the grade, and when the submission and the grade were last modified. Once
any student has an override, the dates from which, by which and until which each may hand in follow the status. An
extension has no column, and stands in the status: "Submitted for grading - Extension granted until: DATE".
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

from grader.base.errors import InputError
from grader.base.text import one_line, plain
from grader.base.values.person import Person
from grader.base.values.submission import Origin
from grader.base.values.times import read_time
from grader.classroom.platforms.feedback_files import PAGE, Feedback, NamedFile, Undeliverable
from grader.classroom.platforms.platform import LearningPlatform
from grader.classroom.platforms.upload import Upload, label
from grader.classroom.sheets.cells import tidy_cell
from grader.classroom.sheets.columns import Column, SheetForm
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.person_columns import PersonColumns, column_kinds, first_filled
from grader.classroom.sheets.points import read_points
from grader.classroom.sheets.table import Table
from grader.engine.hand_in.file_names import safe_name
from grader.engine.hand_in.tree import Folder, Node

# The default group has no id.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*)|(?P<suffix>\..+))?")

_IDENTIFIER = ("identifier", "id", "identifiant", "identificador", "identificativo", "identificatie")
_GRADE = ("grade", "bewertung", "note", "nota", "calificacion", "cijfer", "valutazione", "ocena", "betyg", "評点")
_SCALE = ("scale", "skala", "bareme", "escala", "scala", "schaal")
_NO = ("no", "nein", "non", "nao", "nee")
_PARTICIPANT = re.compile(r"[^\W\d]\D*(\d+)")
# On a sheet that could be anybody's, it takes a longer word to tell a participant's number from "Nr 7".
_SURELY_A_PARTICIPANT = re.compile(r"[^\W\d]{5}\D* (\d+)|(?:Teilnehmer|Participant)\D*(\d+)")
_BRACKETED = re.compile(r"(.+?) ?\((.+)\)")
_HOLDS_A_DATE = re.compile(r"(?<!\d)2\d{3}(?!\d).*\d[:.h]\d\d|\d[:.h]\d\d.*(?<!\d)2\d{3}(?!\d)")


class Moodle(LearningPlatform):
    name = "moodle"
    groups_are_teams = True
    numbers_its_groups = True
    where_times_are = "Give a fresh grading worksheet from Moodle as --roster."
    sheet_to_download = (
        'the assignment\'s "Download grading worksheet", with Identifier, Grade and Last modified (grade)'
    )
    feedback_is_for = 'for Moodle\'s "Upload multiple feedback files in a zip"'

    def uploads(self, nodes: list[Node], programs: tuple[str, ...]) -> list[Upload]:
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

    def looks_like_a_groups(self, hand_in: str, origin: Origin, author: Person | None) -> bool:
        if origin.name and (not origin.id or origin.name == origin.group):
            return True
        # Before Moodle 4.1 each member has a copy, named "Group-Member", with their own number.
        return not (origin.name and author) and super().looks_like_a_groups(hand_in, origin, author)

    def lacks_its_members(self, hand_in: str, origin: Origin, absent_ids: Collection[str | None]) -> bool:
        if origin.group or origin.email or origin.person:
            return origin.group == origin.name
        is_a_members_copy = "-" in (origin.name or "")
        return origin.id in absent_ids or (not is_a_members_copy and self.looks_like_a_groups(hand_in, origin, None))

    def person_on_sheet(self, person: Person, columns: PersonColumns, row: Sequence[str]) -> Person | None:
        participant = next(filter(None, map(_SURELY_A_PARTICIPANT.fullmatch, person.ids)), None)
        if participant:
            number = participant[1] or participant[2]
            person = replace(person, platform=self.name, platform_id=number, ids=(number, *person.ids))
        return _with_their_work(person, columns, row) if person.platform == self.name else person

    def recognises(self, headings: Sequence[str]) -> bool:
        return _grade_and_date(headings) is not None

    def form_of(self, table: Table) -> SheetForm:
        found = _grade_and_date(table.headings)
        assert found
        grade, date = found
        if table.find(*_SCALE) is not None:
            raise InputError(
                f"{table.name}: this assignment is graded on a scale. Set its grade type to points in Moodle."
            )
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

    def feedback_file(self, origin: Origin, feedback: Feedback) -> NamedFile:
        if not (origin.platform == self.name and origin.attempts and origin.id):
            raise Undeliverable("the download has no participant's number for this student")
        # Moodle takes what follows the first underscore for the number.
        name = safe_name(origin.name or "Participant").replace("_", " ")
        return f"{name}_{origin.id}_assignsubmission_file_/{PAGE}", feedback.page()


def _with_their_work(person: Person, columns: PersonColumns, row: Sequence[str]) -> Person:
    """The person with what the worksheet says of their hand-in: its time, their group and their deadline.

    In any language, the submission's date is filled in just for those who handed something in.
    """
    grade, submitted = _grade_and_submission(columns.headings)
    between = [at for at in range(1, grade) if not columns.kinds[at]]
    date = first_filled(row, submitted)
    when = (read_time(date) or date) if re.search(r"\d", date) else None
    group = person.group
    if not columns.groups and grade > 3 and grade - 1 in between and grade - 1 not in columns.status:
        # Under an unknown heading this may as well be the status, for which no hand-in will be named.
        cell = tidy_cell(row[grade - 1])
        group = None if _HOLDS_A_DATE.search(cell) else cell or None
    due = _own_deadline(columns, row, between)
    return replace(person, group=group, submitted=person.submitted or bool(when), submitted_at=when, due=due)


def _own_deadline(columns: PersonColumns, row: Sequence[str], between: list[int]) -> str | None:
    """The student's extension, or else their own due date. A date that is not certain is returned as it stands."""
    dated = {at: row[at] for at in between if _HOLDS_A_DATE.search(row[at])}
    if not dated:
        return None
    status = next(iter(columns.status), None)
    if status is None:
        # In an unknown language the status is the first column that does not name the student.
        status = between[0]
    due = columns.names.index("duedate") if "duedate" in columns.names else status + 2
    if status in dated:
        part = next(part for part in reversed(row[status].split(" - ")) if re.search(r"\d{4}", part))
        return read_time(plain(part).rpartition(": ")[2]) or part
    return (read_time(dated[due]) or dated[due]) if due in dated else None


@cache
def _grade_and_submission(headings: tuple[str, ...]) -> tuple[int, list[int]]:
    """The index of the grade's column, or 0, and a list of at most one: that of "Last modified (submission)".

    In any language, that is the first of two headings that differ only within their brackets.
    """
    found, dates = _grade_and_date(headings), _bracketed(map(tidy_cell, headings))
    alike = (first for first, second in combinations(dates, 2) if bare(dates[first][1]) == bare(dates[second][1]))
    return found[0] if found else 0, list(alike)[:1]


def _bracketed(headings: Iterable[str]) -> dict[int, re.Match[str]]:
    """The headings such as "Last modified (grade)", by their place. Group 1 is before the brackets, and 2 within."""
    matches = enumerate(map(_BRACKETED.fullmatch, headings))
    return {at: found for at, found in matches if found}


def _grade_and_date(headings: Sequence[str]) -> tuple[int, int] | None:
    """The indexes of the columns "Grade" and "Last modified (grade)", or None if this is no worksheet.

    In most languages, the second has the heading of the first in its brackets.
    """
    names = [bare(heading) for heading in headings]
    dates = _bracketed(map(plain, headings))
    for at in reversed(dates):
        name = bare(dates[at][2])
        if name and name in names:
            return names.index(name), at
    # Where it has another word there, it is the second of the two dates, after that of the submission.
    second = [at for earlier, at in pairwise(dates) if dates[earlier][1] == dates[at][1]]
    grades = [at for at, name in enumerate(names) if name in _GRADE]
    return (grades[0], second[0]) if grades and second else None


def _can_change_column(table: Table, grade: int, maximum: int | None) -> int | None:
    """The index of "Grade can be changed". In an unknown language, it follows the grade and its maximum."""
    named = table.find("Grade can be changed")
    if named:
        return named
    if maximum == grade + 1 and grade + 2 < len(table.headings):
        return grade + 2
    return None


def _maximum_column(table: Table, grade: int) -> int | None:
    """The index of "Maximum grade". In an unknown language, it follows the grade and has one number throughout."""
    named = [at for at, heading in enumerate(table.headings) if re.search("max|bestwertung", bare(heading))]
    if named or grade + 1 == len(table.headings):
        return next(iter(named), None)
    numbers = {read_points(cell) for cell in table.column(grade + 1) if cell}
    return grade + 1 if len(numbers) == 1 and None not in numbers else None

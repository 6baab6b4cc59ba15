"""Writing the gradebook upload, from the scores of one output folder or several."""

from collections.abc import Sequence
from dataclasses import replace

from grader.base.errors import InputError
from grader.base.tables import spreadsheet_text
from grader.base.text import one_line, plural
from grader.classroom.export.column_scores import ColumnScores
from grader.classroom.export.outcome import Export, Listed, WhyListed
from grader.classroom.export.sheet import Sheet, Student
from grader.classroom.sheets.columns import Column
from grader.classroom.sheets.points import decimal_mark, spell
from grader.classroom.sheets.table import SheetRow


def joined(sheet: Sheet, parts: Sequence[ColumnScores]) -> Export:
    """Makes one upload from the scores of each folder.

    Each assignment has a column of its own. Folders of one assignment, such as its sections, share a column.
    """
    by_column: dict[Column, list[ColumnScores]] = {}
    for part in parts:
        if len(parts) > 1:
            part = replace(part, listed=tuple(replace(one, who=f"{one.who}, in {part.source}") for one in part.listed))
        by_column.setdefault(part.column, []).append(part)
    columns = [_merged(same) for same in by_column.values()]
    listed = [one for column in columns for one in column.listed]
    written = [student for student in sheet.students if any(student in column.scores for column in columns)]
    for column in columns:
        left = (student for student in written if column.scores and student not in column.scores)
        listed += [Listed(WhyListed.CELL_KEPT, str(student), column.column.title) for student in left]
    summary = "; ".join(map(_summary, columns)) + f" in {sheet.form.platform.title()}"
    filled = [column for column in columns if column.scores]
    return Export(_upload_bytes(sheet, filled, written), len(written), summary, tuple(listed))


def _summary(part: ColumnScores) -> str:
    return f'{plural(len(part.scores), "score")} out of {spell(part.maximum)}, for "{one_line(part.column.title)}"'


def _merged(parts: Sequence[ColumnScores]) -> ColumnScores:
    """Merges the scores of folders that share a column.

    A student's work in one folder outweighs their absence from another. Two folders with their work must agree.
    """
    first, *others = parts
    if not others:
        return first
    for other in others:
        if (other.assignment, other.maximum) != (first.assignment, first.maximum):
            both = f'{first.source} and {other.source} would both go in the column "{first.column.title}".'
            raise InputError(one_line(f"{both} Give --column once for each folder, or export them one by one."))
    with_work = frozenset[Student]().union(*(part.with_work for part in parts))
    scores = {}
    listed = [one for part in parts for one in part.listed]
    for student in dict.fromkeys(student for part in parts for student in part.scores):
        deciding = [part for part in parts if student in part.with_work]
        deciding = deciding or [part for part in parts if student in part.scores or student in part.doubted]
        points = {part.scores.get(student) for part in deciding}
        if len(points) > 1 and student in with_work:
            listed.append(Listed(WhyListed.TWICE, str(student), " and ".join(part.source for part in deciding)))
        elif len(points) == 1 and student in deciding[0].scores:
            scores[student] = deciding[0].scores[student]
    accounted_for = {*with_work, *scores}
    return replace(first, scores=scores, listed=tuple(one for one in listed if one.absentee not in accounted_for))


def _upload_bytes(sheet: Sheet, parts: Sequence[ColumnScores], students: Sequence[Student]) -> bytes:
    """The bytes of the upload, with the sheet's own encoding, separator and decimal mark."""
    table, form = sheet.table, sheet.form
    columns = [part.column for part in parts]
    mark = decimal_mark(cell for one in (*columns, *form.columns) for cell in (one.maximum, *table.column(one.at)))
    last_heading, last_cell = form.ending[:1], form.ending[1:]

    def cells(row: SheetRow, student: Student | None = None) -> list[str]:
        own = dict(zip(form.keys, student.keys if student else (), strict=False))
        before = [own.get(at) or _safe_cell(row.cells[at]) for at in form.before]
        # A blank would erase a grade, so a cell that gets no score is as the sheet has it.
        points = [_safe_cell(row.cells[column.at]) for column in columns]
        for at, part in enumerate(parts):
            if student and student in part.scores:
                points[at] = spell(part.scores[student], mark)
        return [*before, *points, *(_safe_cell(row.cells[at]) for at in form.after), *last_cell]

    # A platform that has no id for a column finds it by its heading, which must then stay as it is.
    titles = [spreadsheet_text(table.headings[one.at]) if one.id else table.headings[one.at] for one in columns]
    rows = [[*map(_safe_cell, form.before.values()), *titles, *map(_safe_cell, form.after.values()), *last_heading]]
    rows += [cells(row) for row in form.preamble]
    rows += [cells(student.rows[0], student) for student in students]
    return table.style.write(rows)


def _safe_cell(cell: str) -> str:
    """A cell that no spreadsheet will run as a formula. A lone dash stays, since it is how Moodle says "never"."""
    return cell if cell == "-" else spreadsheet_text(cell)

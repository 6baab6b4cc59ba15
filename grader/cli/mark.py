"""`grader mark`: the points of rubric items, one at a time or from a spreadsheet."""

from pathlib import Path

import click

from grader.base.text import one_line, plural
from grader.classroom.people.class_names import ClassNames
from grader.classroom.results.marks.requests import SetMark, find_item, parse_points, require_rubric
from grader.classroom.results.marks.spreadsheet import read_marks_sheet
from grader.classroom.results.store import read_results, read_stored
from grader.classroom.results.transactions import record_marking
from grader.cli.standing import REMOVE, say_standing
from grader.engine.commands.console import say, warn
from grader.engine.feedback.rubric_and_lateness import still_to_mark, unmarked


# Unknown options pass, so that -5 is refused as points and not as an option.
@click.command(short_help="Give the points of a rubric item.", context_settings={"ignore_unknown_options": True})
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@click.argument("student", required=False)
@click.argument("item", required=False)
@click.argument("points", required=False)
@click.option("--comment", metavar="TEXT", help="What the student reads beside the points.")
@click.option(
    "--from",
    "sheet",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="A file with a column for the student, and one for each item.",
)
@click.option("--author", metavar="NAME", help="Who marked.  [default: git's user.name, or else the login]")
def mark(
    folder: Path,
    student: str | None,
    item: str | None,
    points: str | None,
    comment: str | None,
    sheet: Path | None,
    author: str | None,
) -> None:
    """Give a student the points for an item of the assignment's rubric, and update every report.

    POINTS is a number, or "remove". Marks are kept in DIR/marks.jsonl and survive every regrade. DIR alone lists who
    is still to mark.

    \b
    Examples:
      grader mark reports/swamp s07 Style 15 --comment "Split the long method"
      grader mark reports/swamp --from marks.csv
      grader mark reports/swamp
    """
    if sheet is not None:
        if student is not None or comment is not None:
            raise click.UsageError("--from takes everything from the file. Give no STUDENT, ITEM, POINTS or comment.")
        _from_sheet(folder, sheet, author)
    elif student is None and comment is None:
        _list(folder)
    elif student is None or item is None or points is None:
        raise click.UsageError("Give a STUDENT, an ITEM and its POINTS, or a file with --from.")
    else:
        _one(folder, student, item, points, comment, author)


def _one(folder: Path, student: str, item: str, typed: str, comment: str | None, author: str | None) -> None:
    points = None
    if typed.lower() != REMOVE:
        stored = read_stored(folder)
        rubric = stored.grade_of(ClassNames(stored.origins, folder).hand_in(student)).rubric
        points = parse_points(typed, find_item(item, rubric))
    (grade,) = record_marking(folder, SetMark(student, item, points, comment), author=author).after
    say_standing(grade)


def _from_sheet(folder: Path, path: Path, author: str | None) -> None:
    sheet = read_marks_sheet(path, read_stored(folder), lambda note: warn(f"Note: {note}"))
    marked = record_marking(folder, *sheet.marks, author=author)
    if sheet.unread:
        warn(one_line(f"Note: these columns are no items of the rubric, and were not read: {', '.join(sheet.unread)}"))
    after = {grade.student: grade for grade in marked.after}
    for given in sheet.marks:
        mark = find_item(given.item, after[given.student].rubric).mark
        if not mark or given.points not in (mark.points, mark.before_comments):
            now = f"keeps {mark.points:g} by {mark.author}" if mark else "stays unmarked"
            cause = f"the file's {given.points:g} is older. To give it again, use `grader mark`"
            warn(one_line(f'Note: {given.student} {now} for "{given.item}": {cause}.'))
        elif mark.stale:
            cause = f'the file repeats the mark for "{given.item}" that an earlier submission got'
            warn(one_line(f"Note: {given.student} is still to mark: {cause}. Confirm it with `grader mark`."))
    for grade in marked.after:
        say_standing(grade)
    summary = f"Recorded {plural(len(marked.entries), 'mark')}."
    unchanged = len(sheet.marks) - len(marked.entries)
    if unchanged:
        summary += f" Unchanged: {unchanged:,}."
    say(summary)
    say(f"Still to mark: {plural(len(unmarked(marked.results)), 'student')}.")


def _list(folder: Path) -> None:
    results = read_results(folder)
    require_rubric([item for grade in results.grades for item in grade.rubric])
    waiting = unmarked(results)
    for grade in waiting:
        say(one_line(f"{grade.student}: {still_to_mark(grade)}"))
    say(f"Still to mark: {plural(len(waiting), 'student')}.")

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import click

from grader.cli.console import say, warn
from grader.domain.errors import InputError
from grader.domain.grade import Grade
from grader.domain.results import Results
from grader.domain.text import one_line
from grader.reporting.tables import override_list, score_text
from grader.results.folder import write_reports
from grader.results.locking import claim
from grader.results.lookup import find_student
from grader.results.overrides.applying import by_student, seen_now
from grader.results.overrides.editing import Edit, edited, superseded
from grader.results.overrides.members import share
from grader.results.overrides.reading import OVERRIDES, Decision, parse_score
from grader.results.store import read_overrides, read_stored, require_results, with_entries, with_overrides

_REMOVE = "remove"
_PATIENCE = 20


# Unknown options pass, so that -5 is a score.
@click.command(
    short_help="Set or adjust a score, or close a review.", context_settings={"ignore_unknown_options": True}
)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@click.argument("student", required=False)
@click.argument("score", required=False)
@click.option("--reason", metavar="TEXT", help="Why. The student reads this. Required with SCORE.")
@click.option("--author", metavar="NAME", help="Who decided.  [default: git's user.name, or else the login]")
@click.option("--extra-credit", is_flag=True, help="Allow more than the full score.")
def override(
    folder: Path, student: str | None, score: str | None, reason: str | None, author: str | None, extra_credit: bool
) -> None:
    """Set or adjust a student's score, or close a review, and update every report.

    SCORE is points to set (85), to add (+5) or to take off (-5), "reviewed" to keep the score, or "remove" to go back
    to the automatic one. Overrides are kept in DIR/overrides.yaml and survive every regrade. After an edit or a merge
    of that file, give DIR alone to update the reports.

    \b
    Examples:
      grader override reports/swamp s07 85 --reason "Only the header line is wrong"
      grader override reports/swamp s07 -5 --reason "Changed the starter's method"
      grader override reports/swamp s12 reviewed --reason "A rare bug, not hard-coding"
      grader override reports/swamp
    """
    if student is None and not (reason or author or extra_credit):
        return _refresh(folder)
    if student is None or score is None:
        raise click.UsageError(f'Give a STUDENT and a SCORE: 85, +5, -5, "reviewed" or "{_REMOVE}".')
    if not (reason := _tidy(reason)):
        raise click.UsageError("Missing option '--reason'. Every override says why.")
    try:
        score = _REMOVE if score.lower() == _REMOVE else parse_score(score)
    except ValueError as error:
        raise InputError(str(error)) from None
    require_results(folder)
    author = _tidy(author) or _whoever_runs_this(folder)
    # Merging two new entries, git keeps four equal lines in a row only once. So no two dates may be equal.
    date = datetime.now().isoformat(" ", "milliseconds")
    _record(
        folder,
        Decision(student=student, score=score, reason=reason, author=author, date=date, extra_credit=extra_credit),
    )


def _refresh(folder: Path) -> None:
    require_results(folder)
    with claim(folder, patience=_PATIENCE):
        stored = read_stored(folder)
        results = with_overrides(stored, folder)
        write_reports(results, folder, earlier=stored.origins)
    for student, note in override_list(results):
        say(one_line(f"{student}: {note}"))
    say(f"The reports in {folder} are up to date.")


def _record(folder: Path, entry: Decision) -> None:
    with claim(folder, patience=_PATIENCE):
        stored = read_stored(folder)
        entries = read_overrides(folder, stored)
        current = with_entries(stored, entries)
        name = find_student(entry.student, current.origins, folder, members_apart=True)
        before = _grade_of(current, name)
        own = by_student(entries, {name, *current.origins}).get(name, [])
        edit = _edit(replace(entry, student=name, saw=seen_now(before)), before, own)
        text, entries = edited(folder / OVERRIDES, entries, edit)
        results = with_entries(stored, entries)
        write_reports(results, folder, earlier=stored.origins, overrides=text)
    _report(before, _grade_of(results, name), edit)


def _grade_of(results: Results, name: str) -> Grade:
    """A member of a group has a row only while they have an override."""
    if name in results.origins:
        return results.grade_of(name)
    groups = ((grade, member) for grade in results.grades for member in grade.origin.members or ())
    return next(share(grade, member) for grade, member in groups if member.student == name)


def _edit(entry: Decision, grade: Grade, own: list[Decision]) -> Edit:
    name, signed = one_line(grade.student), f"by {entry.author}, {entry.date[:10]}"
    if entry.score == _REMOVE:
        if not own:
            raise InputError(f"{name} has no override to remove.")
        return Edit(None, tuple(own), f"Removed {signed}: {entry.reason}")
    if grade.score is None and not entry.sets:
        raise InputError(f"{name} has no score, since the grader failed. Grade again, or give points to set.")
    if abs(entry.points) > grade.max_score and not entry.extra_credit:
        way_out = " If that is meant, add --extra-credit." * (entry.points > 0)
        raise InputError(f"{entry.score} is more than the full score of {grade.max_score:g}.{way_out}")
    return Edit(entry, superseded(own, entry), f"Replaced {signed}")


def _report(before: Grade, after: Grade, edit: Edit) -> None:
    old, new = score_text(before.score), score_text(after.score)
    moved = f"stays at {new}" if old == new else f"{old} -> {new}"
    say(one_line(f"{after.student}: {moved} (automatic score {score_text(after.automatic_score)}, {after.status})"))
    if after.origin.members:
        say(one_line(f"This is for the whole group: {'; '.join(str(one.person) for one in after.origin.members)}."))
    if after.origin.share_of:
        say(one_line(f"This is for one member. For the whole group, name {after.origin.share_of}."))
    for gone in edit.withdrawn:
        say(one_line(f'Withdrawn: {gone.score} by {gone.author}, "{gone.reason}"'))
    added = edit.added.points if edit.added and not (edit.added.sets or edit.withdrawn) else 0
    if (before.score or 0) + added > after.max_score == after.score and added > 0:
        warn("Note: the score stops at the full score. To go past it, add --extra-credit.")


def _tidy(text: str | None) -> str:
    return one_line(" ".join((text or "").split()))


def _whoever_runs_this(folder: Path) -> str:
    with suppress(ImportError, OSError):
        import subprocess

        git = subprocess.run(["git", "-C", folder, "config", "user.name"], capture_output=True, check=False)
        if name := _tidy(git.stdout.decode(errors="replace")):
            return name
    with suppress(ImportError, KeyError, OSError):
        import getpass

        if name := _tidy(getpass.getuser()):
            return name
    raise InputError("Cannot tell who you are. Give your name with --author.")

"""`grader override`: changing a score, or closing a review."""

from pathlib import Path

import click

from grader.base.errors import InputError
from grader.base.text import one_line, plural
from grader.base.values.change import Change
from grader.classroom.people.class_names import WHOLE_GROUP
from grader.classroom.reports.tables import override_list, score_text
from grader.classroom.results.overrides.decisions import parse_score
from grader.classroom.results.transactions import (
    NeedsExtraCredit,
    Recorded,
    accept_group,
    record_decision,
    refresh_reports,
)
from grader.cli.standing import REMOVE, say_members
from grader.engine.commands.console import say, warn
from grader.engine.feedback.rubric_and_lateness import score_lines, standing


# Unknown options pass, so that -5 is a score.
@click.command(
    short_help="Set or adjust a score, or close a review.", context_settings={"ignore_unknown_options": True}
)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@click.argument("student", required=False)
@click.argument("score", required=False)
@click.option("--accept", metavar="GROUP", help="Keep the scores of a whole group of the review list.")
@click.option("--reason", metavar="TEXT", help="Why. The student reads this. Required with SCORE or --accept.")
@click.option("--author", metavar="NAME", help="Who decided.  [default: git's user.name, or else the login]")
@click.option("--extra-credit", is_flag=True, help="Allow more than the full score.")
def override(
    folder: Path,
    student: str | None,
    score: str | None,
    accept: str | None,
    reason: str | None,
    author: str | None,
    extra_credit: bool,
) -> None:
    """Set or adjust a student's score, or close a review, and update every report.

    SCORE is points to set (85), to add (+5) or to take off (-5), "reviewed" to keep the score, or "remove" to go back
    to the automatic one. Points that are set are the program's: a rubric's marks and a late penalty still count.

    Overrides are kept in DIR/marks.jsonl and survive every regrade. You may also type them into DIR/overrides.yaml.
    After such an edit, or a merge, give DIR alone to update the reports.

    \b
    Examples:
      grader override reports/swamp s07 85 --reason "Only the header line is wrong"
      grader override reports/swamp s07 -5 --reason "Changed the starter's method"
      grader override reports/swamp s12 reviewed --reason "A rare bug, not hard-coding"
      grader override reports/swamp --accept zero-compile-error --reason "It does not compile"
      grader override reports/swamp
    """
    if accept is not None:
        if student is not None or extra_credit:
            raise click.UsageError(
                "--accept keeps the scores of a whole group. Give no STUDENT, SCORE or extra credit."
            )
        return _accept(folder, accept, _required(reason), author)
    if student is None and not (reason or author or extra_credit):
        return _refresh(folder)
    if student is None or score is None:
        raise click.UsageError(f'Give a STUDENT and a SCORE: 85, +5, -5, "reviewed" or "{REMOVE}".')
    reason = _required(reason)
    change = _change(score)
    try:
        recorded = record_decision(folder, student, change, reason=reason, author=author, extra_credit=extra_credit)
    except NeedsExtraCredit as error:
        raise InputError(f"{error} If that is meant, add --extra-credit.") from None
    _report(recorded, change)


def _required(reason: str | None) -> str:
    if not reason or reason.isspace():
        raise click.UsageError("Missing option '--reason'. Every override says why.")
    return reason


def _accept(folder: Path, key: str, reason: str, author: str | None) -> None:
    accepted = accept_group(folder, key, reason=reason, author=author).after
    for grade in accepted:
        say(one_line(f"{grade.student}: stays at {score_text(grade.score)} ({grade.status})"))
    say(f"Accepted {plural(len(accepted), 'score')}.")


def _change(score: str) -> Change | None:
    if score.lower() == REMOVE:
        return None
    try:
        return parse_score(score)
    except ValueError as error:
        raise InputError(str(error)) from None


def _refresh(folder: Path) -> None:
    results, withdrawn = refresh_reports(folder)
    for student, note in override_list(results):
        say(one_line(f"{student}: {note}"))
    for grade in results.grades:
        for doubt in (doubt for doubt in grade.review if doubt.code == "override-conflict"):
            warn(one_line(f"To review: {grade.student}: {doubt.message}"))
    for typed, entry in withdrawn:
        warn(one_line(f"Note: {typed.place} no longer counts. {entry.author}, {entry.date[:10]}: {entry.reason}"))
    say(f"The reports in {folder} are up to date.")


def _report(recorded: Recorded, change: Change | None) -> None:
    (before,), (after,) = recorded.before, recorded.after
    old, new = score_text(before.score), score_text(after.score)
    moved = f"stays at {new}" if old == new else f"{old} -> {new}"
    say(one_line(f"{after.student}: {moved} (automatic score {score_text(after.automatic_score)}, {after.status})"))
    if after.is_a_sum and score_lines(after):
        say(one_line(f"That is {standing(after)}."))
    say_members(after)
    if after.origin.share_of:
        say(one_line(f'This is for one member. For the whole group, name "{after.origin.share_of}{WHOLE_GROUP}".'))
    for gone in recorded.withdrawn:
        say(one_line(f'Withdrawn: {gone.change} by {gone.author}, "{gone.reason}"'))
    added = change.points if change and change.action == "add" and not recorded.withdrawn else 0
    if added and after.score == after.max_score < (before.score or 0) + added:
        warn("Note: the score stops at the full score. To go past it, add --extra-credit.")

"""`grader extend`: a later deadline for one student."""

import re
from pathlib import Path

import click

from grader.base.text import one_line
from grader.classroom.results.marks.requests import SetExtension
from grader.classroom.results.transactions import record_marking
from grader.cli.standing import REMOVE, say_standing
from grader.engine.commands.console import say
from grader.engine.feedback.rubric_and_lateness import deadline_notes

_DAYS = re.compile(r"\+?([0-9]{1,6}) ?(?:d|days?)")


@click.command(short_help="Give one student a later deadline.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@click.argument("student")
@click.argument("until")
@click.option("--reason", metavar="TEXT", help="Why. The student reads this. Required, except to remove.")
@click.option("--author", metavar="NAME", help="Who decided.  [default: git's user.name, or else the login]")
def extend(folder: Path, student: str, until: str, reason: str | None, author: str | None) -> None:
    """Give a student a deadline of their own, and update every report.

    UNTIL is a date and time in the assignment's zone, a number of days after the class's deadline (2d), or "remove".
    Extensions are kept in DIR/marks.jsonl, and survive every regrade and a new hand-in.

    \b
    Examples:
      grader extend reports/swamp s07 "2026-11-23 12:00" --reason "Agreed by e-mail"
      grader extend reports/swamp s07 2d --reason "Two late days used"
    """
    request = SetExtension(student, _deadline(until), reason or "")
    (grade,) = record_marking(folder, request, author=author).after
    say_standing(grade)
    for note in deadline_notes(grade):
        say(one_line(note))


def _deadline(typed: str) -> str | int | None:
    if typed.lower() == REMOVE:
        return None
    days = _DAYS.fullmatch(typed.strip().lower())
    return int(days[1]) if days else typed

"""`grader replay`: running one case again."""

import sys
from pathlib import Path

import click

from grader.authoring.assignment.loading import load
from grader.authoring.assignment.locate import locate
from grader.authoring.suites import build_suites
from grader.base.errors import InputError, suggest
from grader.base.values.submission import Submission
from grader.classroom.download.hand_ins import read_class
from grader.cli import options
from grader.engine.commands.checking import show_replay
from grader.engine.commands.console import warn
from grader.engine.hand_in.submission import read_submission
from grader.engine.judging.one_case import find_case
from grader.engine.sandbox.permission import isolation


@click.command(short_help="Run one case again, and show the dialogue.")
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.argument("case_id", metavar="CASE")
@click.option("--student", metavar="NAME", help="PATH is a whole class; take this student's submission from it.")
@options.seed
@options.no_sandbox
def replay(name: str, path: Path, case_id: str, student: str | None, seed: int, no_sandbox: bool) -> None:
    """Run one case in a fresh process, and show the dialogue and the verdict.

    CASE is an id from the feedback. Exits 0 when the case passes.

    \b
    Example:
      grader replay knight Knight.java pairs/17
    """
    assignment = load(locate(name))
    suite, group, case = find_case(build_suites(assignment, seed), case_id)
    submission = _from_class(path, assignment.programs, student) if student else read_submission(path)
    sandbox = isolation(assignment, path, warn=warn, waived=no_sandbox, own_code=not student)
    sys.exit(not show_replay(submission, suite, group, case, sandbox))


def _from_class(path: Path, programs: tuple[str, ...], student: str) -> Submission:
    everyone = {submission.student: submission for submission in read_class(path, programs).submissions}
    if student not in everyone:
        raise InputError(f'{path} holds no student "{student}". {suggest(student, everyone)}')
    return everyone[student]

import sys
from pathlib import Path

import click

from grader.assignment.loading import load
from grader.assignment.locate import locate
from grader.cli import options
from grader.cli.console import say
from grader.intake.hand_ins import read_class, read_submission
from grader.judging import replay as replaying
from grader.judging.job import Job
from grader.judging.preparing import NoProgram
from grader.languages.protocol import BuildFailure
from grader.model.errors import GraderFault, InputError, suggest
from grader.model.submission import Submission
from grader.reporting.feedback import show_case
from grader.suites import build_suite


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
    suite = build_suite(assignment, seed)
    group, case = replaying.find_case(suite, case_id)
    submission = _from_class(path, suite.target.program, student) if student else read_submission(path)
    if submission.error:
        raise GraderFault(submission.error)
    isolation = options.isolation(assignment, path, waived=no_sandbox, own_code=not student)
    try:
        if submission.refusal:
            raise NoProgram(submission.refusal)
        file, transcript, verdict = replaying.replay(Job.of(submission, suite), group, case, isolation)
    except (NoProgram, BuildFailure) as obstacle:
        say(obstacle.finding.message)
        sys.exit(1)
    findings = list({finding.message: finding for failed in verdict.values() for finding in failed}.values())
    say(f"{file}, case {case.id}: {case.label}")
    say("\n".join(show_case(findings, case.input, transcript, whole=not transcript.limit)))
    say("\n" + "\n".join(f"{check}: {'FAILED' if check in verdict else 'passed'}" for check in group.checks))
    sys.exit(bool(verdict))


def _from_class(path: Path, program: str, student: str) -> Submission:
    everyone = {submission.student: submission for submission in read_class(path, program).submissions}
    if student not in everyone:
        raise InputError(f'{path} holds no student "{student}". {suggest(student, everyone)}')
    return everyone[student]

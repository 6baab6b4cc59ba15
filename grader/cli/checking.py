"""What `check`, `replay` and the commands inside a bundle have in common.

A bundle cannot import the assignment's loader.
"""

import json
from dataclasses import asdict, replace

import click

from grader.bundling.hiding import caveat
from grader.bundling.packed import Withheld
from grader.cli.console import say
from grader.domain.case import Case
from grader.domain.errors import GraderFault
from grader.domain.results import Results
from grader.domain.submission import Submission
from grader.domain.suite import Group, Suite
from grader.judging.entry_choice import NoProgram
from grader.judging.job import Job
from grader.judging.one_case import replay_case
from grader.kinds.registry import kind_of
from grader.languages.protocol import BuildFailure
from grader.reporting.feedback import self_check, show_case
from grader.reporting.secrecy import as_told
from grader.results.records import results_json
from grader.sandbox.isolation import Isolation

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result in the form of results.json.")


def report(results: Results, withheld: Withheld | None = None, *, as_json: bool) -> bool:
    """Prints the one grade, and returns whether it has all the points that a program can earn."""
    (grade,) = results.grades
    if as_json:
        text = "".join(results_json(replace(results, grades=(as_told(grade),))))
        if withheld:
            text = json.dumps({**json.loads(text), "withheld": asdict(withheld)})
    else:
        text = self_check(results, grade)
        if withheld:
            text += f"\n{caveat(withheld)}"
    say(text)
    return grade.score == grade.automatic_max


def show_replay(submission: Submission, suite: Suite, group: Group, case: Case, isolation: Isolation) -> bool:
    """Runs one case, prints its dialogue and verdict, and returns whether it passes."""
    if submission.error:
        raise GraderFault(submission.error)
    try:
        if submission.refusal:
            raise NoProgram(submission.refusal)
        run = replay_case(Job.of(submission, suite), group, case, isolation)
    except (NoProgram, BuildFailure) as obstacle:
        say(obstacle.finding.message)
        return False
    findings = list({finding.message: finding for failed in run.verdict.values() for finding in failed}.values())
    kind = kind_of(case.input)
    input, transcript = kind.cut(case.input, run.transcript, findings)
    say(f"{run.file}, case {case.id}: {kind.label(case.label, case.input, input, run.dialect)}")
    say("\n".join(show_case(findings, input, transcript, run.dialect, whole=not transcript.limit)))
    say("\n" + "\n".join(f"{check}: {'FAILED' if check in run.verdict else 'passed'}" for check in group.checks))
    return not run.verdict

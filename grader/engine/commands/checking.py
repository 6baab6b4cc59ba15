"""Printing a grade or a replayed case, for `check`, `replay` and the commands inside a bundle.

It lies in the engine because a bundle has neither the `grader` command nor the assignment's loader.
"""

import json
from dataclasses import asdict, replace

import click

from grader.base.errors import GraderFault
from grader.base.values.case import Case
from grader.base.values.cells import speaking_of_cells
from grader.base.values.results import Results
from grader.base.values.submission import Submission
from grader.base.values.suite import Group, Suite
from grader.engine.bundle.packed import Withheld
from grader.engine.bundle.withheld import caveat
from grader.engine.commands.console import say
from grader.engine.feedback.records import results_json
from grader.engine.feedback.secrecy import as_told
from grader.engine.feedback.text import self_check, show_case
from grader.engine.judging.entry_choice import NoProgram
from grader.engine.judging.job import Job
from grader.engine.judging.one_case import replay_case
from grader.engine.kinds.registry import kind_of
from grader.engine.languages.protocol import BuildFailure
from grader.engine.sandbox.isolation import Isolation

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
    shown = show_case(findings, input, transcript, run.dialect, whole=not transcript.limit)
    say(speaking_of_cells("\n".join(shown), submission.sources))
    say("\n" + "\n".join(f"{check}: {'FAILED' if check in run.verdict else 'passed'}" for check in group.checks))
    return not run.verdict

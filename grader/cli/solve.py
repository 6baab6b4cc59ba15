import json
import sys
from dataclasses import replace

import click

from grader.assignment.compiling import compile_suite
from grader.assignment.loading import load
from grader.assignment.locate import locate
from grader.assignment.typed import input_from_words
from grader.checks.checker import Checker
from grader.cli import options
from grader.cli.console import say, warn
from grader.course.suites import model_job
from grader.domain.case import Case, Input
from grader.domain.errors import InputError
from grader.domain.results import DEFAULT_SEED
from grader.domain.text import plain
from grader.domain.transcript import Transcript
from grader.judging.job import Job
from grader.judging.preparing import NoProgram
from grader.judging.replay import run_once
from grader.languages.protocol import BuildFailure
from grader.sandbox.isolation import Isolation


@click.command(short_help="Run the model program on your own input.", context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("words", metavar="INPUT...", nargs=-1, type=click.UNPROCESSED)
def solve(name: str, words: tuple[str, ...]) -> None:
    """Run the assignment's model program on an input of your own.

    INPUT is what the assignment's cases give: the answers to type, the arguments, or the values for the call.

    \b
    Examples:
      grader solve knight 2 1 2 2
      grader solve swamp cases/swamp/input3.txt
      grader solve tour WA7BE7 C6
    """
    assignment = load(locate(name))
    if not (model := assignment.model):
        raise InputError(f'{assignment.path} has no model program. Name one under "model".')
    suite = compile_suite(assignment, DEFAULT_SEED)
    given = input_from_words(assignment, suite, words)
    job = model_job(model, suite)
    try:
        transcript = _run(job, given, options.isolation(assignment, own_code=True))
    except (NoProgram, BuildFailure) as obstacle:
        raise InputError(f"{model}: {obstacle.finding.message}") from None
    shown = (event.text + "\n" * (event.stream == "typed") for event in transcript.events if event.stream != "err")
    if text := plain("".join(shown)) + "\n".join(json.dumps(value) for value in transcript.returned):
        say(text)
    if transcript.errors:
        warn(transcript.errors.rstrip())
    verdict = Checker(suite).judge(["no_crash", "ends"], Case("input", "", given, None, example=True), transcript)
    for findings in list(verdict.values())[:1]:
        warn(findings[0].message)
    sys.exit(bool(verdict or transcript.status))


def _run(job: Job, given: Input, isolation: Isolation) -> Transcript:
    """The input ends for a model that wants more, if it can finish there."""
    _, transcript = run_once(job, given, isolation)
    if transcript.ending == "wants-input":
        _, ended = run_once(job, replace(given, ends=True), isolation)
        if ended.ending == "exited":
            return ended
    return transcript

"""`grader solve`: running an assignment's model program on an input of the instructor's own."""

from collections.abc import Sequence
from dataclasses import replace

from grader.authoring.assignment.command_words import input_from_words
from grader.authoring.assignment.loading import Assignment
from grader.authoring.assignment.parts import Part
from grader.authoring.model.answers import suite_without_answers
from grader.authoring.model.sources import model_job
from grader.base.errors import InputError, suggest
from grader.base.values.case import Case, Input
from grader.base.values.finding import Finding
from grader.base.values.seed import DEFAULT_SEED
from grader.base.values.transcript import Transcript
from grader.engine.checks.checker import Checker
from grader.engine.judging.entry_choice import NoProgram
from grader.engine.judging.job import Job
from grader.engine.judging.one_case import run_once
from grader.engine.kinds.kind_keys import key_readers_for
from grader.engine.kinds.registry import kind_of
from grader.engine.languages.protocol import BuildFailure
from grader.engine.languages.source_paths import squash, stem
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.permission import Warn, isolation


def solve_words(assignment: Assignment, words: Sequence[str], warn: Warn) -> tuple[Transcript, Finding | None]:
    """Runs the model on the input that the words stand for. Returns the run, and any fault in how it ended."""
    part, words = _part_meant(assignment, words)
    model = part.model
    if not model:
        raise InputError(f'{assignment.path} has no model program for {part.target.program}. Name one under "model".')
    suite = suite_without_answers(part, DEFAULT_SEED)
    given = input_from_words(part, suite, words)
    given = kind_of(given).watched(given)
    try:
        transcript = _run(model_job(model, suite), given, isolation(assignment, warn=warn, own_code=True))
    except (NoProgram, BuildFailure) as obstacle:
        raise InputError(f"{model}: {obstacle.finding.message}") from None
    verdict = Checker(suite).judge(["no_crash", "ends"], Case("input", "", given, None, example=True), transcript)
    return transcript, next((findings[0] for findings in verdict.values()), None)


def _part_meant(assignment: Assignment, words: Sequence[str]) -> tuple[Part, Sequence[str]]:
    """The part to run, and the words of its input. Among several, the first word names a program or a group."""
    # Where one program has several parts, that of unit tests is the least likely to be meant.
    parts = sorted(
        assignment.parts_with_cases or assignment.parts, key=lambda part: bool(key_readers_for(part.groups[0].section))
    )
    named = {squash(part.target.program): part for part in reversed(parts)}
    named = {squash(plan.name): part for part in parts for plan in part.groups} | named
    if len(parts) > 1 and words and squash(stem(words[0])) in named:
        return named[squash(stem(words[0]))], words[1:]
    if len(assignment.programs) == 1:
        return parts[0], words
    advice = suggest(words[0] if words else "", assignment.programs)
    raise InputError(f"{assignment.name} has several programs, so name one before its input. {advice}")


def _run(job: Job, given: Input, sandbox: Isolation) -> Transcript:
    """Runs the model. If it wants more input, and can finish when its input ends, that run counts instead."""
    _, transcript = run_once(job, given, sandbox)
    if transcript.ending == "wants-input":
        _, ended = run_once(job, replace(given, ends=True), sandbox)
        if ended.ending == "exited":
            return ended
    return transcript

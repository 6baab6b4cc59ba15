"""What the model program does that the assignment does not judge. The instructor is told, and given the key."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.assignment.document import quote
from grader.assignment.files import shown
from grader.assignment.loading import Assignment
from grader.course.isolating import Warn, isolation
from grader.course.suites import model_job
from grader.domain.case import Case, Input
from grader.domain.errors import GraderFault
from grader.domain.results import ClassWarning
from grader.domain.submission import Source
from grader.domain.suite import Group, Suite
from grader.domain.transcript import Transcript
from grader.domain.written import stands_for
from grader.judging.choosing import NoProgram
from grader.judging.job import Job
from grader.judging.model_runs import Unreliable, run_each_once
from grader.kinds.calls import changed_arguments
from grader.kinds.registry import kind_of
from grader.languages.protocol import BuildFailure
from grader.languages.registry import traits
from grader.languages.traits import Traits

_SAMPLED_IN_A_GROUP = 12
# At the start of a line: a prompt that runs into its own repeat, as in "Item: Item: ", or words that plainly ask.
_PROMPT = re.compile(r"(?mi)^(?:([a-z][^\n:?>]{0,60}[:?>] ?)(?=\1)|(?:please|enter)\b[^\n:?>]{0,60}[:?>])")

Runs = Mapping[str, Transcript]
"""By the id of the case."""


def warn_of_unseen(assignment: Assignment, suite: Suite, warn: Warn) -> None:
    for warning in unseen_effects(assignment, suite):
        warn(f"Warning: {warning.message}")


def unseen_effects(assignment: Assignment, suite: Suite) -> tuple[ClassWarning, ...]:
    if not assignment.model or suite.target.tests:
        return ()
    warnings = list(_prompts_taken_for_results(assignment, suite))
    # A model that cannot be run tells nothing, and `grader verify` reports it.
    with suppress(NoProgram, BuildFailure, Unreliable, GraderFault):
        job = model_job(assignment.model, suite)
        warnings += _unjudged_files(assignment, job)
        warnings += _unjudged_arguments(assignment, job)
        warnings += _unjudged_chance(assignment, job)
    return tuple(warnings)


def _prompts_taken_for_results(assignment: Assignment, suite: Suite) -> Iterator[ClassWarning]:
    """With the whole input at once nothing shows where the model reads, so its prompts are due from every student."""
    lenient = [group for group in suite.groups if not (group.comparison.exact or group.comparison.prompts_required)]
    for case in _sample(lenient):
        if case.input.stdin is None or not case.wanted:
            continue
        prompt = _PROMPT.search("".join(turn.results for turn in case.wanted.turns))
        if prompt:
            problem = f'prints the prompt {quote(prompt[0].strip())}, which with "stdin" every student must print too'
            advice = 'Take it out of the model, or give the lines as "answers", where prompts are free.'
            yield _warning("model-prompts", assignment, case, f"{problem}. {advice}")
            return


def _unjudged_files(assignment: Assignment, job: Job) -> Iterator[ClassWarning]:
    """A file that any group judges is not unseen, though another group may look only at what is printed."""
    if not _has_sign(job.sources, lambda language: language.may_write):
        return
    groups = [group for group in job.suite.groups if group.checks]
    judged = {name for group in groups for case in group.cases for name in case.input.writes or ()}
    cases = _sample(groups)
    runs = _run(assignment, job, {case.id: replace(case.input, writes=("*",)) for case in cases})
    for case in cases:
        names = [name for name in runs[case.id].files or () if not any(stands_for(one, name) for one in judged)]
        if names:
            problem = f"writes the file {quote(names[0])}, and no case judges that"
            advice = 'Name it under "writes", in the example or its group; "*" there stands for any text.'
            yield _warning("unjudged-file", assignment, case, f"{problem}. {advice}")
            return


def _unjudged_arguments(assignment: Assignment, job: Job) -> Iterator[ClassWarning]:
    """One warning for each method, with the smallest case that shows the change."""
    unjudged = changed_arguments.unjudged(job.suite.groups)
    samples = {method: cases[:: max(1, len(cases) // _SAMPLED_IN_A_GROUP)] for method, cases in unjudged.items()}
    inputs = {case.id: kind_of(case.input).watched(case.input) for cases in samples.values() for case in cases}
    runs = _run(assignment, job, inputs)
    for method, cases in samples.items():
        for case in cases:
            positions = changed_arguments.changed_by(method, case.input, runs[case.id])
            if positions:
                problem = f"changes argument {positions[0] + 1} of {method}, and no check judges that"
                advice = 'If students must do the same, add "arguments" to the checks: "checks: [correct, arguments]".'
                yield _warning("unjudged-argument", assignment, case, f"{problem}. {advice}")
                break


def _unjudged_chance(assignment: Assignment, job: Job) -> Iterator[ClassWarning]:
    """Chance is unseen if it shows in a run, and no check of the assignment's own looks at such a run."""
    if not _has_sign(job.sources, lambda language: language.may_use_chance):
        return
    groups = [group for group in job.suite.groups if group.checks]
    cases = _sample([group for group in groups if assignment.built_in(group.checks) == set(group.checks)])
    inputs = {case.id: case.input for case in cases}
    runs = _run(assignment, job, inputs)
    others = _run(assignment, replace(job, suite=replace(job.suite, seed=job.suite.seed + 1)), inputs)
    for case in cases:
        if _outcome(runs[case.id]) != _outcome(others[case.id]):
            problem = "uses chance, and no check judges what chance decides"
            advice = 'Judge that by a check in checker.py, and name a "player" there if the answers depend on it.'
            yield _warning("unjudged-chance", assignment, case, f"{problem}. {advice}")
            return


def _has_sign(sources: Sequence[Source], pattern: Callable[[Traits], str]) -> bool:
    """Most models have none, and are spared the runs."""
    return any(re.search(pattern(traits(source.language)), source.text) for source in sources)


def _sample(groups: Sequence[Group]) -> list[Case]:
    return [case for group in groups for case in group.cases[:: max(1, len(group.cases) // _SAMPLED_IN_A_GROUP)]]


def _run(assignment: Assignment, job: Job, inputs: Mapping[str, Input]) -> Runs:
    if not inputs:
        return {}
    return run_each_once(job, inputs, isolation(assignment, warn=lambda note: None, own_code=True))


def _outcome(run: Transcript) -> object:
    return run.output, repr(run.returned), run.files, run.ending, run.status


def _warning(code: str, assignment: Assignment, case: Case, what: str) -> ClassWarning:
    assert assignment.model is not None
    where = f"{shown(assignment.path)}: on {case.id}, {quote(case.label)}"
    return ClassWarning(code, f"{where}, {shown(assignment.model)} {what}", case.id)

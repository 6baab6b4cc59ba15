"""What the model program does that the assignment does not judge. The instructor is told, and given the key.

Each search looks at a sample of the cases, smallest first, and yields what it finds. Only its first find is told.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from grader.assignment.document import quote
from grader.assignment.files import shown
from grader.assignment.loading import Assignment
from grader.course.isolating import Warn, own_isolation
from grader.course.suites import model_job
from grader.domain.case import Case, Input
from grader.domain.errors import GraderFault
from grader.domain.results import ClassWarning
from grader.domain.suite import Group, Suite
from grader.domain.transcript import Transcript
from grader.domain.written import stands_for
from grader.judging.entry_choice import NoProgram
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
_WAY_TO_FAIL = re.compile(r"(?i)assert|\b(?:raises?|throw|doctest)\b|\b(?:fail|verify|expect)\w*\(|\(\s*expected\s*=")


@dataclass(frozen=True)
class _Effect:
    """`problem` ends a sentence that begins with the model's name."""

    code: str
    case: Case
    problem: str
    advice: str


def warn_of_unseen(assignment: Assignment, suite: Suite, warn: Warn) -> None:
    for warning in unseen_effects(assignment, suite):
        warn(f"Warning: {warning.message}")


def unseen_effects(assignment: Assignment, suite: Suite) -> tuple[ClassWarning, ...]:
    if suite.target.tests:
        return tuple(_tests_that_assert_nothing(assignment, suite))
    if not assignment.model:
        return ()
    effects = _first(_prompts_taken_for_results(suite))
    # A model that cannot be run tells nothing, and `grader verify` reports it.
    with suppress(NoProgram, BuildFailure, Unreliable, GraderFault):
        job = model_job(assignment.model, suite)
        effects += _first(_unjudged_files(assignment, job))
        effects += _unjudged_arguments(assignment, job)
        effects += _first(_unjudged_chance(assignment, job))
    warnings = []
    for effect in effects:
        where = f"{shown(assignment.path)}: on {effect.case.id}, {quote(effect.case.label)}"
        message = f"{where}, {shown(assignment.model)} {effect.problem}. {effect.advice}"
        warnings.append(ClassWarning(effect.code, message, effect.case.id))
    return tuple(warnings)


def _tests_that_assert_nothing(assignment: Assignment, suite: Suite) -> Iterator[ClassWarning]:
    """Some courses' tests only print their verdict. Under a framework they pass whatever the program returns."""
    for language in suite.target.languages:
        tests = suite.target.tests_in(language)
        # A course's own library may do the asserting, as in `compare_files(expected, written)`.
        has_a_library = any(library.language == language for library in suite.target.libraries)
        if tests and not has_a_library and not any(_WAY_TO_FAIL.search(test.text) for test in tests):
            names = ", ".join(test.path for test in tests)
            problem = f"nothing is asserted in {names}, so a wrong answer that throws nothing may pass"
            advice = 'If the tests print their verdict, name their file under "provided" and "program", not "tests".'
            yield ClassWarning("tests-assert-nothing", f"{shown(assignment.path)}: {problem}. {advice}")


def _prompts_taken_for_results(suite: Suite) -> Iterator[_Effect]:
    """With the whole input at once nothing shows where the model reads, so its prompts are due from every student."""
    lenient = [group for group in suite.groups if not (group.comparison.exact or group.comparison.prompts_required)]
    for case in _sample_of_each(lenient):
        if case.input.stdin is None or not case.wanted:
            continue
        prompt = _PROMPT.search("".join(turn.results for turn in case.wanted.turns))
        if prompt:
            problem = f'prints the prompt {quote(prompt[0].strip())}, which with "stdin" every student must print too'
            advice = 'Take it out of the model, or give the lines as "answers", where prompts are free.'
            yield _Effect("model-prompts", case, problem, advice)


def _unjudged_files(assignment: Assignment, job: Job) -> Iterator[_Effect]:
    """A file that any group judges is not unseen, though another group may look only at what is printed."""
    if not _has_sign(job, lambda language: language.may_write):
        return
    groups = [group for group in job.suite.groups if group.checks]
    judged = {name for group in groups for case in group.cases for name in case.input.writes or ()}
    cases = _sample_of_each(groups)
    runs = _run(assignment, job, {case.id: replace(case.input, writes=("*",)) for case in cases})
    advice = 'Name it under "writes", in the example or its group; "*" there stands for any text.'
    for case in cases:
        for name in runs[case.id].files or ():
            if not any(stands_for(pattern, name) for pattern in judged):
                yield _Effect("unjudged-file", case, f"writes the file {quote(name)}, and no case judges that", advice)


def _unjudged_arguments(assignment: Assignment, job: Job) -> Iterator[_Effect]:
    """One for each method."""
    samples = {method: _sample(cases) for method, cases in changed_arguments.unjudged(job.suite.groups).items()}
    inputs = {case.id: kind_of(case.input).watched(case.input) for cases in samples.values() for case in cases}
    runs = _run(assignment, job, inputs)
    for method, cases in samples.items():
        yield from _first(_changes_made_by(method, cases, runs))


def _changes_made_by(method: str, cases: Sequence[Case], runs: Mapping[str, Transcript]) -> Iterator[_Effect]:
    advice = 'If students must do the same, add "arguments" to the checks: "checks: [correct, arguments]".'
    for case in cases:
        for position in changed_arguments.changed_by(method, case.input, runs[case.id]):
            problem = f"changes argument {position + 1} of {method}, and no check judges that"
            yield _Effect("unjudged-argument", case, problem, advice)


def _unjudged_chance(assignment: Assignment, job: Job) -> Iterator[_Effect]:
    """Chance is unseen if it shows in a run, and no check of the assignment's own looks at such a run."""
    if not _has_sign(job, lambda language: language.may_use_chance):
        return
    groups = [group for group in job.suite.groups if group.checks]
    cases = _sample_of_each(group for group in groups if assignment.built_in(group.checks) == set(group.checks))
    inputs = {case.id: case.input for case in cases}
    runs = _run(assignment, job, inputs)
    reseeded = _run(assignment, replace(job, suite=replace(job.suite, seed=job.suite.seed + 1)), inputs)
    advice = 'Judge that by a check in checker.py, and name a "player" there if the answers depend on it.'
    for case in cases:
        if _outcome(runs[case.id]) != _outcome(reseeded[case.id]):
            yield _Effect("unjudged-chance", case, "uses chance, and no check judges what chance decides", advice)


def _first(effects: Iterator[_Effect]) -> list[_Effect]:
    return list(islice(effects, 1))


def _has_sign(job: Job, pattern: Callable[[Traits], str]) -> bool:
    """In the model's files or in those that it may be given. Most have none, and are spared the runs."""
    supplies, (name,) = job.suite.supplies, job.suite.target.languages
    files = (*job.sources, *supplies.provided.sources, *supplies.starter.sources)
    return any(re.search(pattern(traits(name)), file.text) for file in files if file.language == name)


def _sample(cases: Sequence[Case]) -> Sequence[Case]:
    return cases[:: max(1, len(cases) // _SAMPLED_IN_A_GROUP)]


def _sample_of_each(groups: Iterable[Group]) -> list[Case]:
    return [case for group in groups for case in _sample(group.cases)]


def _run(assignment: Assignment, job: Job, inputs: Mapping[str, Input]) -> Mapping[str, Transcript]:
    """Both the inputs and the runs go by the id of their case."""
    if not inputs:
        return {}
    return run_each_once(job, inputs, own_isolation(assignment))


def _outcome(run: Transcript) -> object:
    return run.output, repr(run.returned), run.files, run.ending, run.status

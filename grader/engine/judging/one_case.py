"""Running a single case in a fresh process, as `replay` and `solve` do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.base.errors import InputError, suggest
from grader.base.values.case import Case, Input
from grader.base.values.dialect import Dialect
from grader.base.values.suite import Group, Suite
from grader.base.values.transcript import Transcript
from grader.engine.checks.checker import Verdict
from grader.engine.judging.compartments import compartment_of
from grader.engine.judging.entry_choice import Choice, choose_entry
from grader.engine.judging.input_end import feeding_for
from grader.engine.judging.job import Job
from grader.engine.judging.under_test import put_under_test
from grader.engine.sandbox.isolation import Isolation


@dataclass(frozen=True)
class Replayed:
    """One replayed case: the file that was run, what it did, the verdict, and the words in which to show them."""

    file: str
    transcript: Transcript
    verdict: Verdict
    dialect: Dialect


def find_case(suites: Sequence[Suite], case_id: str) -> tuple[Suite, Group, Case]:
    """The case with an id such as "small/3", with its suite and group. Raises InputError if there is none."""
    name = case_id.rpartition("/")[0] or case_id
    groups = {group.name: group for suite in suites for group in suite.groups}
    if name not in groups:
        raise InputError(f'There is no group of cases called "{name}". {suggest(name, groups)}')
    if not groups[name].cases:
        raise InputError(f'The group "{name}" has no cases to run one by one. A check of the whole hand-in shows it.')
    for case in groups[name].cases:
        if case.id == case_id:
            return next(suite for suite in suites if groups[name] in suite.groups), groups[name], case
    raise InputError(
        f'There is no case "{case_id}". That group runs from {name}/1 to {name}/{len(groups[name].cases)}.'
    )


def run_once(job: Job, input: Input, isolation: Isolation) -> tuple[Choice, Transcript]:
    """Chooses and builds the job's program, and runs it on one input. Raises NoProgram or BuildFailure."""
    with put_under_test(job, choose_entry(job, isolation), isolation) as tested:
        return tested.choice, tested.runner.run(input).transcript


def replay_case(job: Job, group: Group, case: Case, isolation: Isolation) -> Replayed:
    """Runs and judges one case as grading would. Raises NoProgram or BuildFailure."""
    choice = choose_entry(job, isolation)
    written_in = choice.entry.source.language
    if not case.input.suits(written_in):
        own = next(other for other in group.cases if other.input.suits(written_in))
        raise InputError(f"{case.id} is a test for another language. Those for {written_in.title()} start at {own.id}.")
    compartment = compartment_of(group, job.suite.in_language(written_in))
    with put_under_test(job, choice, isolation, compartment) as tested:
        transcript = tested.runner.run(case.input).transcript
        feeding = feeding_for(tested.runner, compartment, tested.checker, has_waited=transcript.ending == "wants-input")
        if feeding != "typed":
            transcript = replace(tested.runner, feeding=feeding).run(case.input).transcript
    verdict = tested.checker.judge(group.checks, case, transcript)
    explained = tested.explain(verdict, case.input, transcript)
    return Replayed(tested.choice.entry.source.path, transcript, explained, tested.dialect)

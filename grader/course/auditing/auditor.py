"""An audit, in its three steps: grade the idle programs, run the mutants, and seek a witness against each survivor."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.assignment.document import read_document
from grader.assignment.examples import as_example
from grader.assignment.files import shown
from grader.assignment.loading import Assignment
from grader.course.auditing.idle_programs import grade_idle_programs
from grader.course.auditing.mutants import Mutants
from grader.course.fresh_cases import fresh_cases
from grader.course.given import model_job
from grader.course.isolating import Warn, isolation
from grader.course.pipeline import Progress
from grader.course.scored_part import scored_part
from grader.course.suites import suite_with_answers
from grader.domain.audit import Audit, Survivor, Witness
from grader.domain.edit import Edit
from grader.domain.errors import InputError
from grader.domain.mutation import RunProfile
from grader.domain.suite import Suite
from grader.domain.text import plural
from grader.judging.entry_choice import Choice, NoProgram, choose_entry
from grader.judging.job import Job
from grader.judging.mutation.baseline import Baseline, take_baseline
from grader.judging.mutation.program_edits import edits_of
from grader.languages.protocol import BuildFailure
from grader.languages.vocabulary import SUFFIXES
from grader.sandbox.isolation import Isolation
from grader.workers.machine import machine_size
from grader.workers.pool import Pool

# There are fewer fresh cases for a model that needs a process for each, or that takes long over one.
_FRESH_CASES, _FEWEST_FRESH_CASES, _SECONDS_FOR_FRESH_CASES = 1_600, 100, 30
# The rest of the budget is kept for the witnesses, without which a survivor says little.
_SHARE_FOR_MUTANTS = 0.7


@dataclass(frozen=True, kw_only=True)
class AuditOptions:
    """The options of `grader audit`. `model` is mutated in the place of the assignment's first model program."""

    seed: int
    budget: float
    model: Path | None = None
    jobs: int | None = None
    no_sandbox: bool = False


def audit(assignment: Assignment, options: AuditOptions, warn: Warn, progress: Progress) -> Audit:
    began = time.monotonic()
    sandbox = isolation(assignment, warn=warn, waived=options.no_sandbox)
    workers = Pool(sandbox, options.jobs or machine_size())
    suite = scored_part(suite_with_answers(assignment, options.seed), assignment.scheme)
    path = options.model or assignment.model
    if not path:
        idle = grade_idle_programs(assignment, suite, (), {}, workers)
        return Audit(max_score=assignment.scheme.max_score, idle=idle)
    model = _AuditedModel.at(path, suite, sandbox)
    own_cases = suite.in_language(model.choice.entry.source.language)
    baseline = model.baseline(own_cases)
    _require_right(assignment, path, own_cases, baseline)
    idle = grade_idle_programs(assignment, suite, model.job.sources, baseline.runs, workers)

    edits = edits_of(model.job, model.choice, rare=False)
    # Shuffled, so that the mutants that a short budget allows are a fair sample.
    random.Random(options.seed).shuffle(edits)
    mutants = Mutants(model.job, workers, progress)
    results = mutants.results("Trying mutants", edits, baseline, began + _SHARE_FOR_MUTANTS * options.budget)
    alive = _in_text_order([edit for edit, result in results.items() if not result.failed])

    fresh = None
    if alive:
        fresh = _fresh_baseline(assignment, suite, model, _affordable(baseline.profile), warn)
    survivors = _with_witnesses(mutants, alive, fresh, began + options.budget)
    return Audit(
        max_score=assignment.scheme.max_score,
        idle=idle,
        model=path.name,
        tried=sum(result.builds for result in results.values()),
        untried=_in_text_order([edit for edit in edits if edit not in results]),
        survivors=survivors,
        fresh_cases=len(fresh.runs) if fresh else 0,
        only_group="generate" in read_document(assignment.path).data["cases"],
    )


@dataclass(frozen=True)
class _AuditedModel:
    job: Job
    choice: Choice
    sandbox: Isolation

    @staticmethod
    def at(path: Path, suite: Suite, sandbox: Isolation) -> "_AuditedModel":
        if path.suffix not in SUFFIXES:
            raise InputError(f"{shown(path)} is not a program. Name a file that ends in {' or '.join(SUFFIXES)}.")
        job = model_job(path, suite)
        try:
            return _AuditedModel(job, choose_entry(job, sandbox), sandbox)
        except NoProgram as obstacle:
            raise InputError(f"{shown(path)}: {obstacle.finding.message}") from None

    def baseline(self, suite: Suite) -> Baseline:
        job = replace(self.job, suite=replace(self.job.suite, groups=suite.groups))
        try:
            return take_baseline(job, self.choice, self.sandbox)
        except BuildFailure as obstacle:
            raise InputError(f"The model program does not build.\n{obstacle.finding.message}") from None


def _require_right(assignment: Assignment, path: Path, suite: Suite, baseline: Baseline) -> None:
    """A tier with a `share` lets the model fail a few cases."""
    passed = {group.name: len(group.cases) for group in baseline.suite.groups}
    sizes = {group.name: len(group.cases) for group in suite.groups}
    for tier in assignment.scheme.tiers:
        if any(passed[need.group] < tier.share * sizes[need.group] for need in tier.require):
            failures = f"{plural(len(baseline.failed), 'scored case')}, such as {baseline.failed[0]}"
            advice = f'Mend the program or the cases first: "grader check {assignment.name} {shown(path)}" says more.'
            raise InputError(f"{shown(path)} fails {failures}, so its mutants would prove nothing. {advice}")


def _affordable(profile: RunProfile) -> int:
    if profile.cold:
        return _FEWEST_FRESH_CASES
    if profile.slowest * _FRESH_CASES <= _SECONDS_FOR_FRESH_CASES:
        return _FRESH_CASES
    return max(_FEWEST_FRESH_CASES, int(_SECONDS_FOR_FRESH_CASES / profile.slowest))


def _fresh_baseline(
    assignment: Assignment, suite: Suite, model: _AuditedModel, count: int, warn: Warn
) -> Baseline | None:
    fresh = fresh_cases(assignment, suite, count, model.job.sources, warn)
    if not fresh.groups:
        return None
    baseline = model.baseline(fresh)
    if baseline.failed:
        failures = f"{plural(len(baseline.failed), 'fresh case')}, such as {baseline.failed[0]}"
        warn(f"Warning: the model program fails {failures}. Another seed may put them in the suite.")
    return baseline


def _with_witnesses(
    mutants: Mutants, alive: Sequence[Edit], fresh: Baseline | None, deadline: float
) -> tuple[Survivor, ...]:
    survivors = [Survivor(edit, *edit.line_before_and_after(mutants.model.sources)) for edit in alive]
    if not fresh:
        return tuple(survivors)
    results = mutants.results("Seeking witnesses", alive, fresh, deadline, witness=True)
    cases = {case.id: (group, case) for group in fresh.suite.groups for case in group.cases}
    for number, survivor in enumerate(survivors):
        result = results.get(survivor.edit)
        if result is None:
            survivors[number] = replace(survivor, searched=False)
        elif result.caught_by:
            group, case = cases[result.caught_by]
            survivors[number] = replace(survivor, witness=Witness(group.name, case.label, as_example(case.input)))
    return tuple(survivors)


def _in_text_order(edits: list[Edit]) -> tuple[Edit, ...]:
    return tuple(sorted(edits, key=lambda edit: (edit.file, edit.start, edit.change)))

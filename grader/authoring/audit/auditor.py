"""An audit, in its three steps: grade the idle programs, run the mutants, and seek a witness against each survivor.

The parts of an assignment take turns. Two of them may use one file of the model, so a mutant of it survives only if the
cases of both let it.
"""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader.authoring.assignment.examples import as_example
from grader.authoring.assignment.loading import Assignment
from grader.authoring.assignment.parts import Part
from grader.authoring.audit.idle_programs import idle_evidence, idle_scores
from grader.authoring.audit.mutants import Mutants
from grader.authoring.fresh_cases import fresh_cases
from grader.authoring.model.answers import suite_with_answers
from grader.authoring.model.sources import model_job
from grader.base.errors import InputError
from grader.base.keys.document import read_document
from grader.base.keys.files import shown
from grader.base.text import plural
from grader.base.values.audit import Audit, Survivor, Witness
from grader.base.values.edit import Edit
from grader.base.values.mutation import MutantResult, RunProfile
from grader.base.values.suite import Suite
from grader.engine.grading import Progress
from grader.engine.judging.entry_choice import Choice, NoProgram, choose_entry
from grader.engine.judging.job import Job
from grader.engine.judging.scored_cases import scored_part
from grader.engine.languages.protocol import BuildFailure
from grader.engine.languages.source_paths import named_for
from grader.engine.languages.vocabulary import SUFFIXES
from grader.engine.mutants.baseline import Baseline, take_baseline
from grader.engine.mutants.program_edits import edits_of
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.permission import Warn, isolation
from grader.engine.workers.machine import machine_size
from grader.engine.workers.pool import Pool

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
    idle, audited = [], []
    scheme = assignment.scheme
    for part in (part for part in assignment.parts_with_cases if part.scheme.tiers):
        suite = suite_with_answers(part, options.seed)
        scheme, part = scheme.fitted(suite.groups), replace(part, scheme=part.scheme.fitted(suite.groups))
        suite = scored_part(suite, part.scheme)
        path = _model_of(part, assignment, options.model)
        if not path:
            idle.append(idle_evidence(part, suite, (), {}, workers))
            continue
        model = _AuditedModel.at(path, suite, sandbox)
        own_cases = suite.in_language(model.choice.entry.source.language)
        baseline = model.baseline(own_cases)
        _require_right(assignment.name, part, path, own_cases, baseline)
        idle.append(idle_evidence(part, suite, model.job.sources, baseline.runs, workers))
        audited.append(_AuditedPart(part, suite, path, model, baseline, Mutants(model.job, workers, progress)))

    results = _try_mutants(audited, options.seed, began + _SHARE_FOR_MUTANTS * options.budget)
    survivors: dict[_Mutant, Survivor] = {}
    fresh_count = 0
    for one in audited:
        alive = [mutant for mutant in one.every_mutant if (result := results.get(mutant)) and not result.failed]
        alive = [mutant for mutant in alive if mutant not in survivors or not survivors[mutant].witness]
        if alive:
            fresh = _fresh_baseline(one.part, one.suite, one.model, _affordable(one.baseline.profile), warn)
            fresh_count += len(fresh.runs) if fresh else 0
            found = _with_witnesses(one.mutants, [mutant.edit for mutant in alive], fresh, began + options.budget)
            survivors |= zip(alive, found, strict=True)
    every = dict.fromkeys(mutant for one in audited for mutant in one.every_mutant)
    return Audit(
        max_score=assignment.scheme.max_score,
        idle=tuple(idle_scores(scheme, idle)),
        model=", ".join(dict.fromkeys(one.path.name for one in audited)) or None,
        tried=sum(result.builds for result in results.values()),
        untried=tuple(mutant.edit for mutant in every if mutant not in results),
        survivors=tuple(survivors.values()),
        fresh_cases=fresh_count,
        only_group="generate" in read_document(assignment.path).data["cases"],
    )


def _model_of(part: Part, assignment: Assignment, chosen: Path | None) -> Path | None:
    """Among several programs, a `chosen` file takes the place of the model of the one that it is named for."""
    if not chosen or len(assignment.programs) == 1:
        return chosen or part.model
    programs = named_for(chosen.as_posix(), assignment.programs)
    if not programs:
        raise InputError(f"--model: {shown(chosen)} is named for none of {', '.join(assignment.programs)}. Rename it.")
    return chosen if part.target.program in programs else part.model


class _Mutant(NamedTuple):
    """Two models may each have a file of one name, so an edit is known with the text that it changes."""

    edit: Edit
    original: str


@dataclass(frozen=True)
class _AuditedPart:
    part: Part
    suite: Suite
    path: Path
    model: "_AuditedModel"
    baseline: Baseline
    mutants: Mutants

    @cached_property
    def every_mutant(self) -> list[_Mutant]:
        """The mutants of the part's model, in the order of its text."""
        texts = {source.path: source.text for source in self.model.job.sources}
        edits = edits_of(self.model.job, self.model.choice, rare=False)
        edits.sort(key=lambda edit: (edit.file, edit.start, edit.change))
        return [_Mutant(edit, texts[edit.file]) for edit in edits]


def _try_mutants(audited: Sequence[_AuditedPart], seed: int, deadline: float) -> dict[_Mutant, MutantResult]:
    """The result of each mutant that there was time for. Each part has an equal share of the time that is left."""
    results: dict[_Mutant, MutantResult] = {}
    for index, one in enumerate(audited):
        open_ones = [mutant for mutant in one.every_mutant if mutant not in results or not results[mutant].failed]
        # Shuffled, so that the mutants that a short budget allows are a fair sample.
        random.Random(seed).shuffle(open_ones)
        until = time.monotonic() + (deadline - time.monotonic()) / (len(audited) - index)
        found = one.mutants.results("Trying mutants", [mutant.edit for mutant in open_ones], one.baseline, until)
        for mutant in open_ones:
            results.pop(mutant, None)
            if mutant.edit in found:
                results[mutant] = found[mutant.edit]
    return results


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


def _require_right(name: str, part: Part, path: Path, suite: Suite, baseline: Baseline) -> None:
    """Refuses a model that loses a tier. A tier with a `share` lets it fail a few cases."""
    passed = {group.name: group.weight for group in baseline.suite.groups}
    sizes = {group.name: group.weight for group in suite.groups}
    for tier in part.scheme.of_groups(sizes).tiers:
        if any(passed[need.group] < tier.share * sizes[need.group] for need in tier.require):
            failures = f"{plural(len(baseline.failed), 'scored case')}, such as {baseline.failed[0]}"
            advice = f'Mend the program or the cases first: "grader check {name} {shown(path)}" says more.'
            raise InputError(f"{shown(path)} fails {failures}, so its mutants would prove nothing. {advice}")


def _affordable(profile: RunProfile) -> int:
    if profile.cold:
        return _FEWEST_FRESH_CASES
    if profile.slowest * _FRESH_CASES <= _SECONDS_FOR_FRESH_CASES:
        return _FRESH_CASES
    return max(_FEWEST_FRESH_CASES, int(_SECONDS_FOR_FRESH_CASES / profile.slowest))


def _fresh_baseline(part: Part, suite: Suite, model: _AuditedModel, count: int, warn: Warn) -> Baseline | None:
    fresh = fresh_cases(part, suite, count, model.job.sources, warn)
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
        return tuple(replace(survivor, had_fresh_cases=False) for survivor in survivors)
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

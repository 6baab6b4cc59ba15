"""What the model program does that no check judges: it writes a file, changes an argument, or uses chance.

The model is run on a sample of each group to find out. What it does goes into the suite as `Group.effects`, and a
program that passes the group without doing the same goes to review. A key of the group says that it is no part of the
task.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from grader.authoring.assignment.case_groups import GroupPlan
from grader.authoring.assignment.parts import Part
from grader.authoring.model.runs import Unreliable, each_once
from grader.authoring.model.sources import model_job
from grader.base.errors import GraderFault
from grader.base.keys.files import shown
from grader.base.values.case import Case, Effect, Input, Wanted
from grader.base.values.causes import EFFECTS
from grader.base.values.results import ClassWarning
from grader.base.values.suite import Group, Suite
from grader.base.values.transcript import Transcript
from grader.base.values.written import stands_for
from grader.engine.judging.entry_choice import NoProgram, choose_entry
from grader.engine.judging.misgivings import varies_with_the_seed
from grader.engine.judging.runners import runner_for
from grader.engine.kinds.kind_keys import key_reader
from grader.engine.kinds.registry import kind_named, kind_of
from grader.engine.languages.protocol import BuildFailure
from grader.engine.running.runner import SandboxedRunner
from grader.engine.sandbox.permission import own_isolation

_SAMPLED_IN_A_GROUP = 12
# Each costs every program a run. With two, a file that was written once and handed in does not pass.
_KEPT_OF_A_KIND = 2
_SEEDS_IN_A_GROUP = 24
_Item = TypeVar("_Item")


def with_effects(part: Part, suite: Suite) -> Suite:
    """The suite with each group's unjudged effects."""
    if kind_named(suite.target.kind).judges_effects or not part.model:
        return suite
    isolation = own_isolation(part)
    # A model that cannot be run tells nothing, and `grader verify` reports it.
    with suppress(NoProgram, BuildFailure, Unreliable, GraderFault):
        job = model_job(part.model, suite)
        choice = choose_entry(job, isolation)
        with runner_for(job, choice.entry, choice.outline, isolation) as runner:
            search = _EffectSearch(suite, runner)
            pairs = zip(part.groups, suite.groups, strict=True)
            return replace(suite, groups=tuple(replace(one, effects=search.effects(plan, one)) for plan, one in pairs))
    return suite


class _EffectSearch:
    """Finds the effects in the model's runs on a sample of each group.

    A file or a method's arguments that any group judges are not unjudged, though another group looks elsewhere.
    """

    def __init__(self, suite: Suite, model: SandboxedRunner) -> None:
        self._model = model
        cases = [case for group in suite.groups if group.checks for case in group.cases]
        self._judged_files = {name for case in cases for name in case.input.writes or ()}
        self._unjudged_changes = key_reader(suite.target.kind).unjudged_changes(cases)
        samples = [case for group in suite.groups for case in _sample(group)]
        self._runs = each_once(model, {case.id: _reporting_all(case.input) for case in samples})

    def effects(self, plan: GroupPlan, group: Group) -> tuple[Effect, ...]:
        section, cases = plan.section, _sample(group)
        found: list[Effect] = []
        if section.writes or "writes" not in section.model_fields_set:
            found += map(
                self._file_effect,
                _first_and_last([case for case in cases if self._unjudged_files(self._runs[case.id])]),
            )
        if not plan.names_its_checks and group.checks == ("correct",):
            found += _first_and_last(list(filter(None, map(self._argument_effect, cases))))
        if section.chance and self._model.program.uses_chance and cases:
            tries = max(2, _SEEDS_IN_A_GROUP // len(cases))
            varying = (case for case in cases if varies_with_the_seed(self._model, case, group.comparison, tries))
            found += (Effect("unjudged-chance", replace(case, wanted=None)) for case in islice(varying, 1))
        return tuple(found)

    def _unjudged_files(self, run: Transcript) -> dict[str, str]:
        files = (run.files or {}).items()
        return {name: text for name, text in files if not any(stands_for(one, name) for one in self._judged_files)}

    def _file_effect(self, case: Case) -> Effect:
        """The effect of writing files. It asks only for the names and texts that are the same under another seed."""
        files = self._unjudged_files(self._runs[case.id])
        again = self._model.reseeded(1).run(_reporting_all(case.input)).transcript.files or {}
        names = [name for name in files if name in again]
        texts = {name: files[name] for name in names if files[name] == again[name]}
        given = replace(case.input, writes=(*names, "*"))
        return Effect("unjudged-file", replace(case, input=given, wanted=Wanted(files=texts)))

    def _argument_effect(self, case: Case) -> Effect | None:
        changes = self._unjudged_changes(case.input, self._runs[case.id])
        if not changes:
            return None
        given = kind_of(case.input).watched(case.input)
        return Effect("unjudged-argument", replace(case, input=given, wanted=Wanted(arguments=changes)))


def _sample(group: Group) -> Sequence[Case]:
    return group.cases[:: max(1, len(group.cases) // _SAMPLED_IN_A_GROUP)] if group.scored else ()


def _reporting_all(given: Input) -> Input:
    """The input, changed so that its run reports every file that it writes and every argument that it changes."""
    return replace(kind_of(given).watched(given), writes=("*",))


def _first_and_last(found: list[_Item]) -> list[_Item]:
    return found if len(found) <= _KEPT_OF_A_KIND else [found[0], found[-1]]


def effect_warnings(part: Part, suite: Suite) -> list[ClassWarning]:
    """A warning for each kind of effect. There is none for chance where the assignment's own check sees the runs."""
    first: dict[str, Effect] = {}
    for group in suite.groups:
        for effect in group.effects:
            if not (effect.code == "unjudged-chance" and part.has_own_check(group.checks)):
                first.setdefault(effect.code, effect)
    warnings = []
    for code, effect in first.items():
        wording = EFFECTS[code]
        problem = f"{shown(part.path)}: on {effect.case.id}, the model program {wording.model_does}"
        message = f"{problem}, and no check judges that. A program that does not goes to review. {wording.advice}"
        warnings.append(ClassWarning(code, message, effect.case.id))
    return warnings

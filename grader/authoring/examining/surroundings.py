"""The suite of a group that examines a hand-in, made once those of the parts with cases are ready."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.authoring.assignment.compiling import as_group
from grader.authoring.assignment.loading import Assignment
from grader.authoring.assignment.parts import Part
from grader.authoring.examining.caught_mutants import caught_mutants
from grader.authoring.model.given import supplies_for
from grader.authoring.model.sources import model_job, read_model
from grader.base.values.case import BadInput
from grader.base.values.submission import Source
from grader.base.values.suite import Suite
from grader.engine.judging.compartments import without_secrets
from grader.engine.kinds.kind_keys import PlaceOf, WrongProgram, key_reader
from grader.engine.languages.vocabulary import SUFFIXES
from grader.engine.sandbox.permission import own_isolation


def examiners_suite(part: Part, assignment: Assignment, others: Sequence[Suite], seed: int) -> Suite:
    """The suite of a part that runs no cases. `others` are the finished suites of the parts that do."""
    (plan,) = part.groups
    bare = Suite(part.target, (as_group(part.scheme, plan, ()),), None, (), part.limits, seed)
    kept_back = {path for suite in others for group in suite.groups for path in group.kept_from}
    try:
        suite = key_reader(part.target.kind).completed(
            bare, plan.section, plan.place, _RestOfAssignment(part, assignment, others)
        )
    except BadInput as error:
        raise plan.place.fault(str(error)) from None
    return replace(suite, supplies=supplies_for(replace(part, model=None, models=()), suite.target).without(kept_back))


@dataclass(frozen=True)
class _RestOfAssignment:
    """The rest of the assignment, as the protocol `Surroundings` offers it to a kind of case."""

    part: Part
    assignment: Assignment
    suites: Sequence[Suite]

    @property
    def programs(self) -> Sequence[str]:
        return self.assignment.programs

    @property
    def course_files(self) -> Sequence[Source]:
        return [file for suite in self.suites for file in without_secrets(suite).target.files]

    def model(self, language: str) -> tuple[Source, ...]:
        path, provided = self._model_path(language), self.part.supplies.provided.sources
        return read_model(path, provided).sources if path else ()

    def caught_mutants(self, language: str, count: int, place_of: PlaceOf) -> list[WrongProgram]:
        path = self._model_path(language)
        own = (suite for suite in self.suites if suite.target.program == self.part.target.program)
        jobs = [model_job(path, suite) for suite in own if path and language in suite.target.languages]
        return caught_mutants(jobs, count, place_of, own_isolation(self.part))

    def _model_path(self, language: str) -> Path | None:
        return next((path for path in self.part.models if SUFFIXES[path.suffix] == language), None)

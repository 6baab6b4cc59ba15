"""What the engine offers a kind that examines a hand-in as a whole. judging/workbench.py implements it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from grader.base.values.case import Input
from grader.base.values.submission import Source
from grader.base.values.suite import Suite, Target
from grader.base.values.transcript import Transcript
from grader.engine.languages.protocol import Program
from grader.engine.sandbox.isolation import Isolation


class Sandboxed(Protocol):
    """A built program in its sandbox."""

    def run(self, given: Input) -> Transcript:
        """Runs one input in a fresh process."""

    def run_warm(self, inputs: Sequence[Input]) -> list[Transcript | None]:
        """Runs the inputs in the warm lane. None stands for a run that needs a fresh process, or was stopped."""


class Bench(Protocol):
    """One job's suite and hand-in, with the means to build and run programs."""

    @property
    def suite(self) -> Suite: ...

    @property
    def isolation(self) -> Isolation: ...

    @property
    def handed_in(self) -> Sequence[Source]:
        """The hand-in's source files, without its copies of those that are provided."""

    def build(self, sources: Sequence[Source], target: Target) -> Program:
        """Builds these files with the provided ones, by the recipe of the target's kind. Raises BuildFailure."""

    def sandboxed(self, program: Program) -> AbstractContextManager[Sandboxed]: ...

"""A submission that is built and in its sandbox, with all that is needed to judge its runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from grader.base.values.case import Input
from grader.base.values.dialect import Dialect
from grader.base.values.finding import TAMPERING
from grader.base.values.suite import Suite
from grader.base.values.transcript import Transcript
from grader.engine.checks.checker import Checker, Verdict
from grader.engine.judging.diagnosis import diagnose
from grader.engine.judging.entry_choice import Choice
from grader.engine.judging.job import Job
from grader.engine.judging.runners import runner_for
from grader.engine.judging.tampering_line import with_its_line
from grader.engine.kinds.registry import recipe_for
from grader.engine.running.runner import SandboxedRunner
from grader.engine.sandbox.isolation import Isolation


@dataclass(frozen=True)
class ProgramUnderTest:
    """A chosen program with its runner, its checker, and the words in which its author is told of it."""

    choice: Choice
    runner: SandboxedRunner
    checker: Checker
    dialect: Dialect
    isolation: Isolation
    provided: frozenset[str]
    """The paths of the instructor's files in the program."""

    def explain(self, verdict: Verdict, input: Input, transcript: Transcript) -> Verdict:
        """Puts a cause that shows in the source before the findings of each failed check."""
        if any(finding.code == TAMPERING for findings in verdict.values() for finding in findings):
            own = [source for source in self.runner.program.sources if source.path not in self.provided]
            return {check: (with_its_line(first, own), *rest) for check, (first, *rest) in verdict.items()}
        cause = self.choice.cause or diagnose(
            self.choice.outline, input, transcript, self.isolation.kind, self.provided
        )
        if not cause:
            return verdict
        return {check: (cause, *findings) for check, findings in verdict.items()}


@contextmanager
def put_under_test(
    job: Job, choice: Choice, isolation: Isolation, compartment: Suite | None = None
) -> Iterator[ProgramUnderTest]:
    """Builds the chosen program and puts it in a sandbox, for the whole suite or for one `compartment`.

    Raises BuildFailure when it does not compile.
    """
    narrow = job if compartment is None or compartment is job.suite else replace(job, suite=compartment)
    with runner_for(narrow, choice.entry, choice.outline, isolation) as runner:
        dialect = recipe_for(job.suite.target, choice.entry.source.language).dialect(
            choice.entry, choice.outline, job.suite.target
        )
        provided = frozenset(source.path for source in job.assembly.provided)
        yield ProgramUnderTest(choice, runner, Checker(job.suite, dialect), dialect, isolation, provided)

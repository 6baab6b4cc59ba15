"""A submission that is built and in its sandbox, with all that is needed to judge its runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from grader.checks.checker import Checker, Verdict
from grader.domain.case import Input
from grader.domain.dialect import Dialect
from grader.domain.finding import TAMPERING
from grader.domain.suite import Suite
from grader.domain.transcript import Transcript
from grader.judging.diagnosis import diagnose
from grader.judging.entry_choice import Choice
from grader.judging.job import Job
from grader.judging.runners import runner_for
from grader.judging.tampering_line import with_its_line
from grader.kinds.registry import recipe_for
from grader.running.runner import SandboxedRunner
from grader.sandbox.isolation import Isolation


@dataclass(frozen=True)
class ProgramUnderTest:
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
    """In a sandbox for the whole suite, or for one `compartment`. Raises BuildFailure when it does not compile."""
    narrow = job if compartment is None or compartment is job.suite else replace(job, suite=compartment)
    with runner_for(narrow, choice.entry, choice.outline, isolation) as runner:
        dialect = recipe_for(job.suite.target, choice.entry.source.language).dialect(
            choice.entry, choice.outline, job.suite.target
        )
        provided = frozenset(source.path for source in job.assembly.provided)
        yield ProgramUnderTest(choice, runner, Checker(job.suite, dialect), dialect, isolation, provided)

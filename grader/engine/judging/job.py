"""Everything needed to judge one part of one submission, by value."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

from grader.base.disk.engine_digest import engine_digest
from grader.base.values.mutation import FindRepair, TryMutant
from grader.base.values.scheme import Scheme
from grader.base.values.submission import DataFile, Source, Submission
from grader.base.values.suite import Suite
from grader.base.values.supplies import Supplies
from grader.engine.judging.assembly import Assembly, assemble
from grader.engine.judging.part_files import files_for

_NOTHING_AT_STAKE = Scheme(tiers=())


@dataclass(frozen=True)
class Job:
    """`others` names the files that are not source, and `data` holds those of them that a program might read.

    `stakes` is the scheme without its points. It tells the scheduler which cases can still change the score.
    `exhaustive` lifts the time budget.
    """

    sources: tuple[Source, ...]
    others: tuple[str, ...]
    suite: Suite
    exhaustive: bool = False
    stakes: Scheme = _NOTHING_AT_STAKE
    data: tuple[DataFile, ...] = ()
    mutation: TryMutant | FindRepair | None = None
    """Asks for edits of the program to be tried, in the place of judging it."""

    @staticmethod
    def of(
        submission: Submission, suite: Suite, stakes: Scheme = _NOTHING_AT_STAKE, *, exhaustive: bool = False
    ) -> "Job":
        """With the files that this suite's part is judged on. If there are none, the rest are named as `others`."""
        sources = files_for(suite, submission.sources)
        others = submission.others if sources else (*(source.path for source in submission.sources), *submission.others)
        return Job(sources, others, suite, exhaustive, stakes, submission.data)

    @cached_property
    def assembly(self) -> Assembly:
        """The `sources` are the bare hand-in. A program is built from these."""
        return assemble(self.sources, self.suite.supplies)

    def key(self, toolchain: str) -> str:
        """Leaves out `exhaustive`, since only evidence that the budget did not cut short is kept."""
        data = [(file.path, hashlib.sha256(file.content).hexdigest()) for file in self.data]
        parts = (
            self.sources,
            self.others,
            data,
            self.suite.digest,
            self.stakes,
            self.mutation,
            toolchain,
            engine_digest(),
        )
        return hashlib.sha256(ascii(parts).encode()).hexdigest()

    def without_cases(self) -> "Job":
        """For sending to a worker that has the suite already."""
        target = replace(self.suite.target, libraries=(), files=())
        return replace(self, suite=replace(self.suite, target=target, groups=(), supplies=Supplies()))

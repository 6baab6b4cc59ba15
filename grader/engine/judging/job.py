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
    """One part's suite, and the files of one submission that it is judged on.

    `others` names the files that are not source, and `data` holds those of them that a program might read. `stakes` is
    the scheme without its points, which tells the scheduler what cases can still change the score. `exhaustive` lifts
    the time budget.
    """

    sources: tuple[Source, ...]
    others: tuple[str, ...]
    suite: Suite
    exhaustive: bool = False
    stakes: Scheme = _NOTHING_AT_STAKE
    data: tuple[DataFile, ...] = ()
    mutation: TryMutant | FindRepair | None = None
    """If set, edits of the program are tried, and the program is not judged."""

    @staticmethod
    def of(
        submission: Submission, suite: Suite, stakes: Scheme = _NOTHING_AT_STAKE, *, exhaustive: bool = False
    ) -> "Job":
        """The job for one part of a submission.

        If no source file is for that part, all are named among the `others`.
        """
        sources = files_for(suite, submission.sources)
        others = submission.others if sources else (*(source.path for source in submission.sources), *submission.others)
        return Job(sources, others, suite, exhaustive, stakes, submission.data)

    @cached_property
    def assembly(self) -> Assembly:
        """The files from which a program is built: the hand-in's `sources`, joined with the instructor's."""
        return assemble(self.sources, self.suite.supplies)

    def key(self, toolchain: str) -> str:
        """The hash under which the job's evidence is cached.

        It leaves out `exhaustive`, so that both kinds of run share their evidence. `Grader.evidence` runs an exhaustive
        job again if the cached evidence was cut short.
        """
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
        """A copy without the bulk of its suite, to be sent to a worker that has the suite already."""
        target = replace(self.suite.target, libraries=(), files=())
        return replace(self, suite=replace(self.suite, target=target, groups=(), supplies=Supplies()))

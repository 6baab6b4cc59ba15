"""Where jobs run."""

import platform
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from grader.domain.evidence import Evidence
from grader.judging.job import Job
from grader.languages.registry import all_traits
from grader.sandbox.isolation import Isolation

Finished = Generator[tuple[int, Evidence], None, None]
"""Each job's index and evidence, as they come. Closing it stops the jobs that are left."""


def nothing() -> None:
    """Stands in where a caller has no work to be done."""


class Workers(Protocol):
    def isolation(self) -> str: ...

    def toolchain(self) -> str:
        """All that evidence depends on beside the job and the grader."""

    def run(self, jobs: Sequence[Job], meanwhile: Callable[[], object] = nothing) -> Finished:
        """The jobs share one suite. `meanwhile` is called once before the first result, if possible while they run."""


def local_toolchain(isolation: Isolation) -> str:
    """It names every toolchain that a program may come to run on, in the order that stored results have."""
    toolchains = [traits.installed() for traits in reversed(all_traits())]
    return ", ".join([*toolchains, platform.machine(), isolation.kind])


@dataclass(frozen=True)
class ThisProcess:
    sandbox: Isolation
    spare_core: bool = field(default=False, kw_only=True)

    def isolation(self) -> str:
        return self.sandbox.kind

    def toolchain(self) -> str:
        return local_toolchain(self.sandbox)

    def run(self, jobs: Sequence[Job], meanwhile: Callable[[], object] = nothing) -> Finished:
        # A process that only sends jobs to others never loads this.
        from grader.judging.judge import judge

        meanwhile()
        for index, job in enumerate(jobs):
            yield index, judge(job, self.sandbox, spare_core=self.spare_core)

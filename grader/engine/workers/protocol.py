"""What grading asks of whatever runs its jobs, and the simplest such thing: this process."""

import platform
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.base.values.evidence import Evidence
from grader.engine.judging.job import Job
from grader.engine.languages.registry import all_traits
from grader.engine.sandbox.isolation import Isolation

Finished = Generator[tuple[int, Evidence], None, None]
"""Each job's index and evidence, as they come. Closing it stops the jobs that are left."""


class Workers(Protocol):
    """Something that runs jobs: this process, a pool or a cluster."""

    def isolation(self) -> str:
        """The kind of sandbox in which the jobs run."""

    def toolchain(self) -> str:
        """A text that names all that evidence depends on, beside the job and the grader."""

    def run(self, jobs: Sequence[Job]) -> Finished:
        """Runs the jobs, in any order. Those of one part share one suite object, so a worker is sent it only once."""


def local_toolchain(isolation: Isolation) -> str:
    """Names this machine's toolchains, its processor and its sandbox, in the order that stored results have."""
    toolchains = [traits.installed() for traits in reversed(all_traits())]
    return ", ".join([*toolchains, platform.machine(), isolation.kind])


@dataclass(frozen=True)
class ThisProcess:
    """Workers that run the jobs right here, one after another."""

    sandbox: Isolation

    def isolation(self) -> str:
        return self.sandbox.kind

    def toolchain(self) -> str:
        return local_toolchain(self.sandbox)

    def run(self, jobs: Sequence[Job]) -> Finished:
        # A process that only sends jobs to others never loads this.
        from grader.engine.workers.work import work_on

        for index, job in enumerate(jobs):
            yield index, work_on(job, self.sandbox)

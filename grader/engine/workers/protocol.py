"""Where jobs run."""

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
    def isolation(self) -> str: ...

    def toolchain(self) -> str:
        """All that evidence depends on beside the job and the grader."""

    def run(self, jobs: Sequence[Job]) -> Finished:
        """Jobs of one part share one object as their suite, so that a worker is sent it only once."""


def local_toolchain(isolation: Isolation) -> str:
    """It names every toolchain that a program may come to run on, in the order that stored results have."""
    toolchains = [traits.installed() for traits in reversed(all_traits())]
    return ", ".join([*toolchains, platform.machine(), isolation.kind])


@dataclass(frozen=True)
class ThisProcess:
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

"""Where jobs run."""

import platform
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.domain.evidence import Evidence
from grader.judging.job import Job
from grader.judging.judge import judge
from grader.languages.java import homes
from grader.languages.python import interpreters
from grader.sandbox.isolation import Isolation


class Workers(Protocol):
    def isolation(self) -> str: ...

    def toolchain(self) -> str:
        """All that evidence depends on beside the job and the grader."""

    def run(self, jobs: Sequence[Job]) -> Generator[tuple[int, Evidence], None, None]:
        """Each job's index and evidence, as they come. The jobs share one suite."""


def local_toolchain(isolation: Isolation) -> str:
    """It names every JDK and Python that an assignment or a program may come to run on."""
    java = " and ".join(dict.fromkeys(jdk.version for jdk in homes.installed())) or "none"
    python = " and ".join(one.version for one in (interpreters.OWN, interpreters.newer()) if one)
    return f"Python {python}, JDK {java}, {platform.machine()}, {isolation.kind}"


@dataclass(frozen=True)
class ThisProcess:
    sandbox: Isolation

    def isolation(self) -> str:
        return self.sandbox.kind

    def toolchain(self) -> str:
        return local_toolchain(self.sandbox)

    def run(self, jobs: Sequence[Job]) -> Generator[tuple[int, Evidence], None, None]:
        for index, job in enumerate(jobs):
            yield index, judge(job, self.sandbox)

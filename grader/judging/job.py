"""Everything needed to judge one submission, by value."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from grader.domain.mutation import FindRepair, TryMutant
from grader.domain.scheme import Scheme
from grader.domain.submission import DataFile, Source, Submission
from grader.domain.suite import Suite
from grader.domain.supplies import Supplies
from grader.judging.assembly import Assembly, assemble
from grader.sandbox.isolation import PACKAGE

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
        return Job(submission.sources, submission.others, suite, exhaustive, stakes, submission.data)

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
        target = replace(self.suite.target, libraries=())
        return replace(self, suite=replace(self.suite, target=target, groups=(), supplies=Supplies()))


@cache
def engine_digest(package: Path = PACKAGE) -> str:
    """Of every file of the engine, since a checkout changes more often than its version number."""
    digest = hashlib.sha256()
    for name, path in _engine_files(package):
        with open(path, "rb") as file:
            digest.update(name.encode() + b"\0" + hashlib.sha256(file.read()).digest())
    return digest.hexdigest()


def _engine_files(package: Path) -> Iterator[tuple[str, str]]:
    """An installed copy holds the bundled assignments too, in folders that are no packages. They are no engine."""
    for entry in _entries(str(package)):
        if entry.is_file() or os.path.isfile(os.path.join(entry.path, "__init__.py")):
            yield from _files_at(entry, entry.name)


def _files_at(entry: os.DirEntry[str], name: str) -> Iterator[tuple[str, str]]:
    """Each file's name within the package, and its path."""
    if entry.is_file():
        yield name, entry.path
        return
    for child in _entries(entry.path):
        yield from _files_at(child, f"{name}/{child.name}")


def _entries(folder: str) -> list[os.DirEntry[str]]:
    """Without what Python, editors and file browsers leave behind."""
    kept = (entry for entry in os.scandir(folder) if entry.name != "__pycache__" and not entry.name.startswith("."))
    return sorted(kept, key=lambda entry: entry.name)

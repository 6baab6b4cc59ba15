"""The files and libraries that the instructor supplies to every program."""

import hashlib
from collections.abc import Container
from dataclasses import dataclass, replace

from grader.base.values.submission import DataFile, Source

STARTER_FOLDER = "starter"
"""The name of the folder of starter files, beside an assignment file and at the top of the students' zip."""


@dataclass(frozen=True)
class Files:
    sources: tuple[Source, ...] = ()
    data: tuple[DataFile, ...] = ()

    def without(self, paths: Container[str]) -> "Files":
        sources = tuple(file for file in self.sources if file.path not in paths)
        return Files(sources, tuple(file for file in self.data if file.path not in paths))


@dataclass(frozen=True)
class Supplies:
    """The instructor's files that a hand-in is built and run with.

    `provided` files replace a hand-in's copies. `starter` files only stand in for those that it lacks.
    """

    provided: Files = Files()
    starter: Files = Files()
    entries: tuple[str, ...] = ()
    """The paths of the provided files in which the program starts. A hand-in's own entry points then do not count."""
    installed: tuple[str, ...] = ()
    """The versions that the libraries have here, so that evidence is not used again once they have changed."""

    def without(self, paths: Container[str]) -> "Supplies":
        return replace(self, provided=self.provided.without(paths), starter=self.starter.without(paths))


@dataclass(frozen=True, repr=False)
class Library:
    """A library for one language: a jar or a wheel with its `content`, or else a requirement such as numpy>=2."""

    language: str
    name: str
    content: bytes = b""

    def __repr__(self) -> str:
        """Gives a hash for the content, since a suite's digest is made from this and a jar may have many megabytes."""
        return f"Library({self.language!r}, {self.name!r}, sha256={hashlib.sha256(self.content).hexdigest()})"

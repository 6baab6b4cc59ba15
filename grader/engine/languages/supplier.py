"""Joining the instructor's source files to a hand-in's. Each language has its own idea of a copy, and of a place."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grader.base.values.submission import Source
from grader.engine.languages.source_paths import original_stem, set_aside, stem


class Supplier:
    """Finds a hand-in's copies of the instructor's files, and places those files for the build.

    This base class goes by the names of files, which is enough for a simple language.
    """

    def is_copy(self, source: Source, given: Source) -> bool:
        """Whether a hand-in's file stands for the given one, edited or not."""
        return original_stem(source.path).casefold() == stem(given.path).casefold()

    def remainder(self, copy: Source, given: Sequence[Source]) -> Source | None:
        """The student's own code that a copy holds beside what the given files replace, or None if it holds none."""
        return None

    def placed(
        self, given: Sequence[Source], own: Sequence[Source], copies: Sequence[Source], entries: Collection[str]
    ) -> dict[Source, Source]:
        """Moves or edits the given files so that they build with the student's `own`. Maps each to its original.

        `copies` are the files that they replace, and `entries` the paths of those in which the program starts.
        """
        return {file: file for file in given}


def beside(file: Source, neighbour: Source) -> Source:
    """The file, moved into its neighbour's folder."""
    path = PurePosixPath(neighbour.path).with_name(PurePosixPath(file.path).name)
    return replace(file, path=str(path))


def likeliest(sources: Sequence[Source]) -> Source:
    """The file among these that is least likely to be an old copy."""
    return min(sources, key=lambda one: (set_aside(one.path, stem(one.path)), -one.upload, one.path.count("/")))

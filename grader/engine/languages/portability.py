"""What a bundle asks of a language, so that another machine judges as this one does.

It is `PORTABILITY` in the package's `portability.py`. A language without that module states no release.
"""

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from grader.base.values.grade import PartResult
from grader.base.values.submission import Source
from grader.base.values.suite import Target


class Portability:
    """How a bundle states the release of a language that will grade, and keeps to it on a student's machine.

    A *release* is a version without its patch number, such as "21" or "3.12". `stated` is the one that the bundle
    names.
    """

    oldest = ""
    """The oldest release that can grade."""

    def release_in_use(self, target: Target) -> str:
        """The release with which this machine would grade, or "" if it has none."""
        return ""

    def script_blanks(self, target: Target, stated: str) -> Mapping[str, str]:
        """The values for the blanks by which the bundle's scripts find a toolchain. Every language is asked."""
        return {}

    def held(self, target: Target, stated: str, *, final: bool) -> Target:
        """The target, changed to keep to the stated release as far as this machine can.

        A `final` grading is one that gives the score.
        """
        return target

    def warnings(self, target: Target, stated: str, part: PartResult, sources: Sequence[Source]) -> Iterable[str]:
        """Warnings for the student, if this part was not checked on the stated release. `target` comes from `held`."""
        return ()


def portability(language: str) -> Portability:
    name = f"grader.engine.languages.{language}.portability"
    return cast(Portability, import_module(name).PORTABILITY) if find_spec(name) else Portability()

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
    """A *release* is a version without its patch number, such as "21" or "3.12". A bundle has `stated` one."""

    oldest = ""
    """The oldest release that can grade."""

    def release_in_use(self, target: Target) -> str:
        """The one with which this machine would grade, or "" if it has none."""
        return ""

    def script_blanks(self, target: Target, stated: str) -> Mapping[str, str]:
        """What to fill in where the bundle's scripts look for a toolchain. It is asked of every language."""
        return {}

    def held(self, target: Target, stated: str, *, final: bool) -> Target:
        """Keeps to the stated release as far as this machine can. A `final` grading is one that gives the score."""
        return target

    def warnings(self, target: Target, stated: str, part: PartResult, sources: Sequence[Source]) -> Iterable[str]:
        """Where the check of this part of a hand-in, with this `held` target, could not keep to the stated release."""
        return ()


def portability(language: str) -> Portability:
    name = f"grader.engine.languages.{language}.portability"
    return cast(Portability, import_module(name).PORTABILITY) if find_spec(name) else Portability()

"""The release of each language that will grade, and holding a bundle to those on another machine."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.base.values.grade import Grade
from grader.base.values.suite import Suite, Target
from grader.engine.languages.portability import portability
from grader.engine.languages.registry import NAMES


@dataclass(frozen=True)
class Toolchains:
    """The release of each language, by the language's name.

    A language is left out if the assignment does not take it, or if the machine lacks it.
    """

    releases: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def in_use(suites: Sequence[Suite]) -> "Toolchains":
        """The releases with which this machine would grade these suites."""
        target = _for_all(suites)
        releases = {name: portability(name).release_in_use(target) for name in NAMES if name in target.languages}
        return Toolchains({name: release for name, release in releases.items() if release})

    def __str__(self) -> str:
        return " and ".join(f"{name.title()} {release}" for name, release in self.releases.items())

    def held(self, target: Target, *, final: bool = False) -> Target:
        """The target, kept to these releases as far as this machine allows. A `final` grading gives the score."""
        for name in target.languages:
            target = portability(name).held(target, self.releases.get(name, ""), final=final)
        return target

    def warnings(self, suites: Sequence[Suite], grade: Grade) -> list[str]:
        """Warnings of where the check that gave this grade could not keep to these releases, though it was `held`."""
        found: list[str] = []
        for part in grade.parts:
            if part.toolchain and part.language and part.language in self.releases:
                found += portability(part.language).warnings(
                    _for_all(suites), self.releases[part.language], part, grade.sources
                )
        return list(dict.fromkeys(found))

    def script_blanks(self, suites: Sequence[Suite]) -> dict[str, str]:
        """The text for each placeholder in a bundle's scripts: which toolchains they name, and how they find them."""
        target = _for_all(suites)
        oldest = " and ".join(f"{name.title()} {portability(name).oldest} or later" for name in target.languages)
        blanks = {"@VERSIONS@": str(self) or oldest}
        for name in NAMES:
            blanks |= portability(name).script_blanks(target, self.releases.get(name, ""))
        return blanks


def _for_all(suites: Sequence[Suite]) -> Target:
    """One target with every language that some part takes, and the releases that are asked of them."""
    languages = tuple(dict.fromkeys(name for suite in suites for name in suite.target.languages))
    return Target(
        "",
        languages,
        releases={
            name: one.target.releases[name]
            for one in suites
            for name in one.target.releases
            if name in one.target.languages
        },
    )

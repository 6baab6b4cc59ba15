"""The release of each language that will grade, and holding a bundle to those on another machine."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.domain.grade import Grade
from grader.domain.suite import Target
from grader.languages.portability import portability
from grader.languages.registry import NAMES


@dataclass(frozen=True)
class Toolchains:
    """`releases` goes by language. It lacks one that the assignment does not take, or that the machine has not."""

    releases: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def in_use(target: Target) -> "Toolchains":
        """Those with which this machine would grade."""
        releases = {name: portability(name).release_in_use(target) for name in NAMES if name in target.languages}
        return Toolchains({name: release for name, release in releases.items() if release})

    def __str__(self) -> str:
        return " and ".join(f"{name.title()} {release}" for name, release in self.releases.items())

    def held(self, target: Target, *, final: bool = False) -> Target:
        """Keeps to these as far as this machine can. A `final` grading is one that gives the score."""
        for name in target.languages:
            target = portability(name).held(target, self.releases.get(name, ""), final=final)
        return target

    def warnings(self, target: Target, grade: Grade) -> Iterable[str]:
        """Where the check that gave this grade, with this `held` target, could not keep to these."""
        if not grade.toolchain or grade.language not in self.releases:
            return ()
        return portability(grade.language).warnings(target, self.releases[grade.language], grade)

    def script_blanks(self, target: Target) -> dict[str, str]:
        """What a bundle's scripts say of the toolchains, and how they look for them."""
        oldest = " and ".join(f"{name.title()} {portability(name).oldest} or later" for name in target.languages)
        blanks = {"@VERSIONS@": str(self) or oldest}
        for name in NAMES:
            blanks |= portability(name).script_blanks(target, self.releases.get(name, ""))
        return blanks

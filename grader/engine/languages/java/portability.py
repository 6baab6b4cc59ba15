"""Holding a bundle to the Java that will grade."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.base.values.grade import PartResult
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.java import homes
from grader.engine.languages.portability import Portability


class JavaPortability(Portability):
    oldest = str(homes.OLDEST)

    def release_in_use(self, target: Target) -> str:
        if target.releases.get("java"):
            return str(target.releases.get("java"))
        return next((str(jdk.feature) for jdk in homes.installed()), "")

    def script_blanks(self, target: Target, stated: str) -> Mapping[str, str]:
        least = max(homes.OLDEST, target.releases.get("java") or 0)
        wanted = max(least, int(stated or 0))
        return {"@JDK@": str(wanted) if "java" in target.languages else "", "@LEAST_JDK@": str(least)}

    def held(self, target: Target, stated: str, *, final: bool) -> Target:
        """Sets the stated release if a JDK here can compile for it, and otherwise leaves the choice to the newest JDK.

        In the final grading, a release that the assignment itself asks for stays, whether or not a JDK here serves it.
        """
        if final and target.releases.get("java"):
            return target
        others = {name: release for name, release in target.releases.items() if name != "java"}
        if stated and any(jdk.serves(int(stated)) for jdk in homes.installed()):
            return replace(target, releases={**others, "java": int(stated)})
        return replace(target, releases=others)

    def warnings(self, target: Target, stated: str, part: PartResult, sources: Sequence[Source]) -> Iterator[str]:
        if target.releases.get("java") != int(stated):
            yield (
                f"Warning: this check used JDK {part.toolchain}, but the final grading uses Java {stated}. "
                f"The score there may differ. To be sure of it, install JDK {stated}."
            )


PORTABILITY = JavaPortability()

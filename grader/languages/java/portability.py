"""Holding a bundle to the Java that will grade, and giving it JUnit."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from grader.domain.grade import Grade
from grader.domain.suite import Target
from grader.languages.java import homes
from grader.languages.portability import Portability


class JavaPortability(Portability):
    oldest = str(homes.OLDEST)

    def release_in_use(self, target: Target) -> str:
        if target.java_release:
            return str(target.java_release)
        return next((str(jdk.feature) for jdk in homes.installed()), "")

    def self_contained(self, target: Target) -> Target:
        from grader.languages.java.unit_tests.harness import with_junit

        return with_junit(target)

    def script_blanks(self, target: Target, stated: str) -> Mapping[str, str]:
        least = max(homes.OLDEST, target.java_release or 0)
        wanted = max(least, int(stated or 0))
        return {"@JDK@": str(wanted) if "java" in target.languages else "", "@LEAST_JDK@": str(least)}

    def held(self, target: Target, stated: str, *, final: bool) -> Target:
        """Compiles for the stated release if a JDK here can, and otherwise with the newest that there is.

        For the score, a release that the assignment itself asks for is a must, and not an aim.
        """
        if final and target.java_release:
            return target
        if stated and any(jdk.serves(int(stated)) for jdk in homes.installed()):
            return replace(target, java_release=int(stated))
        return replace(target, java_release=None)

    def warnings(self, target: Target, stated: str, grade: Grade) -> Iterator[str]:
        if target.java_release != int(stated):
            yield (
                f"Warning: this check used JDK {grade.toolchain}, but the final grading uses Java {stated}. "
                f"The score there may differ. To be sure of it, install JDK {stated}."
            )


PORTABILITY = JavaPortability()

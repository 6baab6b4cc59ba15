"""The versions of Java and Python that will grade, and holding a bundle to them on another machine."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.domain.grade import Grade
from grader.domain.suite import Target
from grader.languages.java import homes
from grader.languages.python.interpreters import OWN, release_of, spelt
from grader.languages.python.portability import lacking_in

_MOST_NAMED = 3


@dataclass(frozen=True)
class Versions:
    """Each is None for a language that the assignment does not take, or that the bundle's maker does not have."""

    java: int | None = None
    python: str | None = None

    def __str__(self) -> str:
        named = (("Java", self.java), ("Python", self.python))
        return " and ".join(f"{language} {version}" for language, version in named if version)


def in_use(target: Target) -> Versions:
    """The versions with which this machine would grade."""
    java = target.java_release or next((jdk.feature for jdk in homes.installed()), None)
    return Versions(
        java if "java" in target.languages else None,
        spelt(OWN.release) if "python" in target.languages else None,
    )


def held(target: Target, stated: Versions) -> Target:
    """Compiles for the stated Java if a JDK here can, and otherwise with the newest that there is."""
    can_hold = stated.java is not None and any(jdk.serves(stated.java) for jdk in homes.installed())
    return replace(target, java_release=stated.java if can_hold else None)


def warnings(stated: Versions, target: Target, grade: Grade) -> Iterator[str]:
    """Where the check that gave this grade, with this `held` target, could not keep to the stated versions."""
    if not grade.toolchain:
        return
    if grade.language == "java" and stated.java and target.java_release != stated.java:
        yield (
            f"Warning: this check used JDK {grade.toolchain}, but the final grading uses Java {stated.java}. "
            f"The score there may differ. To be sure of it, install JDK {stated.java}."
        )
    if grade.language == "python" and stated.python and release_of(grade.toolchain) != release_of(stated.python):
        yield (
            f"Warning: this check used Python {grade.toolchain}, but the final grading uses Python {stated.python}. "
            "What that version lacks may fail there, and score 0."
        )
        lacking = lacking_in(stated.python, grade.sources, grade.entry)
        yield from (f"  {feature}." for feature in lacking[:_MOST_NAMED])

"""Compiling a student's classes with the tests, so that what does not compile costs only the tests that need it.

javac refuses everything for one error, so it is asked in rounds. Say that Half.java lacks a semicolon. The first round
leaves that file out. In the second, the tests that use Half have errors, and each is replaced by one that fails with
the message about the semicolon. The third compiles, and the tests of the other classes run as usual.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.kinds.unit_tests.java import guard
from grader.engine.kinds.unit_tests.java.uncompiled_tests import excuse
from grader.engine.languages.java import building, jdk, owed_classes
from grader.engine.languages.java.building import Classes
from grader.engine.languages.java.compiler import JavacError, JavacFailure
from grader.engine.languages.java.entry_points import types_of
from grader.engine.languages.protocol import EntryPoint
from grader.engine.sandbox.isolation import Isolation

# javac reports errors of flow only once those of type are gone, and each thing taken out may bring new ones.
_MOST_ROUNDS = 12


@dataclass(frozen=True)
class CompiledTests:
    """The classes that compiled, and what was left out for the sake of them.

    `broken` has the error of each of the student's files that was left out. `lost` has the errors for which a test
    file, or a declaration in it, was left out. Both go by path.
    """

    classes: Classes
    notes: tuple[str, ...]
    lost: Mapping[str, Sequence[str]]
    broken: Mapping[str, Finding]


def compile_what_can_be(
    entry: EntryPoint,
    used: Sequence[Source],
    tests: Sequence[Source],
    target: Target,
    class_path: tuple[str, ...],
    isolation: Isolation,
) -> CompiledTests:
    """Compiles the student's files and the tests, leaving out what javac refuses.

    Raises BuildFailure only when none of the student's files that the tests use compiles.
    """
    release = target.releases.get("java")
    own = {source.path: guard.with_equals_watched(source) for source in used}
    tested = {source.path for source in (entry.source, *entry.companions)}
    remaining = {test.path: test for test in tests}
    lost: dict[str, Sequence[str]] = {}
    broken: dict[str, Finding] = {}
    why_absent: dict[str, str] = {}
    failures: list[JavacFailure] = []
    for _ in range(_MOST_ROUNDS + len(own)):
        sources = [*own.values(), *remaining.values()]
        try:
            classes, notes = building.build(sources, jdk.ready(release), release, isolation, class_path)
            errors: Sequence[JavacError] = owed_classes.borrowed(sources, target)
            if not errors:
                return CompiledTests(classes, notes, lost, broken)
            cause = ""
        except JavacFailure as failure:
            errors, cause = failure.errors, failure.cause
        errors = [_traced_back(guard.as_written(error), why_absent) for error in errors]
        of_the_student = [error for error in errors if error.file not in remaining]
        if not of_the_student:
            _excuse_tests(errors, remaining, lost)
            continue
        failures.append(JavacFailure(of_the_student, cause if len(of_the_student) == len(errors) else ""))
        at_fault = {error.file for error in of_the_student}
        if not at_fault <= own.keys() or tested.isdisjoint(own.keys() - at_fault):
            raise failures[0]
        for path in sorted(at_fault):
            its_errors = [error for error in of_the_student if error.file == path]
            broken[path] = JavacFailure(its_errors, failures[-1].cause).finding
            why = "\n".join(filter(None, [failures[-1].cause, its_errors[0].text]))
            why_absent |= dict.fromkeys(types_of(own.pop(path)), why)
    raise JavacFailure(errors)


def _traced_back(error: JavacError, why_absent: Mapping[str, str]) -> JavacError:
    """The error, or if it is about a class that was left out, one with the text of that class's own error."""
    absent = next((word for word in re.findall(r"[\w$]+", error.text) if word in why_absent), None)
    return replace(error, text=why_absent[absent]) if absent else error


def _excuse_tests(errors: Sequence[JavacError], remaining: dict[str, Source], lost: dict[str, Sequence[str]]) -> None:
    """Sets aside the parts of the `remaining` tests that have these errors, and adds to what is `lost`."""
    for path in dict.fromkeys(error.file for error in errors):
        excused = excuse(remaining[path], [error for error in errors if error.file == path], lost.get(path, ()))
        lost[path] = excused.lost
        if excused.source:
            remaining[path] = excused.source
        else:
            del remaining[path]

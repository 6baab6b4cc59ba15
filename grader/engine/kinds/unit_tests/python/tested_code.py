"""Which of a hand-in's files the tests are about."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.protocol import EntryPoint
from grader.engine.languages.python.entry_points import imported
from grader.engine.languages.python.owed_modules import owed_to
from grader.engine.languages.python.syntax import declarations
from grader.engine.languages.source_paths import distance, original_stem, set_aside, squash, stem

# A module of one of these names would steer the tests, or stand in for what runs them.
_RESERVED = {"conftest", "pytest", "_pytest", "pluggy", "unittest", "sitecustomize", "usercustomize"}


def without_tests(sources: Sequence[Source], tests: Sequence[Source]) -> list[Source]:
    """Leaves out the student's copies of the tests and their helpers, and the student's own tests."""
    taken = {stem(test.path) for test in tests} - {"__init__"}

    def is_left_out(source: Source) -> bool:
        name = original_stem(source.path)
        uses_a_framework = not {"pytest", "unittest"}.isdisjoint(imported(source))
        is_a_test = uses_a_framework and re.fullmatch(r"(?i)tests?(_.*)?|.*_tests?", name) is not None
        return is_a_test or name in taken or not _RESERVED.isdisjoint([name, *PurePosixPath(source.path).parts])

    return [source for source in sources if not is_left_out(source)]


def dotted_names(tests: Sequence[Source]) -> Iterator[str]:
    """What the tests import, and what they may load by a quoted name: "src.basket", "basket" or "src/basket.py"."""
    for test in tests:
        yield from imported(test)
        for quoted in re.findall(r"""(?<=["'])[\w./]+(?=["'])""", test.text):
            yield quoted.removesuffix(".py").replace("/", ".").strip(".")


def asked_for(target: Target) -> set[str]:
    """The names in the tests that may be the student's modules.

    A name from the standard library counts only if the student is to write such a module.
    """
    tests = target.files_in("python")
    names = {step for name in dotted_names(tests) for step in name.split(".")}
    to_write = {squash(name) for name in (target.program, *owed_to(tests, target))}
    return {name for name in names if name not in sys.stdlib_module_names or squash(name) in to_write}


def module_name(source: Source) -> str:
    path = PurePosixPath(source.path)
    return path.parent.name if path.name == "__init__.py" else original_stem(source.path)


def entries(sources: Sequence[Source], target: Target) -> list[EntryPoint]:
    """The files that may be the program: those of its name, else renamed ones, else another that the tests import."""
    program, tests = target.program, target.files_in("python")
    sources, asked = without_tests(sources, tests), asked_for(target)
    written = [source for source in sources if not declarations(source.text).empty]
    found = [source for source in written if squash(module_name(source)) == squash(program)]
    found = [source for source in found if _lies_where_it_is_imported(source, tests)] or found
    if not found and squash(program) in map(squash, asked):
        found = _renamed([source for source in written if module_name(source) not in asked], tests)
    if not found:
        # Some of the tests may need only the other modules.
        found = sorted((source for source in written if module_name(source) in asked), key=_preference)[:1]
    return [_entry(source, sources, asked) for source in found]


def _lies_where_it_is_imported(source: Source, tests: Sequence[Source]) -> bool:
    """Whether the file is a real attempt that lies in the package from which the tests import it.

    Of several files with the name, that is the one which the tests' own runner would take.
    """
    in_packages = tuple(f"/{name.replace('.', '/')}.py" for name in dotted_names(tests) if "." in name)
    is_an_attempt = not _is_unfinished(source) and not set_aside(source.path, module_name(source))
    return is_an_attempt and f"/{source.path}".endswith(in_packages)


def _is_unfinished(source: Source) -> bool:
    members = declarations(source.text).members
    return bool(members) and all(member.stub for member in members)


def _renamed(sources: Sequence[Source], tests: Sequence[Source]) -> list[Source]:
    """The files that define most of the names that the tests use. Where none defines any, it may be any script."""
    words = {word for test in tests for word in re.findall(r"\w+", test.text)}

    def likeness(source: Source) -> int:
        return len(words.intersection(re.findall(r"\b(?:def|class)\s+(\w+)", source.text)))

    best = max(map(likeness, sources), default=0)
    return [source for source in sources if likeness(source) == best]


def _entry(source: Source, sources: Sequence[Source], asked: set[str]) -> EntryPoint:
    by_name = {module_name(source): source}
    for other in sorted(sources, key=lambda other: (distance(other.path, source.path), _preference(other))):
        if module_name(other) in asked:
            by_name.setdefault(module_name(other), other)
    companions = tuple(by_name.values())[1:]
    return EntryPoint(source, module_name(source), unfinished=_is_unfinished(source), companions=companions)


def _preference(source: Source) -> tuple[object, ...]:
    is_a_copy = stem(source.path) != original_stem(source.path)
    return (
        set_aside(source.path, module_name(source)),
        -source.upload,
        not source.path.endswith(".py"),
        not is_a_copy,
        source.path,
    )

"""Which of a hand-in's classes the tests are about."""

import re
from collections.abc import Sequence

from grader.base.values.submission import Source
from grader.engine.languages.java import entry_points
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.entry_points import types_of
from grader.engine.languages.protocol import EntryPoint
from grader.engine.languages.source_paths import distance, original_stem, set_aside, squash

# A class in one of these packages would stand in for a part of JUnit, or of the launcher.
_RESERVED_PACKAGES = re.compile(r"(?:org\.(?:junit|hamcrest|opentest4j|apiguardian)|junit|grader)(?:\.|$)")
# A test that loads a class by anything but a plain string may mean any of the student's.
_BUILT_NAME = re.compile(r'\b(?:forName|loadClass)\((?!\s*"[\w.$]*"\s*[,)])')
_ASSERTING = {"Assert", "Assertions", "Assume", "Assumptions", "TestCase"}


def without_tests(sources: Sequence[Source], tests: Sequence[Source]) -> list[Source]:
    """Leaves out the student's copies of the tests and their helpers, and the student's own tests."""
    taken = {name for test in tests for name in types_of(test)}

    def is_left_out(source: Source) -> bool:
        file = declarations(source.text)
        is_a_test = "@Test" in source.text and any("junit" in item.name for item in file.imports)
        is_a_copy = entry_points.file_class(source) in taken
        return is_a_copy or bool(_RESERVED_PACKAGES.match(file.package)) or (is_a_test and not is_tested(source))

    def is_tested(source: Source) -> bool:
        return not asked_for(tests).isdisjoint(types_of(source))

    return [source for source in sources if not is_left_out(source)]


def asked_for(tests: Sequence[Source]) -> set[str]:
    """The simple names in the tests that may be the student's classes. A student's Test is not JUnit's @Test."""
    names: set[str] = set()
    # One file may name a class that a helper in another loads.
    loaded = entry_points.loaded_by_name("\n".join(test.text for test in tests))
    for test in tests:
        imports = declarations(test.text).imports
        written = [*entry_points.mentions(test.text), *(item.name for item in imports if item.static)]
        written += loaded
        of_libraries = {item.name.rpartition(".")[2] for item in imports if item.name.startswith(("java.", "javax."))}
        annotations = set(re.findall(r"^\s*@(\w+)", test.text, re.MULTILINE))
        names |= {step for name in written for step in name.split(".")} - of_libraries - annotations - _ASSERTING
    return names - {name for test in tests for name in types_of(test)}


def entries(sources: Sequence[Source], program: str, tests: Sequence[Source]) -> list[EntryPoint]:
    """The classes that may be the program: those of its name, else renamed ones, else another that the tests use."""
    sources, asked = without_tests(sources, tests), asked_for(tests)
    classes = [(source, name) for source in sources if source.text.strip() for name in types_of(source)]
    found = [(source, name) for source, name in classes if squash(name) == squash(program)]
    if not found and program in asked:
        found = _renamed([(source, name) for source, name in classes if name not in asked], program, tests)
    if not found:
        # Some of the tests may need only the other classes.
        found = sorted((pair for pair in classes if pair[1] in asked), key=lambda pair: _preference(*pair))[:1]
    if any(_BUILT_NAME.search(test.text) for test in tests):
        asked |= {name for source, name in classes if not set_aside(source.path, name)}
    return [_entry(source, name, classes, asked) for source, name in found]


def _renamed(classes: Sequence[tuple[Source, str]], program: str, tests: Sequence[Source]) -> list[tuple[Source, str]]:
    """The classes that have most of the methods that the tests call. A file of the program's name settles a tie."""
    called = {name for test in tests for name in re.findall(r"(\w+)\s*\(", test.text)}

    def likeness(source: Source, name: str) -> tuple[int, bool]:
        methods = {member.name for member in declarations(source.text).members if member.owner == name}
        return len(methods & called), squash(original_stem(source.path)) == squash(program)

    best = max((likeness(*pair) for pair in classes), default=(0, False))
    return [pair for pair in classes if any(best) and likeness(*pair) == best]


def _entry(source: Source, name: str, classes: Sequence[tuple[Source, str]], asked: set[str]) -> EntryPoint:
    """The entry point for one class. Its companions are the nearest files with the other classes that the tests use."""
    file = declarations(source.text)
    companions, defined = [], set(types_of(source))
    nearest_first = sorted(classes, key=lambda pair: (distance(pair[0].path, source.path), _preference(*pair)))
    for other, other_name in nearest_first:
        if other_name in asked and defined.isdisjoint(types_of(other)):
            companions.append(other)
            defined.update(types_of(other))
    methods = [member for member in file.members if member.owner == name]
    unfinished = bool(methods) and all(member.stub for member in methods)
    return EntryPoint(source, f"{file.package}.{name}".lstrip("."), unfinished=unfinished, companions=tuple(companions))


def _preference(source: Source, name: str) -> tuple[object, ...]:
    return set_aside(source.path, name), -source.upload, original_stem(source.path) != name, source.path

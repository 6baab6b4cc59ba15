"""Which of a course's unit tests a command runs, as entries of the key `tests`."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from grader.authoring.importing.draft import NotCarriedOver
from grader.authoring.importing.libraries import runs_tests
from grader.authoring.importing.old_course import OldCourse
from grader.authoring.importing.shell import Command, operands, option_values
from grader.engine.languages.source_paths import stem

_HAS_TESTS = re.compile(
    r"(?m)^\s*(?:async )?def test|^[^/*\n]*@(?:[\w.]+\.)?(?:Test|ParameterizedTest|TestFactory|RepeatedTest)\b"
    r"|\bextends TestCase\b"
)
_PYTESTS_VALUES = (
    "-k",
    "-m",
    "-p",
    "-c",
    "-o",
    "-W",
    "-n",
    "--tb",
    "--rootdir",
    "--maxfail",
    "--timeout",
    "--junitxml",
)
_MAVENS_NAMES = ("Test*", "*Test", "*Tests", "*TestCase")
CLASS_PATH = ("-cp", "-classpath", "--class-path", "--classpath")


def holds_tests(path: str, course: OldCourse) -> bool:
    return bool(_HAS_TESTS.search(course.text(path)))


def files_of_tests(course: OldCourse, suffix: str, folder: str = "") -> list[str]:
    return [path for path in course.sources(folder) if path.endswith(suffix) and holds_tests(path, course)]


def chosen_by(command: Command, course: OldCourse, folder: str) -> list[str] | None:
    """The entries of `tests` for what a command runs in `folder`, or None if it is no command for tests.

    Raises NotCarriedOver if they cannot be told.
    """
    words, named = command.arguments, operands(command.arguments, *CLASS_PATH)
    java = files_of_tests(course, ".java", folder)
    if command.tool == "pytest":
        entries = _by_pytest(words, course, folder)
    elif command.tool == "unittest":
        entries = _by_unittest(words, course, folder)
    elif command.tool == "python" and named and _is_a_file_of_tests(posixpath.join(folder, named[0]), course):
        path = posixpath.normpath(posixpath.join(folder, named[0]))
        entries = [f"{path}::{name}" for name in named[1:]] or [path]
    elif runs_tests(command):
        entries = _by_a_build_tool(command, java, course)
    elif command.tool == "java" and any("junit" in word.lower() for word in named):
        selected = option_values(words, "-c", "--select-class", "-m", "--select-method")
        selected += named[1:] if named[0].endswith("JUnitCore") else []
        entries = [entry for name in selected for entry in _in_java(name, java, course)] if selected else java
    else:
        return None
    if not entries:
        raise NotCarriedOver("the tests that it runs are not among the course's files")
    return list(dict.fromkeys(entries))


def _is_a_file_of_tests(path: str, course: OldCourse) -> bool:
    return any(files_of_tests(course, ".py", path))


def _by_pytest(words: list[str], course: OldCourse, folder: str) -> list[str]:
    if option_values(words, "-m", "--deselect", "--ignore") or "--doctest-modules" in words:
        raise NotCarriedOver("it chooses its tests by more than their names")
    entries = []
    for place in operands(words, *_PYTESTS_VALUES) or ["."]:
        name, _, test = place.partition("::")
        files = files_of_tests(course, ".py", posixpath.join(folder, name))
        files = [path for path in files if name.endswith(".py") or re.fullmatch("test_.*|.*_test", stem(path))]
        entries += [f"{path}::{test}" if test else path for path in files]
    return _with_keywords(entries, option_values(words, "-k"), course)


def _by_unittest(words: list[str], course: OldCourse, folder: str) -> list[str]:
    names = operands(words, "-k", "-s", "-p", "-t")
    if not names or names[0] == "discover":
        start = [*option_values(words, "-s"), *names[1:2], "."][0]
        pattern = [*option_values(words, "-p"), *names[2:3], "test*.py"][0]
        files = files_of_tests(course, ".py", posixpath.join(folder, start))
        entries = [path for path in files if fnmatchcase(posixpath.basename(path), pattern)]
    else:
        entries = [entry for name in names for entry in _in_a_module(name, course, folder)]
    return _with_keywords(entries, option_values(words, "-k"), course)


def _in_a_module(dotted: str, course: OldCourse, folder: str) -> Iterator[str]:
    """The entries for a name that unittest is given, such as tests.test_ring.RingTest.test_wraps."""
    steps = re.split(r"[./]", dotted.removeprefix("./").removesuffix(".py"))
    for count in range(1, len(steps) + 1):
        for path in files_of_tests(course, ".py", posixpath.join(folder, *steps[:count]) + ".py"):
            yield f"{path}::{'.'.join(steps[count:])}".removesuffix("::")


def _with_keywords(entries: list[str], expressions: list[str], course: OldCourse) -> list[str]:
    """The entries narrowed as by -k, where a word may be any part of the name of a test, its class or its file."""
    if not expressions:
        return entries
    keywords = [word for expression in expressions for word in re.split(r"\s+or\s+", expression.strip())]
    if not all(re.fullmatch(r"\w+", word) for word in keywords) or any("::" in entry for entry in entries):
        raise NotCarriedOver("it chooses its tests by more than a part of their names")
    chosen = []
    for path in entries:
        names = " ".join(re.findall(r"(?i)\b(?:def (?=test)|class )(\w+)", course.text(path)))
        for word in keywords:
            spellings = sorted(set(re.findall(f"(?i){word}", names)))
            chosen += [path] if word.lower() in stem(path).lower() else [f"{path}::*{one}*" for one in spellings]
    return chosen


def _by_a_build_tool(command: Command, files: list[str], course: OldCourse) -> list[str]:
    words = [word.removeprefix("-D") for word in command.arguments]
    if any(word.startswith(("groups=", "excludedGroups=")) or "!" in word for word in words):
        raise NotCarriedOver("it chooses its tests by more than their names")
    selected = [name for value in option_values(words, "test", "--tests") for name in value.split(",")]
    if selected:
        return [entry for name in selected for entry in _in_java(name.strip(), files, course)]
    return as_the_build_finds_them(files, is_maven=command.tool.startswith("mvn"))


def as_the_build_finds_them(files: list[str], *, is_maven: bool) -> list[str]:
    """The files of tests that a build runs. Gradle runs them all, and Maven those with certain names."""
    files = [path for path in files if "src/test/" in path] or files
    return [path for path in files if not is_maven or any(fnmatchcase(stem(path), name) for name in _MAVENS_NAMES)]


def _in_java(selector: str, files: Iterable[str], course: OldCourse) -> Iterator[str]:
    """The entries for a selector such as RingTest, shop.Ring*Test, RingTest#wraps+grows or Gradle's RingTest.wraps."""
    name, _, methods = re.sub(r"\.java$|\(.*", "", selector).replace("/", ".").replace("$", "#").partition("#")
    for path in files:
        dotted = "." + path.removesuffix(".java").replace("/", ".")
        names = (dotted, f".{''.join(re.findall(r'(?m)^package +([^;]+);', course.text(path)))}.{stem(path)}")
        owner, _, last = name.rpartition(".")
        if any(fnmatchcase(one, f"*.{name}") for one in names):
            patterns = [one.rpartition("#")[2] for one in methods.split("+")]
        elif any(fnmatchcase(one, f"*.{owner or '*'}") for one in names):
            patterns = [last]
        else:
            continue
        defined = set(re.findall(r"\b(?:void|class|>) +(\w+)", course.text(path)))
        for pattern in patterns:
            if not pattern or any(fnmatchcase(one, pattern) for one in defined):
                yield f"{path}::{pattern}".removesuffix("::*").removesuffix("::")

"""What the tests name in a string, where the compiler does not follow: a class to load, or a file to read."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from grader.base.values.submission import Source
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.entry_points import types_of
from grader.engine.languages.protocol import EntryPoint

# "shop.Basket", "shop.Basket$Item", or JUnit's "BasketTest#amounts". A bare "Basket" counts only where it is loaded.
_CLASS_NAME = re.compile(
    r"""(?P<loader>\b(?:forName|loadClass)\(\s*)?"
        (?P<package>(?:[a-z_]\w*\.)*)(?P<name>[A-Z]\w*)(?=(?P<member>[#$]\w)|")""",
    re.VERBOSE,
)
_SOURCE_ROOTS = ("src", "src/main/java")
_SOURCE_PATH = re.compile(r'"(?:\./)?((?:[\w-]+/)*\w+\.java)"')


def with_full_names(text: str, full_names: Mapping[str, str]) -> str:
    """The text with each quoted class name corrected to the one that the class really has.

    `full_names` gives that by simple name, for the classes of the student and of the tests.
    """

    def corrected(found: re.Match[str]) -> str:
        means_a_class = found["loader"] or found["package"] or found["member"]
        is_of_a_library = found["package"].startswith(("java.", "javax.", "org.junit."))
        if not means_a_class or is_of_a_library or found["name"] not in full_names:
            return found[0]
        return f'{found["loader"] or ""}"{full_names[found["name"]]}'

    return _CLASS_NAME.sub(corrected, text)


def sources_to_read(
    tests: Sequence[Source], entry: EntryPoint, used: Sequence[Source], program: str
) -> dict[str, bytes]:
    """The student's files by path in the working folder, where a test may read them to look for a forbidden word.

    A test may put a name together, so each lies wherever such a test is likely to look, and wherever one says.
    """
    by_class = {program: entry.source} | {name: source for source in used for name in types_of(source)}
    roots = {""} | {root for root in _SOURCE_ROOTS if any(re.search(r'["/]src\b', test.text) for test in tests)}
    packages = {"", *(declarations(test.text).package.replace(".", "/") for test in tests)}
    files = {
        str(PurePosixPath(root, package, f"{name}.java")): source
        for name, source in by_class.items()
        for root in sorted(roots)
        for package in sorted(packages)
    }
    for path in (PurePosixPath(found) for test in tests for found in _SOURCE_PATH.findall(test.text)):
        if path.stem in by_class:
            files[str(path)] = by_class[path.stem]
    return {path: source.text.encode() for path, source in files.items()}


def places_of_a_resource(path: str, package: str) -> set[str]:
    """Where on the class path a test in `package` may look for this data file.

    For src/test/resources/mazes/small.txt: there, at mazes/small.txt, at small.txt, and beside the test's class.
    """
    name = PurePosixPath(path).name
    below_resources = f"/{path}".rpartition("/resources/")[2].lstrip("/")
    return {path, below_resources, name, str(PurePosixPath(*package.split("."), name))}

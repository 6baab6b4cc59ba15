"""What the tests name in a string, where the compiler does not follow: a class to load, or a file to read."""

import re
from collections.abc import Iterator, Mapping, Sequence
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
_SOURCE_PATH = re.compile(r'"(?:\./)?((?:[\w-]+/)*\w+\.java)"')


def with_full_names(text: str, full_names: Mapping[str, str]) -> str:
    """`full_names` says, by simple name, what each class of the student and of the tests is really called."""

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
    """The student's files that a test names, perhaps to look for a forbidden word, by path in the working folder."""
    by_class = {program: entry.source} | {name: source for source in used for name in types_of(source)}
    files: dict[str, bytes] = {}
    for test in tests:
        for path in map(PurePosixPath, _SOURCE_PATH.findall(test.text)):
            if path.stem in by_class:
                files |= dict.fromkeys(_places_of_a_source(path, test), by_class[path.stem].text.encode())
    return files


def _places_of_a_source(path: PurePosixPath, test: Source) -> Iterator[str]:
    """A bare name may be the last step of `Path.of("src", "main", "java", "Basket.java")`."""
    yield str(path)
    if len(path.parts) == 1:
        package = declarations(test.text).package.split(".")
        yield from (str(PurePosixPath(root, *package, path)) for root in ("src", "src/main/java"))


def places_of_a_resource(path: str, package: str) -> set[str]:
    """Where on the class path a test in `package` may look for this data file.

    For src/test/resources/mazes/small.txt: there, at mazes/small.txt, at small.txt, and beside the test's class.
    """
    name = PurePosixPath(path).name
    below_resources = f"/{path}".rpartition("/resources/")[2].lstrip("/")
    return {path, below_resources, name, str(PurePosixPath(*package.split("."), name))}

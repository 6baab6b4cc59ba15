"""Telling when the release of Java, and not the program, is why it does not build or run."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from grader.base.errors import GraderFault
from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.java import entry_points, jdk
from grader.engine.languages.java.compiler import JavacError, compile_classes
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.jdk import Jdk
from grader.engine.languages.protocol import BuildFailure, EntryPoint, Outline, VersionGap
from grader.engine.sandbox.isolation import Isolation

_LONG_TERM = (11, 17, 21, 25)
_PREVIEW = re.compile(r"error: (.+?) (?:is|are) a preview (?:feature|API)")
_MOST_TEXT = 2_000
# These still compile, and since the given release only throw.
_WITHDRAWN = {"java.lang.Thread.stop": 20, "java.lang.System.setSecurityManager": 18}


def cause(
    sources: Sequence[Source], errors: Sequence[JavacError], installed: Jdk, asked: int | None, isolation: Isolation
) -> str:
    """A sentence to put before javac's errors, or "" where the release has nothing to do with them.

    A newer JDK, if one is installed, is simply tried. Otherwise the source and the errors are searched for what is
    known to be new.
    """
    release, in_force = asked or installed.feature, _in_force(installed, asked)
    newer = [addition for addition in _additions(sources, errors) if addition[0] > release]
    if newer:
        since, what = max(newer, key=lambda addition: addition[0])
        return f"{what}, which needs Java {since}. {in_force}"
    sufficient = _first_that_compiles(sources, release, isolation)
    if sufficient:
        return f"The program compiles as Java {sufficient}. {in_force}"
    for error in errors:
        preview = _PREVIEW.search(error.text[:_MOST_TEXT])
        if preview:
            return f"{error.file}:{error.line} uses {preview[1]}, only a preview in Java {release}. {in_force}"
    return ""


def require_startable(entry: EntryPoint, sources: Sequence[Source], target: Target, installed: Jdk) -> None:
    """Raises BuildFailure if the entry point's main method is of a form that the release cannot start.

    A class with `void main()` compiles on any Java. Whether it starts must follow the release, and not the JDK.
    """
    if (target.releases.get("java") or installed.feature) >= entry_points.FIRST_MODERN_MAIN:
        return
    mains = entry_points.main_methods(entry, sources)
    if any(main.modern_main for main in mains) and not any(main.classic_main for main in mains):
        message = (
            f"{entry.source.path} has no public static void main(String[] args), and its kind of main method needs "
            f"Java {entry_points.FIRST_MODERN_MAIN}. {_in_force(installed, target.releases.get('java'))}"
        )
        raise BuildFailure(Finding("compile-error", message, file=entry.source.path))


def gaps(outline: Outline) -> tuple[VersionGap, ...]:
    """The program's calls of methods that still compile, but only throw in later releases."""
    found = []
    for use in outline.uses:
        if use.kind == "call" and use.name in _WITHDRAWN:
            message = f"{use.file}:{use.line} calls {use.name}, which stopped working in Java {_WITHDRAWN[use.name]}."
            found.append(VersionGap(use.file, use.line, message, ("UnsupportedOperationException",)))
    return tuple(found)


def _in_force(installed: Jdk, asked: int | None) -> str:
    """A sentence that says which release the program was built for, and why."""
    if asked:
        return f"This assignment is graded with Java {asked}."
    return f"It was built with Java {installed.feature}, the newest that the grader has here."


def _first_that_compiles(sources: Sequence[Source], release: int, isolation: Isolation) -> int | None:
    """The first later release, of the long-term ones and the newest, for which the sources compile."""

    def compiles(later: int) -> bool:
        with suppress(BuildFailure, GraderFault):
            return bool(compile_classes(sources, jdk.ready(), later, isolation))
        return False

    newest = jdk.ready().feature
    if newest <= release or not compiles(newest):
        return None
    return next((later for later in _LONG_TERM if release < later < newest and compiles(later)), newest)


def _additions(sources: Sequence[Source], errors: Sequence[JavacError]) -> Iterator[tuple[int, str]]:
    """Each recent addition to Java that the program uses: the release that brought it, and words for the use."""
    for source in sources:
        file = declarations(source.text)
        # A brace too many also leaves main outside its class.
        stray_brace = file.broken and source.text.count("{") != source.text.count("}")
        if file.compact and not stray_brace:
            yield 25, f"{source.path} has its main method outside any class"
        for item in file.imports:
            if item.name.startswith("module "):
                yield 25, f"{source.path}:{item.line} imports a module"
    for error in errors:
        for since, what, sign in _known_additions():
            if sign.search(error.text[:_MOST_TEXT]):
                yield since, f"{error.file}:{error.line} uses {what}"


@cache
def _known_additions() -> list[tuple[int, str, re.Pattern[str]]]:
    """The rows of releases.txt: a release, what it added, and a pattern for an older javac's error."""
    lines = Path(__file__).with_name("releases.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [(int(since), what, re.compile(sign, re.DOTALL)) for since, what, sign in rows]

"""Compiles a Java program, and tries again where it fails only because this machine differs from the student's.

There are two such causes: an unused import of a library that only the student has, and a clash with something that a
later Java has added to its library.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from grader.base.values.submission import Source
from grader.engine.languages.java import bytecode, entry_points, homes, releases
from grader.engine.languages.java.compiler import JavacError, JavacFailure, compile_classes
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.jdk import Jdk
from grader.engine.languages.java.syntax import Import
from grader.engine.sandbox.isolation import Isolation, on_pipes

Classes = dict[str, bytes]
"""The code of each class, by its binary name."""

_MISSING_PACKAGE = re.compile(r"error: package [\w$.]+ (?:does not exist|is not visible)")
# The errors that a later library can bring about in a program that used to compile.
_CLASH = re.compile(r"cannot implement|cannot override|name clash|is ambiguous|are incompatible")


def build(
    sources: Sequence[Source], installed: Jdk, asked: int | None, isolation: Isolation, class_path: tuple[str, ...] = ()
) -> tuple[Classes, tuple[str, ...]]:
    """Compiles the sources, and returns the classes with notes on any second try. Raises BuildFailure.

    `asked` is the assignment's `java_release`.
    """
    release = asked or installed.feature
    try:
        return compile_classes(sources, installed, release, isolation, class_path), ()
    except JavacFailure as failure:
        errors = failure.errors
    sources, notes = _without_unused_imports(sources, errors)
    if notes:
        try:
            return compile_classes(sources, installed, release, isolation, class_path), notes
        except JavacFailure as failure:
            # A name that is now unknown may have come from one of those packages, so their errors stay.
            if not any("cannot find symbol" in error.text for error in failure.errors):
                errors = failure.errors
    clashes = any(_CLASH.search(error.text) for error in errors)
    if clashes and release > homes.OLDEST and installed.serves(homes.OLDEST):
        with suppress(JavacFailure):
            note = (
                f"It clashes with additions to the library of Java {release}, so it was built as Java {homes.OLDEST}."
            )
            return compile_classes(sources, installed, homes.OLDEST, isolation, class_path), (*notes, note)
    raise JavacFailure(errors, releases.cause(sources, errors, installed, asked, isolation))


def files_for_the_lanes(classes: Classes) -> dict[str, bytes]:
    """The sandbox's files for these classes.

    Each class is there twice: in the terminal lane's class path, and by its name for the warm lane's own loader.
    """
    files = {}
    for name, code in classes.items():
        files[f"classes/{name.replace('.', '/')}.class"] = bytecode.redirect_console(code) if on_pipes() else code
        files[f"warm/{name}"] = bytecode.redirect_exits(code)
    return files


def _without_unused_imports(
    sources: Sequence[Source], errors: Sequence[JavacError]
) -> tuple[list[Source], tuple[str, ...]]:
    """The sources without their unused imports of missing packages, and a note on each import that was removed.

    An IDE adds imports from libraries that only the student has, such as JavaFX, and leaves them when unused.
    """
    missing = {(error.file, error.line) for error in errors if _MISSING_PACKAGE.search(error.text)}
    tidied, notes = [], []
    for source in sources:
        text = source.text
        for item in declarations(source.text).imports:
            if (source.path, item.line) not in missing or not _is_named_in(item, errors):
                continue
            rest = _without(item, text)
            if rest != text and not _is_used(item, rest):
                text = rest
                notes.append(
                    f"{source.path}:{item.line} imports {item.written}, which is not available here and is never used. "
                    "It was built without that import."
                )
        tidied.append(replace(source, text=text))
    return tidied, tuple(notes)


def _is_named_in(item: Import, errors: Sequence[JavacError]) -> bool:
    """Whether an error names this import's package. That tells apart imports that share a line."""
    for error in errors:
        missing = re.search(r"error: package ([\w$.]+)", error.text)
        if missing and f"{item.name}.".startswith(f"{missing[1]}."):
            return True
    return False


def _without(item: Import, text: str) -> str:
    """The text without this import. Every other line keeps its number."""
    lines = text.split("\n")
    name = r"\s*\.\s*".join(map(re.escape, item.written.split(".")))
    rest = "\n".join(lines[item.line - 1 :])
    rest = re.sub(rf"\bimport\s+(?:static\s+)?{name}\s*;", lambda found: "\n" * found[0].count("\n"), rest, count=1)
    return "\n".join([*lines[: item.line - 1], rest])


def _is_used(item: Import, text: str) -> bool:
    """Whether the code uses the imported name, which without its import might fall to another class.

    A wildcard counts as unused, since only the compiler can tell.
    """
    simple = item.name.rpartition(".")[2]
    return not item.wildcard and simple in entry_points.mentions(text)

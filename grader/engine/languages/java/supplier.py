"""Putting the instructor's Java files into the packages in which a hand-in needs them.

An IDE has its student put every file into a package. Say that Link.java and Tester.java are given with no package
line, and the hand-in holds hw3.Chain and an edited hw3.Tester. Both given files then get "package hw3;" at the start
of their first line, so that every line keeps its number.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from tree_sitter import Node

from grader.base.values.submission import Source
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.entry_points import mentions, types_of
from grader.engine.languages.java.syntax import TYPES, name_of, parse, parts, replaced, unescaped
from grader.engine.languages.source_paths import stem
from grader.engine.languages.supplier import Supplier, beside, likeliest


class JavaSupplier(Supplier):
    def is_copy(self, source: Source, given: Source) -> bool:
        """Whether the two files declare a class of one name, whatever the files are called."""
        return not _types(source).isdisjoint(_types(given))

    def remainder(self, copy: Source, given: Sequence[Source]) -> Source | None:
        """The copy without the given classes, or None if it has no other.

        A student may have pasted a given class into a file of their own, or their own class into a given file.
        """
        taken = {name for file in given for name in _types(file)}
        if _types(copy) <= taken:
            return None
        given_classes = [node for node in parts(parse(copy.text)) if node.type in TYPES and name_of(node) in taken]
        path = copy.path
        if stem(path) in taken:
            path = str(PurePosixPath(path).with_name(f"{stem(path)} (own part).java"))
        return replace(copy, path=path, text=_without(copy.text, given_classes))

    def placed(
        self, given: Sequence[Source], own: Sequence[Source], copies: Sequence[Source], entries: Collection[str]
    ) -> dict[Source, Source]:
        placed: dict[Source, Source] = {}
        for file in given:
            its_copies = [copy for copy in copies if self.is_copy(copy, file)]
            for package in _packages_for(file, given, own, its_copies, is_entry=file.path in entries):
                imports = [line for copy in its_copies if _package(copy) == package for line in _own_imports(copy, own)]
                moved = _in_package(file, package, imports)
                neighbours = [source for source in own if _package(source) == package]
                if neighbours:
                    moved = beside(moved, likeliest([one for one in neighbours if _uses(file, one)] or neighbours))
                placed[moved] = file
        return placed


def _types(source: Source) -> set[str]:
    return set(types_of(source))


def _package(source: Source) -> str:
    return declarations(source.text).package


def _uses(user: Source, used: Source) -> bool:
    return not _types(used).isdisjoint(mentions(user.text))


def _names_package(source: Source, package: str) -> bool:
    """Whether a file names the package, in an import or in the full name of a class."""
    return bool(package) and re.search(rf"(?<![\w$.]){re.escape(package)}\s*\.\s*[A-Z*]", source.text) is not None


def _packages_for(
    file: Source, given: Sequence[Source], own: Sequence[Source], copies: Sequence[Source], *, is_entry: bool
) -> list[str]:
    """The packages to put a given file in: where the student keeps a copy, or else beside the code it works with."""
    home = _package(file)

    def is_in_use(package: str) -> bool:
        if any(_package(source) == package or _names_package(source, package) for source in own):
            return True
        return any(_own_imports(copy, own) for copy in copies if _package(copy) == package)

    kept_in = set(filter(is_in_use, map(_package, copies)))
    if any(_names_package(source, home) for source in (*own, *given)):
        return sorted({home} if is_entry else {home, *kept_in})
    if kept_in:
        return sorted(kept_in)
    family = [other for other in given if _package(other) == home]
    if any(_names_package(other, _package(source)) for other in family for source in own):
        return [home]
    partners = [source for source in own if is_entry and _uses(file, source)]
    if not partners:
        partners = [source for source in own if any(_uses(source, other) or _uses(other, source) for other in family)]
    return sorted(set(map(_package, partners))) or [home]


def _own_imports(copy: Source, own: Sequence[Source]) -> list[str]:
    """The imports by which a copy reaches the student's classes in another package."""
    reachable = {f"{_package(source)}.{name}" for source in own for name in (*_types(source), "*")}
    names = [item.written for item in declarations(copy.text).imports if not item.static]
    return [f"import {name}; " for name in names if name in reachable]


def _in_package(file: Source, package: str, imports: Sequence[str]) -> Source:
    if package == _package(file) and not imports:
        return file
    old_line = [node for node in parts(parse(file.text)) if node.type == "package_declaration"]
    new_line = f"package {package}; " if package else ""
    return replace(file, text=new_line + "".join(dict.fromkeys(imports)) + _without(file.text, old_line))


def _without(text: str, nodes: Sequence[Node]) -> str:
    """The text without these nodes. Every other line keeps its number."""
    data = unescaped(text).encode()
    for node in reversed(nodes):
        data = replaced(data, node)
    return data.decode(errors="replace")

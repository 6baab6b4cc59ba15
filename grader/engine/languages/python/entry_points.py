"""Which Python files may be the program, and which others it imports."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.protocol import EntryPoint
from grader.engine.languages.python.syntax import PythonDeclarations, declarations
from grader.engine.languages.source_paths import original_stem, set_aside, squash, stem

_TEST_TOOLS = {"unittest", "pytest", "setuptools"}
_LONGEST_NAME = 20
_MAIN_GUARD = r"""(?m)^if[ (]+__name__ *== *["'](.{0,20}?)["']"""


def imported(source: Source) -> Iterator[str]:
    """The dotted names that a file imports, without leading dots. `from a import b` gives both a and a.b."""
    return filter(None, (name.lstrip(".") for name in declarations(source.text).imports))


def has_relative_import(entry: EntryPoint) -> bool:
    return any(name.startswith(".") for name in declarations(entry.source.text).imports)


def importable(sources: Sequence[Source]) -> dict[str, Source]:
    """Lays out the files for the sandbox: each under its own path, and under any other at which an import looks for it.

    Of shapes.py and a later upload shapes-1.py, `import shapes` finds the later, and the other is "shapes (older).py".
    """
    newest: dict[str, Source] = {}
    for source in sorted(sources, key=_claim_to_its_name):
        newest[str(PurePosixPath(source.path).with_name(f"{original_stem(source.path)}.py"))] = source
    paths = {}
    for source in sources:
        displaced = newest.get(source.path, source) != source
        paths[source.path.removesuffix(".py") + " (older).py" if displaced else source.path] = source
    paths |= newest
    wanted = {name.partition(".")[0] for source in sources for name in declarations(source.text).imports}
    return paths | _hoisted(paths, wanted)


def _claim_to_its_name(source: Source) -> tuple[int, bool, bool]:
    return source.upload, source.path.endswith(".py"), stem(source.path) == original_stem(source.path)


def _hoisted(paths: Mapping[str, Source], wanted: set[str]) -> dict[str, Source]:
    """Paths in the top folder for the `wanted` modules that the student reached by sys.path or an IDE's settings."""
    at_top = {stem(path.partition("/")[0]) for path in paths}
    wanted = wanted - at_top - sys.stdlib_module_names
    homes: dict[str, list[str]] = {}
    hoisted = {}
    for path in sorted(paths, key=lambda path: (set_aside(path, stem(path)), path.count("/"), path)):
        steps = path.split("/")
        for i, name in enumerate(map(stem, steps)):
            if name in wanted and homes.setdefault(name, steps[:i]) == steps[:i]:
                hoisted["/".join(steps[i:])] = paths[path]
                break
    return hoisted


class Modules:
    """Finds the student's own modules as the launcher's search path would."""

    def __init__(self, entry: Source, sources: Sequence[Source]) -> None:
        self._paths = importable(sources)
        self._folders = [folder.parts for folder in PurePosixPath(entry.path).parents]

    def find(self, name: str, importer: Source) -> list[Source]:
        """The files that importing a name runs: its packages, and the module."""
        steps = name.lstrip(".").split(".")[:_LONGEST_NAME]
        # Each leading dot of a relative import climbs one folder.
        level = len(name) - len(name.lstrip("."))
        if level:
            folders = [folder.parts for folder in PurePosixPath(importer.path).parents][level - 1 : level]
        elif steps[0] in sys.builtin_module_names:
            folders = []
        elif steps[0] in sys.stdlib_module_names:
            # Only a file beside the entry point hides a module of the library.
            folders = self._folders[:1]
        else:
            folders = self._folders
        for folder in folders:
            places = ("/".join((*folder, *steps[: i + 1])) for i in range(len(steps)))
            paths = (path for place in places for path in (f"{place}/__init__.py", f"{place}.py"))
            found = [self._paths[path] for path in paths if path in self._paths]
            if found:
                return found
        return []


def needed(entry: EntryPoint, sources: Sequence[Source]) -> list[Source]:
    """The files that the entry point imports, directly or not, after its own."""
    modules, found = Modules(entry.source, sources), [entry.source, *entry.companions]
    seen = set(found)
    for source in found:
        for name in declarations(source.text).imports:
            found += [module for module in modules.find(name, source) if module not in seen]
            seen.update(found[len(seen) :])
    return found


def entries(sources: Sequence[Source], target: Target, methods: Sequence[str] = ()) -> list[EntryPoint]:
    """The classes and modules that may have these `methods`. With no methods, the files that may be started."""
    found: list[EntryPoint] = []
    for source in sources:
        file = declarations(source.text)
        if not file.empty:
            found += _callable_entries(source, file, target, methods) if methods else [_script(source, file, target)]
    return found


def _is_named(source: Source, target: Target) -> bool:
    return squash(original_stem(source.path)) == squash(target.program)


def _script(source: Source, file: PythonDeclarations, target: Target) -> EntryPoint:
    """The entry point for running a file, with the reason if it probably is not the program."""
    path = PurePosixPath(source.path)
    name = path.parent.name if path.name == "__main__.py" and path.parent.name else original_stem(source.path)
    lacks, guessed = "", False
    guarded_for = re.findall(_MAIN_GUARD, source.text)
    if not _TEST_TOOLS.isdisjoint(file.imports) and not _is_named(source, target):
        lacks = "is a unit test or a set-up script"
    elif not (file.acts or file.broken):
        lacks, guessed = "only defines things, and calls none of them", True
    elif guarded_for and "__main__" not in guarded_for:
        lacks, guessed = f'compares __name__ with "{guarded_for[0]}", but it is "__main__" when the file is run', True
    unfinished = any(member.stub and (member.parameters or member.name == "main") for member in file.members)
    return EntryPoint(source, name, lacks, unfinished, guessed)


def _callable_entries(
    source: Source, file: PythonDeclarations, target: Target, methods: Sequence[str]
) -> list[EntryPoint]:
    """The classes that have a wanted method. An entry with no class name stands for the module's own functions."""
    wanted = set(map(squash, methods))
    stubs: dict[str, list[bool]] = {name: [] for name in file.classes if squash(name) == squash(target.program)}
    for member in file.members:
        if squash(member.name) in wanted:
            stubs.setdefault(member.owner, []).append(member.stub)
    if stubs:
        # The module's own functions count only where no class will do.
        names = [name for name in stubs if name] or [""]
        return [EntryPoint(source, name, unfinished=bool(stubs[name]) and all(stubs[name])) for name in names]
    if file.broken:
        offers = any(f"def{method}" in squash(source.text) for method in wanted)
        return [EntryPoint(source, "", "" if offers or _is_named(source, target) else "has a syntax error")]
    if _is_named(source, target):
        return [EntryPoint(source, next(iter(file.classes), ""), f"has no method {methods[0]}")]
    return []

"""Python's side of the Language protocol. It joins the modules of this package to build and launch a program."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Literal

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.protocol import EntryPoint, Lane, Language, Outline, Program
from grader.engine.languages.python import (
    building,
    entry_points,
    interpreters,
    launch_needs,
    launching,
    owed_modules,
    packages,
)
from grader.engine.languages.python.dialect import DIALECT, other_names
from grader.engine.languages.python.interpreters import OWN, Interpreter, release_of
from grader.engine.languages.python.loops import loops
from grader.engine.languages.python.outline import outline
from grader.engine.languages.python.settings import PythonSettings
from grader.engine.languages.python.supplier import PythonSupplier
from grader.engine.languages.python.tokens import tokens
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation, on_pipes

# Cases share all of Python's library, and a fresh process costs little.
_PASSES_TO_DRAW = 4


class Python(Language):
    echo = Source("echo.py", "python", "print(input())")
    dialect = DIALECT
    supplier = PythonSupplier()
    other_names = staticmethod(other_names)
    entries = staticmethod(entry_points.entries)
    entries_to_call = staticmethod(entry_points.entries)
    needed = staticmethod(entry_points.needed)
    taken_from = staticmethod(owed_modules.taken_from)
    loops = staticmethod(loops)
    tokens = staticmethod(tokens)

    def outline(self, sources: Sequence[Source]) -> Outline:
        return replace(outline(sources), gaps=building.gaps(sources))

    def version(self, target: Target | None = None) -> str:
        return OWN.version

    def other_toolchains(self) -> list[tuple[str, str]]:
        other = interpreters.newer()
        if not other:
            return []
        return [("newer Python", f"{other.version} at {other.executable}, for programs that need it")]

    def install_libraries(self, target: Target) -> list[str]:
        folder = packages.environment(target.libraries, OWN)
        return packages.versions(folder) if folder else []

    def build(self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        return self._build("run", entry, sources, target, isolation)

    def build_to_call(
        self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation, classes: Sequence[str]
    ) -> Program:
        return self._build("call", entry, sources, target, isolation)

    def _build(
        self,
        mode: Literal["run", "call"],
        entry: EntryPoint,
        sources: Sequence[Source],
        target: Target,
        isolation: Isolation,
    ) -> Program:
        modules = entry_points.importable(sources)
        path = next(path for path, source in modules.items() if source == entry.source)
        used = entry_points.needed(entry, sources)
        python, notes = building.build(used, isolation, target.libraries)
        folder = packages.environment(target.libraries, python)
        libraries = (folder,) if folder else ()
        installed = packages.modules(folder) if folder else set()
        own = {part for path in modules for part in PurePosixPath(path).with_suffix("").parts}
        barriers = owed_modules.barriers(owed_modules.owed_to(used, target) - own, installed)
        in_place = modules | {str(PurePosixPath(path).with_name(f"{name}.py")): file for name, file in barriers.items()}
        files = {f"src/{path}": source.text.encode() for path, source in in_place.items()} | launching.launchers(python)
        needs = launch_needs.assess(used, own | barriers.keys(), installed)
        settings = PythonSettings(
            mode=mode,
            path=path,
            name=entry.name,
            package=_package(entry, path),
            imports=needs.imports,
            has_finalizers=needs.finalizers,
        )
        return Program(
            entry=entry,
            files=files,
            runtime=(*python.paths, *libraries),
            settings=settings,
            cold=needs.cold,
            home=python.executable,
            version=python.version,
            notes=notes,
            folder="src",
            uses_chance=needs.chance,
            passes_to_draw=_PASSES_TO_DRAW,
            sources=tuple(modules.values()),
            libraries=libraries,
        )

    def kept_apart(self, program: Program) -> Program | None:
        if not isinstance(program.settings, PythonSettings) or program.settings.forks or on_pipes():
            return None
        return replace(program, settings=replace(program.settings, forks=True))

    def launch(self, program: Program, box: Box, lane: Lane) -> Command:
        # What makes a program cold is either a module that it imports, or its use of a descriptor.
        direct = program.cold is not None and program.cold not in sys.stdlib_module_names
        python = Interpreter(program.home, release_of(program.version))
        command = launching.command(python, box, lane, f"{box.root}/src", *program.settings.arguments(lane))
        return replace(launching.with_libraries(command, program.libraries), reads_directly=direct)


def _package(entry: EntryPoint, path: str) -> str:
    """The package to run the entry point in, or "" if it has no relative import."""
    if not entry_points.has_relative_import(entry):
        return ""
    return ".".join(("src", *PurePosixPath(path).parent.parts))


LANGUAGE: Language = Python()

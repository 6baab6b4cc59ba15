"""Putting a student's modules together with the tests, and launching them."""

import json
import marshal
import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import MAGIC_NUMBER
from pathlib import Path, PurePosixPath

from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.kinds.unit_tests.python import pytest_copy, tested_code
from grader.engine.kinds.unit_tests.python.layout import (
    has_settings,
    lay_out,
    needs_pytest,
    needs_unittest,
    taken_by_name,
    without_calls_of_its_tests,
)
from grader.engine.kinds.unit_tests.python.members import members
from grader.engine.kinds.unit_tests.recipe import (
    VERDICTS_ONLY,
    Member,
    UnitTestRecipe,
    left_out_note,
    with_gradescopes_folders_here,
)
from grader.engine.languages.protocol import BuildFailure, EntryPoint, Lane, Program
from grader.engine.languages.python import building, entry_points, launch_needs, launching, packages
from grader.engine.languages.python.interpreters import Interpreter, release_of
from grader.engine.languages.python.owed_modules import owed_to
from grader.engine.languages.python.settings import PythonSettings
from grader.engine.languages.source_paths import stem
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation, on_pipes

_PACKAGE = "_unit_tests"
_A_TEST = re.compile(r"\bdef (?:test|runTest|load_tests)|\bclass .*Test")
# The header of a compiled module that Python uses without comparing it with its source, as in PEP 552.
_UNCHECKED_PYC = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# As in ["python3", "lab.py"] or "echo 5 | python lab.py". A first line "#!/usr/bin/env python3" is none.
_PYTHON_COMMAND = re.compile(r"""["'|;&] *python3?["' ]""")


@dataclass(frozen=True, kw_only=True)
class UnitTestSettings(PythonSettings):
    working_folder: Mapping[str, bytes]
    search: tuple[str, ...]
    """The folders on this machine that hold the framework."""


class PythonTestRecipe(UnitTestRecipe):
    launcher = Path(__file__).parent / "inside" / "launcher.py"
    """The file whose `run` the lanes call. In the sandbox it lies in one package with the modules of inside/."""

    def members(self, text: str) -> list[Member]:
        return members(text)

    def to_load(self, files: Sequence[Source]) -> list[Source]:
        """The modules that seem to hold tests.

        Looking in a module runs it, and a helper such as a course's own runner is not meant for that.
        """
        modules = [file for file in super().to_load(files) if stem(file.path) != "__main__"]
        likely = [file for file in modules if "test" in stem(file.path).lower() or _A_TEST.search(file.text)]
        return modules if has_settings(files) or not likely else likely

    def preloaded(self, target: Target) -> tuple[str, ...]:
        """The modules that the warm lane loads once: the framework, and the launcher's part for it."""
        names = ("rehearsal", "with_pytest") if needs_pytest(target.files) else ("with_unittest",)
        return tuple(f"{_PACKAGE}.{name}" for name in names)

    def entries(self, sources: Sequence[Source], target: Target) -> list[EntryPoint]:
        return tested_code.entries(sources, target)

    def build(self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        tests, data = target.files_in("python"), target.files_in("")
        sources = tested_code.without_tests(sources, tests)
        used = entry_points.needed(entry, sources)
        python, notes, broken = _first_that_compiles(entry, used, target, isolation)
        folder = packages.environment(target.libraries, python)
        libraries = (folder,) if folder else ()
        installed = packages.modules(folder) if folder else set()
        layout = lay_out(entry, sources, used, target, installed)
        with_pytest = needs_pytest(target.files)
        manifest = {
            "for_pytest": [test.path for test in tests if with_pytest and not needs_unittest(test)],
            "students": {path: source.path for path, source in layout.files.items() if source.path},
            "tests": [file.path for file in (*tests, *data)],
            "program": target.program,
            "verdicts_only": VERDICTS_ONLY in target.details,
            "search": layout.search,
            "subjects": layout.subjects,
            "owed": sorted(owed_to(tests, target)),
            "taken": list(taken_by_name(tests)),
            "libraries": sorted({name for test in tests for name in entry_points.imported(test)}),
            "words": sorted({word for test in tests for word in re.findall(r"[^\W\d]\w*", test.text)}),
            "from_gradescope": any("check_submitted_files" in test.text for test in tests),
            "starts_python": any(_PYTHON_COMMAND.search(source.text) for source in (*tests, *used)),
        }
        fitted = (without_calls_of_its_tests(with_gradescopes_folders_here(test)) for test in tests)
        working_folder = layout.files | {file.path: file for file in (*fitted, *data)}
        own = {part for path in working_folder for part in PurePosixPath(path).with_suffix("").parts}
        needs = launch_needs.assess([*used, *tests], own, installed)
        settings = UnitTestSettings(
            mode="harness",
            path=self.launcher.name,
            name="",
            package=_PACKAGE,
            forks=True,
            imports=(*needs.imports, *self.preloaded(target)),
            has_finalizers=True,
            working_folder={path: source.text.encode() for path, source in working_folder.items()},
            search=(str(pytest_copy.ready()),) if with_pytest and "pytest" not in installed else (),
        )
        return Program(
            entry=entry,
            files={
                **_package_of(self.launcher),
                f"{_PACKAGE}/manifest.json": json.dumps(manifest).encode(),
                **launching.launchers(python),
            },
            runtime=(*python.paths, *libraries, *settings.search),
            settings=settings,
            cold="unit tests, on a system with no fork" if on_pipes() else needs.cold,
            home=python.executable,
            version=python.version,
            notes=(*notes, *map(left_out_note, broken.values())),
            left_out=next(iter(broken.values()), None),
            folder="src",
            uses_chance=needs.chance,
            sources=tuple(source for source in sources if source.path not in broken),
            libraries=libraries,
        )

    def install(self, target: Target) -> list[str]:
        return [*super().install(target), *(pytest_copy.version() for _ in self.packages_needed(target))]

    def packages_needed(self, target: Target) -> set[str]:
        return {"pytest"} if needs_pytest(target.files) else set()

    def tools(self) -> Mapping[str, Callable[[], str]]:
        return {"pytest": pytest_copy.version}

    def launch(self, program: Program, box: Box, lane: Lane) -> Command:
        settings = program.settings
        assert isinstance(settings, UnitTestSettings)
        python = Interpreter(program.home, release_of(program.version))
        command = launching.command(python, box, lane, f"{box.root}/{_PACKAGE}", *settings.arguments(lane))
        env = {**command.env, "PYTHONPATH": os.pathsep.join((*settings.search, box.root))}
        return launching.with_libraries(replace(command, env=env, files=settings.working_folder), program.libraries)


def _first_that_compiles(
    entry: EntryPoint, used: Sequence[Source], target: Target, isolation: Isolation
) -> tuple[Interpreter, tuple[str, ...], dict[str, Finding]]:
    """Builds from the first tested module that compiles, which is enough to go on.

    Returns the Python to run on, the notes, and by path the errors of the modules that were tried before it.
    """
    broken: dict[str, Finding] = {}
    for tested in (entry.source, *entry.companions):
        try:
            others = [source for source in used if source != tested]
            return *building.build([tested, *others], isolation, target.libraries), broken
        except BuildFailure as failure:
            broken[tested.path] = failure.finding
    raise BuildFailure(broken[entry.source.path])


@cache
def _package_of(launcher: Path) -> dict[str, bytes]:
    """The launcher's files, each with its compiled code, which every case would otherwise have to make anew."""
    files = {}
    for path in (*(Path(__file__).parent / "inside").glob("*.py"), launcher):
        text = files[f"{_PACKAGE}/{path.name}"] = path.read_bytes()
        code = marshal.dumps(compile(text, path.name, "exec", optimize=0))
        files[f"{_PACKAGE}/__pycache__/{path.stem}.{sys.implementation.cache_tag}.pyc"] = _UNCHECKED_PYC + code
    return files


RECIPE = PythonTestRecipe("python")

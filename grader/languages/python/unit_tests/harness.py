"""Putting a student's modules together with the tests, and launching them."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath

from grader.domain.submission import Source
from grader.domain.suite import Target
from grader.languages.protocol import EntryPoint, Lane, Program
from grader.languages.python import building, entry_points, launch_needs, launching, packages
from grader.languages.python.interpreters import Interpreter, release_of
from grader.languages.python.settings import PythonSettings
from grader.languages.python.unit_tests import pytest_copy, tested_code
from grader.languages.python.unit_tests.layout import (
    lay_out,
    needs_pytest,
    needs_unittest,
    taken_by_name,
    without_calls_of_its_tests,
)
from grader.sandbox.box import Box, Command
from grader.sandbox.isolation import Isolation, on_pipes

_PACKAGE = "_unit_tests"
# What pytest loads only as it runs. The warm lane loads it once.
_PYTEST_PARTS = ("pytest", "_pytest.unittest", "_pytest.skipping", "_pytest.helpconfig", "_pytest.setuponly")
# As in ["python3", "lab.py"] or "echo 5 | python lab.py". A first line "#!/usr/bin/env python3" is none.
_PYTHON_COMMAND = re.compile(r"""["'|;&] *python3?["' ]""")


@dataclass(frozen=True, kw_only=True)
class UnitTestSettings(PythonSettings):
    working_folder: Mapping[str, bytes]
    search: tuple[str, ...]
    """The folders on this machine that hold the framework."""


def build(entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
    tests, data = target.tests_in("python"), target.tests_in("")
    sources = tested_code.without_tests(sources, tests)
    used = entry_points.needed(entry, sources)
    python, notes = building.build(used, isolation, target.libraries)
    folder = packages.environment(target.libraries, python)
    libraries = (folder,) if folder else ()
    installed = packages.modules(folder) if folder else set()
    layout = lay_out(entry, sources, used, target, installed)
    with_pytest = needs_pytest(tests)
    manifest = {
        "for_pytest": [test.path for test in tests if with_pytest and not needs_unittest(test)],
        "students": {path: source.path for path, source in layout.files.items() if source.path},
        "tests": [file.path for file in (*tests, *data)],
        "search": layout.search,
        "subjects": layout.subjects,
        "taken": list(taken_by_name(tests)),
        "libraries": sorted({name for test in tests for name in entry_points.imported(test)}),
        "words": sorted({word for test in tests for word in re.findall(r"[^\W\d]\w*", test.text)}),
        "starts_python": any(_PYTHON_COMMAND.search(source.text) for source in (*tests, *used)),
    }
    working_folder = layout.files | {file.path: file for file in (*map(without_calls_of_its_tests, tests), *data)}
    own = {part for path in working_folder for part in PurePosixPath(path).with_suffix("").parts}
    needs = launch_needs.assess([*used, *tests], own, installed)
    settings = UnitTestSettings(
        mode="call",
        path="launcher.py",
        name="",
        package=_PACKAGE,
        forks=True,
        imports=(*needs.imports, *(_PYTEST_PARTS if with_pytest else ["unittest"])),
        has_finalizers=True,
        working_folder={path: source.text.encode() for path, source in working_folder.items()},
        search=(str(pytest_copy.ready()),) if with_pytest and "pytest" not in installed else (),
    )
    return Program(
        entry=entry,
        files={
            **_launcher(),
            f"{_PACKAGE}/manifest.json": json.dumps(manifest).encode(),
            **launching.launchers(python),
        },
        runtime=(*python.paths, *libraries, *settings.search),
        settings=settings,
        cold="unit tests, on a system with no fork" if on_pipes() else needs.cold,
        home=python.executable,
        version=python.version,
        notes=notes,
        folder="src",
        uses_chance=needs.chance,
        sources=tuple(sources),
        libraries=libraries,
    )


def install(target: Target) -> list[str]:
    """The version of pytest, if the tests need it."""
    return [pytest_copy.version()] if needs_pytest(target.tests_in("python")) else []


def launch(program: Program, settings: UnitTestSettings, box: Box, lane: Lane) -> Command:
    python = Interpreter(program.home, release_of(program.version))
    command = launching.command(python, box, lane, f"{box.root}/{_PACKAGE}", *settings.arguments(lane))
    env = {**command.env, "PYTHONPATH": os.pathsep.join(settings.search)}
    return launching.with_libraries(replace(command, env=env, files=settings.working_folder), program.libraries)


@cache
def _launcher() -> dict[str, bytes]:
    return {f"{_PACKAGE}/{path.name}": path.read_bytes() for path in (Path(__file__).parent / "inside").glob("*.py")}

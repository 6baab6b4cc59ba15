"""Running flake8, pylint and ruff. Each is installed as the assignment's libraries are, and beside them."""

import json
import os
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.base.values.supplies import Library
from grader.engine.kinds.lint.linter import LIMITS, SETTINGS, Linter, Remark
from grader.engine.languages.python import launching, packages
from grader.engine.languages.python.interpreters import OWN
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.tool import ToolOutput, run_tool


class _PythonLinter(Linter):
    language = "python"
    for_a_newer_one = 'Run the grader on a newer Python, or name a newer release of the linter under "libraries"'

    @abstractmethod
    def command(self, folder: Path, settings: str) -> list[str]:
        """The command, up to the files. `folder` is where the linter is installed. Empty `settings` mean its own."""

    @abstractmethod
    def remarks(self, output: ToolOutput) -> Iterator[Remark]:
        """Reads the linter's output. Raises ValueError if it failed."""

    def run(self, files: Sequence[Source], target: Target, isolation: Isolation) -> list[Remark]:
        folder = self._folder(target)
        settings = self.settings(target) and f"{SETTINGS}/{self.settings(target)}"
        argv = (*self.command(Path(folder), settings), *(file.path for file in files))
        with Box(isolation, {}, (*OWN.paths, folder), LIMITS) as box:
            command = Command(argv, {"PYTHONUTF8": "1", "RAYON_NUM_THREADS": "1"}, files=self.laid_out(files, target))
            output = run_tool(self.name, box, launching.with_libraries(command, [folder]))
        try:
            found = list(self.remarks(output))
        except (KeyError, TypeError, ValueError):
            raise self.failure(output) from None
        paths = (one.file.replace(os.sep, "/").removeprefix(f"{box.scratch}/".replace(os.sep, "/")) for one in found)
        return [replace(one, file=path) for one, path in zip(found, paths, strict=True)]

    def install(self, target: Target) -> list[str]:
        return packages.versions(self._folder(target))

    def self_contained(self, target: Target) -> Target:
        pinned = tuple(version.replace("-", "==", 1) for version in self.install(target))
        return replace(target, details={**target.details, f"{self.name} releases": pinned})

    def _folder(self, target: Target) -> str:
        """Installs the linter with the assignment's libraries, unless that is done, and returns their folder."""
        wheels = {library.name.partition("-")[0].lower() for library in target.libraries if library.content}
        pinned = target.details.get(f"{self.name} releases", (self.name,))
        wanted = (Library("python", name) for name in pinned if name.partition("==")[0].lower() not in wheels)
        return packages.environment((*target.libraries, *wanted), OWN)

    def _module(self) -> list[str]:
        return [OWN.executable, "-SsPB", "-m", self.name]


class Flake8(_PythonLinter):
    name = "flake8"

    def command(self, folder: Path, settings: str) -> list[str]:
        form = "--format=%(path)s\t%(row)d\t%(col)d\t%(code)s\t%(text)s"
        own = [f"--config={settings}"] if settings else ["--isolated"]
        return [*self._module(), *own, form, "--disable-noqa", "--exit-zero", "--jobs=1", "--color=never"]

    def remarks(self, output: ToolOutput) -> Iterator[Remark]:
        if output.status:
            raise ValueError
        for file, line, column, rule, text in re.findall(r"(?m)^(.+)\t(\d+)\t(\d+)\t(\w+)\t(.*)", output.printed):
            yield Remark(file, int(line), int(column), rule, text, cannot_read=rule in ("E999", "E902"))


class Pylint(_PythonLinter):
    name = "pylint"

    def command(self, folder: Path, settings: str) -> list[str]:
        quiet = ["--output-format=json", "--persistent=n", "--jobs=1", "--exit-zero", "--enable=syntax-error"]
        return [*self._module(), f"--rcfile={settings or os.devnull}", *quiet]

    def remarks(self, output: ToolOutput) -> Iterator[Remark]:
        for one in json.loads(output.printed):
            if one["path"].startswith(SETTINGS) and one["type"] == "fatal":
                raise ValueError
            is_unread = one["type"] == "fatal" or one["symbol"] == "syntax-error"
            yield Remark(one["path"], one["line"], one["column"], one["symbol"], one["message"], is_unread)


class Ruff(_PythonLinter):
    name = "ruff"

    def command(self, folder: Path, settings: str) -> list[str]:
        own = ["--config", settings] if settings else ["--isolated"]
        quiet = ["--output-format=json", "--no-cache", "--no-fix", "--exit-zero"]
        return [str(folder / "bin" / "ruff"), "check", *own, "--ignore-noqa", *quiet]

    def remarks(self, output: ToolOutput) -> Iterator[Remark]:
        for one in json.loads(output.printed):
            rule, place = one["code"] or "invalid-syntax", one["location"]
            is_unread = rule in ("invalid-syntax", "E999", "E902")
            yield Remark(one["filename"], place["row"], place["column"], rule, one["message"], is_unread)

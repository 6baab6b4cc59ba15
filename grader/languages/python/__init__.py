"""Python programs, run by the interpreter that runs the grader, with its standard library only."""

import marshal
import platform
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.util import MAGIC_NUMBER
from pathlib import Path, PurePosixPath

from grader.languages.protocol import BuildFailure, Entry, Lane, Language, Program
from grader.languages.python import layout, warmth
from grader.languages.python.outline import outline
from grader.model.finding import Finding
from grader.model.limits import MB, Limits
from grader.model.submission import Source
from grader.model.suite import Target
from grader.sandbox.box import Box, Command
from grader.sandbox.isolation import PYTHON, Isolation, on_pipes
from grader.sandbox.resident import Resident
from grader.sandbox.service import Silence


@cache
def _launchers() -> dict[str, bytes]:
    """Compiled here, since compiling them in each run would take a third of a short one's time."""
    paths = (Path(__file__).parent / "inside").glob("*.py")
    codes = {path.stem: compile(path.read_bytes(), f"<grader {path.stem}>", "exec", optimize=0) for path in paths}
    return {f"_grader/{name}.pyc": MAGIC_NUMBER + bytes(12) + marshal.dumps(code) for name, code in codes.items()}


def _command(box: Box, module: str, *args: str) -> Command:
    start = f"import sys; sys.path.append(sys.argv.pop(1)); from _grader.{module} import main; sys.path.pop(); main()"
    env = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    # Each thread sets aside a stack that it hardly touches.
    return Command((PYTHON, "-SsPB", "-c", start, box.root, *args), env, overhead=32 * MB, reserved=512 * MB)


class Python:
    echo = Source("echo.py", "python", "print(input())")
    entries = staticmethod(layout.entries)
    needed = staticmethod(layout.needed)
    outline = staticmethod(outline)

    def version(self, target: Target | None = None) -> str:
        return platform.python_version()

    def build(self, entry: Entry, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        modules = layout.importable(sources)
        path = next(path for path, source in modules.items() if source == entry.source)
        files = {**_launchers(), **{f"src/{path}": source.text.encode() for path, source in modules.items()}}
        _compile(entry.source, isolation)
        used = layout.needed(entry, sources)
        own = {part for path in modules for part in PurePosixPath(path).with_suffix("").parts}
        needs = warmth.assess(used, own)
        package = ".".join(("src", *PurePosixPath(path).parent.parts)) if layout.has_relative_import(entry) else ""
        mode = "call" if target.methods else "run"
        care = "" if not needs.fork else "watch" if on_pipes() else "fork"
        settings = (mode, path, entry.name, package, care, ",".join(needs.imports))
        return Program(entry, files, (), settings, needs.cold, version=self.version())

    def launch(self, program: Program, box: Box, lane: Lane) -> Command:
        # What makes a program cold is either a module that it imports, or its use of a descriptor.
        direct = program.cold is not None and program.cold not in sys.stdlib_module_names
        return replace(_command(box, lane, f"{box.root}/src", *program.settings), reads_directly=direct)


def _compile(source: Source, isolation: Isolation) -> None:
    try:
        line, message = (field.decode() for field in _COMPILER.ask(isolation, source.path, source.text))
    except Silence as silence:
        line, message = "0", f"Compiling it passed the {silence.limit} limit."
    if message:
        raise BuildFailure(Finding("compile-error", message, file=source.path, line=int(line) or None))


_COMPILER = Resident(
    "the Python compiler",
    lambda isolation: Box(isolation, _launchers(), (), Limits(cpu=30, wall=60, memory=1024 * MB)),
    lambda box: _command(box, "build"),
)
LANGUAGE: Language = Python()

"""The Python that runs the grader, and the newest one installed, for programs that need it."""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from glob import escape, glob
from pathlib import Path

from grader.engine.sandbox.isolation import PYTHON

Release = tuple[int, ...]
"""A version without its patch number, such as (3, 12)."""

_IN_THE_HOME_FOLDER = (
    *(".pyenv/versions/*/bin", ".local/share/uv/python/*/bin", ".asdf/installs/python/*/bin"),
    *(".local/share/mise/installs/python/*/bin", "miniconda3/bin", "anaconda3/bin", "miniforge3/bin"),
)
_FROM_THE_ROOT = (
    *("/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"),
    "/Library/Frameworks/Python.framework/Versions/*/bin",
)


@dataclass(frozen=True)
class Interpreter:
    executable: str
    release: Release

    @property
    def version(self) -> str:
        return spelt(sys.version_info[:3] if self == OWN else self.release)

    @property
    def libraries(self) -> str:
        return str(Path(self.executable).parent.parent / "lib")

    @property
    def paths(self) -> tuple[str, ...]:
        """The paths that a sandbox must show for this Python to run. Those of the grader's own are always shown."""
        return () if self == OWN else (self.executable, self.libraries)


OWN = Interpreter(PYTHON, sys.version_info[:2])


def spelt(release: Release) -> str:
    """A release as text, such as "3.12"."""
    return ".".join(map(str, release))


def release_of(version: str) -> Release:
    return tuple(int(number) for number in re.findall(r"\d+", version)[:2])


@cache
def newer() -> Interpreter | None:
    """The newest Python that is installed, if it is newer than the grader's. It is found without starting any."""
    found = [one for path in _executables() for one in _interpreter_at(path) if one.release > OWN.release]
    return max(found, key=lambda one: one.release, default=None)


def _executables() -> Iterator[str]:
    chosen = os.environ.get("GRADER_NEWER_PYTHON")
    if chosen:
        yield chosen
        return
    home = escape(os.path.expanduser("~"))
    on_path = [escape(folder) for folder in os.get_exec_path() if os.path.isabs(folder)]
    for folder in (*on_path, *(f"{home}/{place}" for place in _IN_THE_HOME_FOLDER), *_FROM_THE_ROOT):
        yield from sorted(glob(f"{folder}/python3.[1-9][0-9]"))


def _interpreter_at(path: str) -> Iterator[Interpreter]:
    """Yields the Python at this path, if it is a real one. A version manager's shim has no library beside it."""
    real = Path(os.path.realpath(path))
    if re.fullmatch(r"python3\.\d+", real.name) and (real.parent.parent / "lib" / real.name / "os.py").exists():
        yield Interpreter(str(real), release_of(real.name))

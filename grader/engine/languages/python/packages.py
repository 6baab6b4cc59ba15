"""The assignment's pip requirements, installed once into a folder of their own in the user's cache.

Only wheels are taken, so installing runs no code but pip's. A sandbox sees the folder read-only.
"""

import hashlib
import os
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from grader.base.disk.cache_folder import usable_cache_folder
from grader.base.disk.locks import lock
from grader.base.errors import GraderFault
from grader.base.text import one_line, shorten
from grader.base.values.supplies import Library
from grader.engine.languages.python.interpreters import OWN, Interpreter, spelt

_PIP_SETTINGS = {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
_PIP_OPTIONS = ("--quiet", "--no-input", "--only-binary", ":all:", "--retries", "2")
_PATIENCE = 900


def environment(libraries: Sequence[Library], python: Interpreter) -> str:
    """Installs the libraries if need be, and returns their folder for sys.path, or "" if there are none.

    Raises GraderFault if they cannot be had.
    """
    wanted = tuple(library for library in libraries if library.language == "python")
    if not wanted:
        return ""
    outcome = _environment(wanted, python)
    if isinstance(outcome, GraderFault):
        raise GraderFault(*outcome.args)
    return str(outcome)


def versions(folder: str) -> list[str]:
    """The packages that are installed in the folder, such as numpy-2.1.3."""
    return sorted(name.removesuffix(".dist-info") for name in os.listdir(folder) if name.endswith(".dist-info"))


def modules(folder: str) -> set[str]:
    """The names that can be imported from the folder."""
    return {name.partition(".")[0] for name in os.listdir(folder) if not name.endswith(".dist-info")}


@cache
def _environment(wanted: tuple[Library, ...], python: Interpreter) -> Path | GraderFault:
    """The folder with these libraries, or the fault that kept them from being installed.

    A fault is returned so that it is cached too, or pip would wait for the network once for each student.
    """
    recipe = ascii((wanted, python.release, sysconfig.get_platform()))
    folder = usable_cache_folder() / f"python-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}"
    try:
        if not folder.is_dir():
            with lock(folder.with_suffix(".lock")):
                if not folder.is_dir():
                    _install(wanted, python, folder)
    except (OSError, subprocess.TimeoutExpired) as error:
        return GraderFault(f"cannot install {_listed(wanted)} in {folder.parent}: {error}")
    except GraderFault as fault:
        return fault
    return folder


def _install(wanted: Sequence[Library], python: Interpreter, folder: Path) -> None:
    """Has pip install the libraries into a draft, which gets the folder's name only once it is complete."""
    with tempfile.TemporaryDirectory(prefix="draft-", dir=folder.parent) as name:
        draft = Path(name)
        requirements = [_requirement(library, draft) for library in wanted]
        other_release = () if python == OWN else ("--python-version", spelt(python.release))
        target = draft / "installed"
        pip = _run(*_pip(draft), "install", *_PIP_OPTIONS, *other_release, "--target", str(target), *requirements)
        if pip.returncode:
            raise GraderFault(_why_not(wanted, python, pip.stdout))
        # A requirement may be for another system only, and then nothing is installed.
        target.mkdir(exist_ok=True)
        # As root, the grader runs programs as another user.
        for path in (target, *target.rglob("*")):
            path.chmod(0o755 if path.is_dir() or os.access(path, os.X_OK) else 0o644)
        target.rename(folder)


def _requirement(library: Library, draft: Path) -> str:
    if not library.content:
        return library.name
    wheel = draft / library.name
    wheel.write_bytes(library.content)
    return str(wheel)


def _pip(draft: Path) -> tuple[str, ...]:
    """The command that runs pip. Where this Python has none, it is that of a new virtual environment in `draft`."""
    own = (sys.executable, "-P", "-m", "pip")
    # A bundle runs without site-packages, so there only another process can tell whether this Python has pip.
    if find_spec("pip") or not _run(*own, "--version").returncode:
        return own
    if _run(sys.executable, "-P", "-m", "venv", str(draft / "pip")).returncode:
        advice = "Install it; on Debian or Ubuntu: sudo apt-get install python3-venv"
        raise GraderFault(f"the assignment's libraries need pip, which {sys.executable} lacks. {advice}")
    return str(draft / "pip" / ("Scripts" if os.name == "nt" else "bin") / "python"), "-P", "-m", "pip"


def _run(*command: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | _PIP_SETTINGS,
        errors="replace",
        timeout=_PATIENCE,
        check=False,
    )


def _listed(wanted: Sequence[Library]) -> str:
    return one_line(", ".join(library.name for library in wanted))


def _why_not(wanted: Sequence[Library], python: Interpreter, output: str) -> str:
    lines = output.strip().splitlines() or ["nothing"]
    said = next((line for line in reversed(lines) if line.startswith("ERROR") and "http" not in line), lines[-1])
    return (
        f"cannot install {_listed(wanted)} for Python {spelt(python.release)}. pip said: {shorten(one_line(said), 300)}"
        '\nCheck the names under "libraries", and that this machine reaches a package index with wheels of them.'
        " Without a network, name .whl files there."
    )

"""Installs the wheel that holds this file, on first use, and then runs one of its commands.

A bundle's scripts run it from inside the wheel, with only the standard library at hand:
`python -I -S WHEEL/grader/engine/commands/launcher COMMAND ARGUMENTS`. The installation is a plain folder beside the
wheel. Unlike a virtual environment it can be moved, and it gets its name only once it is complete.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib import import_module
from pathlib import Path

# With -P, a student's own random.py cannot stand in for the library's.
_PYTHON = (sys.executable, "-E", "-P")
_PIP_SETTINGS = {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
_LAST_LINES = 6


def _home(wheel: Path) -> Path:
    """The folder in which this wheel is installed for this Python.

    Its name is a hash of both: compiled packages suit only one kind of Python, and a newer bundle may be unpacked over
    an older one.
    """
    kind = f"{sys.implementation.cache_tag} {sysconfig.get_platform()} {getattr(sys, 'abiflags', '')}"
    return wheel.with_name(".grader") / hashlib.sha256(kind.encode() + wheel.read_bytes()).hexdigest()[:12]


def _run(*command: str | Path) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | _PIP_SETTINGS,
        errors="replace",
        check=False,
    )


def _pip(draft: Path) -> tuple[str | Path, ...]:
    """The command that runs pip. If this Python has none, a virtual environment in `draft` supplies it."""
    if not _run(*_PYTHON, "-m", "pip", "--version").returncode:
        return *_PYTHON, "-m", "pip"
    if _run(*_PYTHON, "-m", "venv", draft / "pip").returncode:
        remedy = "On Debian or Ubuntu: sudo apt-get install python3-pip"
        sys.exit(f"The set-up needs pip, which {sys.executable} lacks. Install it, and run this again. {remedy}")
    return draft / "pip" / ("Scripts" if os.name == "nt" else "bin") / "python", *_PYTHON[1:], "-m", "pip"


def _install(wheel: Path, home: Path) -> None:
    sys.stderr.write("Setting up, which needs the internet and happens only once...\n")
    home.parent.mkdir(exist_ok=True)
    (home.parent / ".gitignore").write_text("*\n")
    draft = Path(tempfile.mkdtemp(prefix="draft-", dir=home.parent))
    try:
        pip = _run(*_pip(draft), "install", "--quiet", "--prefer-binary", "--target", draft / "lib", wheel)
        if pip.returncode:
            said = "\n".join(f"  {line[:200]}" for line in pip.stdout.splitlines()[-_LAST_LINES:])
            raise ConnectionError(said)
        (draft / "lib").rename(home)
    except OSError:
        # Another run may have finished first, and cleared this draft away.
        if not home.is_dir():
            raise
    finally:
        # Once there is an installation, the drafts of killed runs go too. Until then, another run may be using its own.
        drafts = home.parent.glob("draft-*") if home.is_dir() else [draft]
        for folder in drafts:
            shutil.rmtree(folder, ignore_errors=True)


def main() -> None:
    wheel = Path(os.path.abspath(__file__)).parents[4]
    try:
        home = _home(wheel)
        if not home.is_dir():
            _install(wheel, home)
    except ConnectionError as said:
        sys.exit(
            f"The set-up could not get its packages. Connect to the internet, and run this again. pip said:\n{said}"
        )
    except OSError as error:
        sys.exit(f"The set-up cannot write in {wheel.parent}: {error.strerror}. Copy it to a folder of your own.")
    except KeyboardInterrupt:
        sys.stderr.write("Interrupted. Run the same command to set up again.\n")
        sys.exit(130)
    sys.path[0] = str(home)
    try:
        command = import_module(f"grader.engine.commands.{sys.argv[1]}")
    except ImportError as error:
        sys.exit(f"The installation is damaged ({error}). Delete {home.parent}, and run this again.")
    command.main(*sys.argv[2:])


if __name__ == "__main__":
    main()

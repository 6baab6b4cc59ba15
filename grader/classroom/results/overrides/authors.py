"""Who signs a decision that names no author."""

from contextlib import suppress
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import decode
from grader.classroom.results.overrides.decisions import tidy


def whoever_runs_this(folder: Path) -> str:
    """The name that git would put on a commit in this folder, or else the login."""
    with suppress(ImportError, OSError):
        import subprocess

        git = subprocess.run(["git", "-C", folder, "config", "user.name"], capture_output=True, check=False)
        name = tidy(decode(git.stdout))
        if name:
            return name
    with suppress(ImportError, KeyError, OSError):
        import getpass

        name = tidy(getpass.getuser())
        if name:
            return name
    raise InputError("Cannot tell who you are. Give your name with --author.")

"""The name with which a decision is signed."""

from contextlib import suppress
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import decode
from grader.classroom.results.overrides.decisions import tidy


def signing_name(author: str | None, folder: Path) -> str:
    """The author that was given, or else the name that git would put on a commit in this folder, or else the login."""
    if tidy(author):
        return tidy(author)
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

"""From the name on a command line to an assignment file."""

import os
from pathlib import Path

from grader.base.disk.package import PACKAGE
from grader.base.errors import InputError, suggest

_FILE_NAMES = ("assignment.yaml", "assignment.yml")


def bundled_root() -> Path:
    """The folder that holds the bundled cases/ and reference/: the package in a wheel, and otherwise the checkout."""
    return PACKAGE if (PACKAGE / "cases").is_dir() else PACKAGE.parent


def available() -> list[Path]:
    """The assignment files in ./cases, or else the bundled ones."""
    return _files_under(Path("cases")) or _files_under(bundled_root() / "cases")


def locate(name: str) -> Path:
    """The file that `name` is or holds, else the one in ./cases/NAME, else the bundled one of that name."""
    given = Path(name)
    shelves = (Path("cases"), bundled_root() / "cases")
    found = assignment_at(given) or _file_in(shelves[0] / name) or _file_in(shelves[1] / name)
    if found:
        return found
    known = [path.parent.name for shelf in shelves for path in _files_under(shelf)]
    if os.path.isdir(given):
        problem = f'the folder "{name}" holds no assignment.yaml'
    elif os.path.exists(given):
        problem = f'"{name}" is not an assignment file, whose name ends in .yaml'
    else:
        problem = f'there is no assignment "{name}"'
    raise InputError(f"{problem}. {suggest(given.parent.name if given.name in _FILE_NAMES else given.name, known)}")


def assignment_at(path: Path) -> Path | None:
    """The assignment file that this path is or holds."""
    if path.suffix.lower() in (".yaml", ".yml") and os.path.isfile(path):
        return path
    return _file_in(path)


def _file_in(folder: Path) -> Path | None:
    # Unlike Path.is_file, this does not raise on a name that is too long or a folder that is closed.
    return next((folder / name for name in _FILE_NAMES if os.path.isfile(folder / name)), None)


def _files_under(shelf: Path) -> list[Path]:
    return list(filter(None, map(_file_in, sorted(shelf.glob("*")))))

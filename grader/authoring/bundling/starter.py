"""Reading the starter files into a bundle."""

from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.supplies import STARTER_FOLDER
from grader.engine.hand_in.file_names import is_backup, is_clutter

_COMPILED = (".class", ".pyc", ".pyo")


def read_starter(folder: Path) -> dict[str, bytes]:
    """The starter's files by their paths in a bundle, without what editors and tools left there."""
    files = {}
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        # A backup or a build may date from when the starter was still the solution.
        if is_clutter(inside) or is_backup(path.name) or path.suffix.lower() in _COMPILED:
            continue
        if path.is_file():
            files[f"{STARTER_FOLDER}/{inside.as_posix()}"] = path.read_bytes()
        elif path.is_symlink():
            raise InputError(f"{one_line(str(path))} is a link, but not to a file. Put the files themselves there.")
    return files

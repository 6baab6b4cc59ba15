"""A hash of the grader's own files. Cached evidence and reports hold only for the engine that made them."""

import hashlib
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from grader.base.disk.package import PACKAGE


@cache
def engine_digest(package: Path = PACKAGE) -> str:
    """A hash of every file of the grader. The version number would not do, since a checkout changes more often."""
    digest = hashlib.sha256()
    for name, path in _engine_files(package):
        with open(path, "rb") as file:
            digest.update(name.encode() + b"\0" + hashlib.sha256(file.read()).digest())
    return digest.hexdigest()


def _engine_files(package: Path) -> Iterator[tuple[str, str]]:
    """The files to hash. An installed copy also holds the bundled assignments, in folders that are no packages."""
    for entry in _entries(str(package)):
        if entry.is_file() or os.path.isfile(os.path.join(entry.path, "__init__.py")):
            yield from _files_at(entry, entry.name)


def _files_at(entry: os.DirEntry[str], name: str) -> Iterator[tuple[str, str]]:
    """The name within the package, and the path, of each file at or below the entry."""
    if entry.is_file():
        yield name, entry.path
        return
    for child in _entries(entry.path):
        yield from _files_at(child, f"{name}/{child.name}")


def _entries(folder: str) -> list[os.DirEntry[str]]:
    """A folder's entries by name, without what Python, editors and file browsers leave behind."""
    kept = (entry for entry in os.scandir(folder) if entry.name != "__pycache__" and not entry.name.startswith("."))
    return sorted(kept, key=lambda entry: entry.name)

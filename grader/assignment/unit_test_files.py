"""Reading the files that `tests` names."""

import os
from collections.abc import Iterator, Sequence
from glob import glob
from pathlib import Path

from grader.assignment.files import MOST_INPUT_BYTES, Unreadable, beside, read_text, shown
from grader.domain.case import BadInput
from grader.domain.submission import Source
from grader.domain.text import unix_lines
from grader.languages.vocabulary import SUFFIXES

# Python's tools read these without being told to.
_IMPLIED = ("conftest.py", "__init__.py")


def read_test_files(names: Sequence[str], home: Path) -> list[Source]:
    """A name is a file, a pattern or a folder of source files. A file of no language is data for the tests."""
    if not names:
        raise BadInput('"tests" is empty. Name a file of JUnit, pytest or unittest tests.')
    home = Path(os.path.abspath(home))
    paths = [path for name in names for path in _named(name, home)]
    paths += [implied for path in paths if path.suffix == ".py" for implied in _implied_by(path, home)]
    # Files from outside the assignment's folder keep their places among one another.
    outside = [path.parent for path in paths if not path.is_relative_to(home)]
    roots = [home, Path(os.path.commonpath(outside))] if outside else [home]
    files = []
    for path in dict.fromkeys(paths):
        root = next(root for root in roots if path.is_relative_to(root))
        if path != root / "__init__.py":
            files.append(_read(path, path.relative_to(root).as_posix()))
    return files


def _named(name: str, home: Path) -> list[Path]:
    path = Path(os.path.abspath(beside(home, name)))
    if os.path.isdir(path):
        found = [one for one in sorted(path.rglob("*")) if one.suffix in SUFFIXES and not one.name.startswith(".")]
    elif "*" in name:
        matches = sorted(glob(name.replace("\\", "/"), root_dir=home, recursive=True))
        found = [Path(os.path.abspath(home / match)) for match in matches if (home / match).is_file()]
    else:
        return [path]
    if not found:
        raise BadInput(f"there is no file of tests in {shown(path)}.")
    return [one for one in found if "__pycache__" not in one.parts]


def _implied_by(path: Path, home: Path) -> Iterator[Path]:
    """In its folder, and in those above it as far as the assignment's."""
    folders = [path.parent, *(folder for folder in path.parent.parents if folder.is_relative_to(home))]
    return (folder / name for folder in folders for name in _IMPLIED if (folder / name).is_file())


def _read(path: Path, name: str) -> Source:
    try:
        text = read_text(path, MOST_INPUT_BYTES)
    except Unreadable as error:
        raise BadInput(str(error)) from None
    language = SUFFIXES.get(path.suffix, "")
    return Source(name, language, unix_lines(text) if language else text)

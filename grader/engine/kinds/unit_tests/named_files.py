"""Reading the files that `tests` names."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.base.keys.files import MOST_INPUT_BYTES, Unreadable, beside, matching, read_text, shown
from grader.base.text import unix_lines
from grader.base.values.case import BadInput
from grader.base.values.submission import Source
from grader.engine.kinds.name_patterns import ChosenTests, files_and_pattern, is_taken
from grader.engine.languages.registry import all_traits

SUFFIXES = {traits.suffix: traits.name for traits in all_traits()}
"""The language of a file of tests, by its suffix. Such a file is never a notebook."""
# The runners read these without being told to. Each comes with a word that it must hold.
_IMPLIED = {
    ".py": {
        **dict.fromkeys(["conftest.py", "__init__.py", "pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"], ""),
        **dict.fromkeys(["pyproject.toml", "tox.ini", "setup.cfg"], "pytest"),
    },
    ".java": dict.fromkeys(["junit-platform.properties", "resources/junit-platform.properties"], ""),
}
# Both "data" and "in.csv" of the text "data/in.csv".
_STEP_OF_A_PATH = re.compile(r"""(?<=["'/])[\w. -]+(?=["'/])""")


def read_test_files(entries: Sequence[str], home: Path) -> list[Source]:
    """Reads the files that the entries name, each by a path, a pattern or a folder. A file of no language is data."""
    return [_read(path, name) for path, name in _named(entries, home).items()]


def chosen_tests(entries: Sequence[str], home: Path) -> ChosenTests:
    chosen, names = ChosenTests(), _named(entries, home)
    for name, pattern in map(files_and_pattern, entries):
        for path in (path for path in files_named(name, home) if path in names):
            chosen.add(names[path], pattern)
    return chosen


def _named(entries: Sequence[str], home: Path) -> dict[Path, str]:
    """Each file, with the path that it has in the working folder."""
    if not entries:
        raise BadInput('"tests" is empty. Name a file of JUnit, pytest or unittest tests.')
    home = Path(os.path.abspath(home))
    paths = [
        path for entry in entries if not is_taken(entry) for path in files_named(files_and_pattern(entry)[0], home)
    ]
    paths += [implied for path in paths for implied in _implied_by(path, home)]
    # Files from outside the assignment's folder keep their places among one another.
    outside = [path.parent for path in paths if not path.is_relative_to(home)]
    roots = [home, Path(os.path.commonpath(outside))] if outside else [home]
    names = {}
    for path in paths:
        root = next(root for root in roots if path.is_relative_to(root))
        if path != root / "__init__.py":
            names[path] = path.relative_to(root).as_posix()
    return names


def files_named(name: str, home: Path) -> list[Path]:
    path = Path(os.path.abspath(beside(home, name)))
    if os.path.isdir(path):
        found = _in_the_folder(path)
    elif "*" in name:
        found = matching(name, home)
    else:
        return [path]
    if not found:
        raise BadInput(f"there is no file of tests in {shown(path)}.")
    return found


def _in_the_folder(folder: Path) -> list[Path]:
    """A folder's source files, and the text files that those name in quotes, or whose own folder they name.

    The rest, such as the instructor's notes, must not reach the students' bundle.
    """
    files = sorted(matching("**/*", folder))
    sources = [one for one in files if one.suffix in SUFFIXES]
    others = [one for one in files if one.suffix not in SUFFIXES]
    if not others:
        return sources
    quoted = quoted_in(sources)
    named = [one for one in others if one.name in quoted or (one.parent != folder and one.parent.name in quoted)]
    return sources + [one for one in named if _is_text(one)]


def quoted_in(sources: Iterable[Path]) -> set[str]:
    """The names of files and folders that may stand in these files' strings."""
    return {step for one in sources for step in _STEP_OF_A_PATH.findall(text_of(one))}


def text_of(path: Path) -> str:
    return _read(path, path.name).text


def _is_text(path: Path) -> bool:
    try:
        read_text(path, MOST_INPUT_BYTES)
    except Unreadable:
        return False
    return True


def _implied_by(path: Path, home: Path) -> Iterator[Path]:
    """The files that a runner reads unasked, such as conftest.py, from this file's folder up to the assignment's."""
    folders = [path.parent, *(folder for folder in path.parent.parents if folder.is_relative_to(home))]
    for folder in folders:
        for name, word in _IMPLIED.get(path.suffix, {}).items():
            if (folder / name).is_file() and word in text_of(folder / name):
                yield folder / name


def _read(path: Path, name: str) -> Source:
    try:
        text = read_text(path, MOST_INPUT_BYTES)
    except Unreadable as error:
        raise BadInput(str(error)) from None
    language = SUFFIXES.get(path.suffix, "")
    return Source(name, language, unix_lines(text) if language else text)

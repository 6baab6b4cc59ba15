"""Where data files, the hand-in's own and the instructor's, must lie for a program to find them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from grader.base.values.case import Case
from grader.base.values.submission import DataFile, Source
from grader.base.values.suite import Suite
from grader.engine.languages.protocol import Outline

_LONGEST_PATH = 200


def data_for(own: Sequence[DataFile], outline: Outline, suite: Suite) -> list[DataFile]:
    """The data files that the program may open: the hand-in's, and the starter's that it lacks.

    A file of the hand-in is left out if a provided one has its name.
    """
    provided = {_name(file.path) for file in suite.supplies.provided.data}
    kept = [file for file in own if _name(file.path) not in provided]
    return _used_data([*kept, *_lacking(own, suite)], outline, suite)


def lent_data(own: Sequence[DataFile], outline: Outline, suite: Suite) -> list[DataFile]:
    """The starter's files that the hand-in lacks, and that its program names outright."""
    named = set(map(_name, _strings(outline)))
    return [file for file in _used_data(_lacking(own, suite), outline, suite) if _name(file.path) in named]


def _lacking(own: Sequence[DataFile], suite: Suite) -> list[DataFile]:
    present = {_name(file.path) for file in (*own, *suite.supplies.provided.data)}
    return [file for file in suite.supplies.starter.data if _name(file.path) not in present]


def provided_in_place(provided: Sequence[DataFile], outline: Outline) -> dict[str, bytes]:
    """The content of the provided data files, by path.

    Each lies at its own path, under its bare name, and wherever the program's source says that it lies.
    """
    files = {file.path: file.content for file in provided}
    for file in provided:
        _place(files, PurePosixPath(file.path).name, file.content)
    _place_as_spelt(files, provided, outline)
    return files


def _used_data(data: Sequence[DataFile], outline: Outline, suite: Suite) -> list[DataFile]:
    """The files that a string in the program may name. The others, such as a report, would only slow every case.

    A file that is named like one of the cases' is the student's copy of it, and the cases bring their own. One that
    is named like a file to be written was left by a run of the student's, and must not pass for this run's.
    """
    if not data:
        return []
    strings = "\n".join(_strings(outline)).casefold()
    of_cases = {_name(path) for group in suite.groups for case in group.cases for path in case.input.files}
    of_cases |= {_name(path) for group in suite.groups for case in group.cases for path in _written_by(case)}
    return [file for file in data if _name(file.path) not in of_cases and _may_be_named(file, strings)]


def _written_by(case: Case) -> list[str]:
    expected = case.wanted.files if case.wanted else None
    return [*(case.input.writes or ()), *(expected or ())]


def working_folder(
    data: Sequence[DataFile], entry: Source, outline: Outline, provided: Mapping[str, bytes] | None = None
) -> dict[str, bytes]:
    """The content of the working folder, with each file at every path by which the student's own machine may find it.

    An editor may start the program in its own folder or in any above it, and Windows overlooks letter case and takes
    either slash. So for app/src/main.py, app/Words.txt lies at "app/Words.txt" and "Words.txt", and also at
    "words.txt" if that is how the source spells it.
    """
    files = dict(provided or {})
    for folder in PurePosixPath(entry.path).parents:
        for file in data:
            if PurePosixPath(file.path).is_relative_to(folder):
                _place(files, str(PurePosixPath(file.path).relative_to(folder)), file.content)
    _place_as_spelt(files, data, outline)
    return files


def _place_as_spelt(files: dict[str, bytes], data: Sequence[DataFile], outline: Outline) -> None:
    for string in _strings(outline):
        for file in data:
            if _name(string) == _name(file.path) and _stays_inside(string):
                _place(files, str(PurePosixPath(string)), file.content)


def _place(files: dict[str, bytes], path: str, content: bytes) -> None:
    """Adds a file, unless its path is taken or would make one name both a file and a folder."""
    if not any(other.startswith(f"{path}/") or path.startswith(f"{other}/") for other in files):
        files.setdefault(path, content)


def _strings(outline: Outline) -> Iterator[str]:
    return (use.name for use in outline.uses if use.kind == "string")


def _name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1].casefold()


def _may_be_named(file: DataFile, strings: str) -> bool:
    """Whether the program's strings may name the file.

    A program may put a name together, so it is enough that they hold its stem without a number, its suffix or its
    folder.
    """
    path = PurePosixPath(file.path.casefold())
    parts = (path.stem.rstrip("0123456789") or path.stem, path.suffix, path.parent.name)
    return any(part and part in strings for part in parts)


def _stays_inside(path: str) -> bool:
    """Whether the path is one that any system can give to a file under the working folder."""
    steps = re.split(r"[/\\]", path)
    is_relative = steps[0] != "" and ":" not in path and ".." not in steps
    return is_relative and path.isprintable() and len(path.encode()) <= _LONGEST_PATH

"""The starter files: reading them into a bundle, and telling them from a student's own work."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from grader.domain.errors import InputError
from grader.domain.submission import Source, Submission
from grader.domain.supplies import STARTER_FOLDER
from grader.domain.text import one_line
from grader.intake.file_names import is_backup, is_clutter

_IN_A_STARTER_FOLDER = re.compile(rf"(?P<folder>(?:.*?/)?{STARTER_FOLDER}/)(?P<inside>.+)")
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


def own_work(submission: Submission, starter: tuple[Source, ...]) -> Submission:
    """The submission without its starter folders, the zip's own included.

    A language's starter folder stays if that is where the student has been working.
    """
    given = {(source.path, tuple(source.text.split())) for source in starter}
    by_folder_and_language = defaultdict[tuple[str, str], list[Source]](list)
    worked_in = set()
    for source in submission.sources:
        found = _IN_A_STARTER_FOLDER.fullmatch(source.path)
        if not found:
            continue
        place = found["folder"], source.language
        by_folder_and_language[place].append(source)
        if (found["inside"], tuple(source.text.split())) not in given:
            worked_in.add(place)
    untouched = {file for place, files in by_folder_and_language.items() if place not in worked_in for file in files}
    sources = tuple(source for source in submission.sources if source not in untouched)
    if untouched and not sources:
        note = (
            f"The files in {STARTER_FOLDER}/ are as they were given, so they were passed over. Copy one and work on it."
        )
        return replace(submission, sources=(), notes=(*submission.notes, note))
    return replace(submission, sources=sources)

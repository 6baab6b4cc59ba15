"""The starter files: reading them into a bundle, and telling them from a student's own work."""

import re
from dataclasses import replace
from pathlib import Path

from grader.domain.errors import InputError
from grader.domain.submission import Source, Submission
from grader.domain.supplies import STARTER_FOLDER
from grader.domain.text import one_line
from grader.intake.file_names import is_litter, is_tool_folder

_PLACE = re.compile(rf"((?:.*?/)?{STARTER_FOLDER}/)(.+)")


def read_starter(folder: Path) -> dict[str, bytes]:
    """The starter's files by their paths in a bundle, without what editors and tools left there."""
    files = {}
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if any(map(is_litter, inside.parts)) or any(map(is_tool_folder, inside.parent.parts)):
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
    places = {source: found for source in submission.sources if (found := _PLACE.fullmatch(source.path))}
    worked = {
        (found[1], source.language)
        for source, found in places.items()
        if (found[2], tuple(source.text.split())) not in given
    }
    untouched = {source for source, found in places.items() if (found[1], source.language) not in worked}
    sources = tuple(source for source in submission.sources if source not in untouched)
    if untouched and not sources:
        note = (
            f"The files in {STARTER_FOLDER}/ are as they were given, so they were passed over. Copy one and work on it."
        )
        return replace(submission, sources=(), notes=(*submission.notes, note))
    return replace(submission, sources=sources)

"""Telling a student's own work from the starter files that came in the bundle."""

import re
from collections import defaultdict
from dataclasses import replace

from grader.base.values.submission import Source, Submission
from grader.base.values.supplies import STARTER_FOLDER

_IN_A_STARTER_FOLDER = re.compile(rf"(?P<folder>(?:.*?/)?{STARTER_FOLDER}/)(?P<inside>.+)")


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

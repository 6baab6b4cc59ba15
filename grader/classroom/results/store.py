"""Reading the output folder: the stored results, and the final grades that the decisions make of them."""

import glob
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.base.errors import InputError
from grader.base.text import decode
from grader.base.values.results import Results
from grader.base.values.submission import Source, Submission
from grader.classroom.results.conflicts import has_conflict, sides
from grader.classroom.results.journal.entries import Entry
from grader.classroom.results.journal.file import JOURNAL, read_entries
from grader.classroom.results.marks.applying import with_entries
from grader.classroom.results.overrides.decisions import Decision, standing_decisions
from grader.classroom.results.overrides.members import apply_with_members
from grader.classroom.results.overrides.typed_file import OVERRIDES, is_content, read_decisions, read_lines
from grader.engine.feedback.records import FORMAT, MALFORMED, load_results, load_sources, load_submission

RESULTS = "results.json"
RECORDS = (RESULTS, OVERRIDES, JOURNAL)
HISTORY = "history"


class Damaged(InputError):
    """results.json is there, but is not what the grader wrote."""


def read_results(folder: Path) -> Results:
    """Reads a class's final grades, with the overrides and marks as their files now stand."""
    return up_to_date(read_stored(folder), folder)


def up_to_date(stored: Results, folder: Path) -> Results:
    """The stored results, with the folder's present marks and overrides in place of those that they held."""
    return with_decisions(stored, read_overrides(folder, stored), read_entries(folder, stored))


def with_decisions(results: Results, typed: Sequence[Decision], entries: Sequence[Entry]) -> Results:
    """The results with these decisions in place of any earlier ones.

    A member's own row gets the replay command of their group's hand-in.
    """
    grades = apply_with_members(with_entries(results, entries).grades, standing_decisions(typed, entries))
    replays = {
        grade.student: results.replays.get(grade.origin.share_of or "") or results.replays.get(grade.student, "")
        for grade in grades
    }
    return replace(results, grades=grades, replays=replays)


def read_overrides(folder: Path, stored: Results | None) -> tuple[Decision, ...]:
    """Reads the decisions in overrides.yaml.

    A missing or empty file is refused if the `stored` results hold overrides from it: a lost file or a failed save must
    not pass for the wish to drop them all.
    """
    path = folder / OVERRIDES
    there = os.path.lexists(path)
    if there and any(map(is_content, read_lines(path))):
        return read_decisions(path)
    grades = stored.grades if stored else ()
    students = [grade.student for grade in grades if grade.override and OVERRIDES in grade.override.kept_in]
    if students:
        raise InputError(
            f"{path} is {'empty' if there else 'missing'}, but the results hold overrides from it, the first for"
            f' "{students[0]}". Put it back, or write just "format: 1" in it to drop them all.'
        )
    return ()


def read_stored(folder: Path) -> Results:
    """The results as they were last written, whatever the overrides and marks say now."""
    path = require_results(folder)
    try:
        text = decode(path.read_bytes())
        if has_conflict(text):
            return _either_side(text, folder)
        return _parsed(text, folder)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except MALFORMED as error:
        why = f"the key {error} is missing" if isinstance(error, KeyError) else str(error)
        earlier = f", or copy an earlier one from {folder / HISTORY}" if (folder / HISTORY).is_dir() else ""
        raise Damaged(f"{path} is damaged ({why}). Grade the class again{earlier}.") from None


def _either_side(text: str, folder: Path) -> Results:
    """Reads a results.json that has a merge conflict, as when two people decided something about one student.

    Decisions and marks are always applied afresh from their own files. So if the sides differ in nothing else, either
    will do.
    """
    with suppress(*MALFORMED):
        ours, theirs = (_parsed(side, folder) for side in sides(text))
        if _undecided(ours) == _undecided(theirs):
            return ours
    raise Damaged(
        f"A merge left a conflict in {folder / RESULTS}. Take the side that was graded last: in that folder, run"
        f" `git checkout --ours {RESULTS}` or `git checkout --theirs {RESULTS}`."
    )


def _undecided(results: Results) -> Results:
    return with_decisions(results, (), ())


def _parsed(text: str, folder: Path) -> Results:
    # Each submission becomes a value as soon as it is parsed, so that the whole class is never held as JSON data.
    def convert(record: dict[str, Any]) -> Any:
        if not isinstance(record.get("tiers"), list) or "student" not in record:
            return record
        try:
            grade, replay = load_submission(record)
        except (KeyError, TypeError, ValueError) as error:
            return error  # The format's number has yet to be looked at.
        return replace(grade, sources=_read_sources(folder, grade.digest)), replay

    head = json.loads(text, object_hook=convert)
    if type(head["format"]) is int and head["format"] > FORMAT:
        later = f"{folder / RESULTS} has format {head['format']}, and this grader reads {FORMAT}."
        raise InputError(f"{later} Upgrade the grader.")
    if head["format"] != FORMAT:
        raise ValueError("its format is unknown")
    for item in head["submissions"]:
        if isinstance(item, Exception):
            raise item
        if not isinstance(item, tuple):
            raise ValueError("a submission has no student or no tiers")
    return load_results(head, head["submissions"])


def require_results(folder: Path) -> Path:
    """The path of the folder's results.json. Raises an InputError if there is none."""
    if not os.path.lexists(folder / RESULTS):
        raise InputError(_why_no_results(folder))
    return folder / RESULTS


def _why_no_results(folder: Path) -> str:
    if os.path.isfile(folder):
        return f"{folder} is a file. Name the output folder of `grader grade`, such as {folder.parent}."
    near = next((Path(path).parent for path in sorted(glob.glob(f"{glob.escape(str(folder))}/*/{RESULTS}"))), None)
    hint = f" Did you mean {near}?" if near else ""
    return f"There is no {folder / RESULTS}. Name the output folder of `grader grade`.{hint}"


def sources_name(digest: str) -> str:
    return f"sources/{digest}.json"


def _read_sources(folder: Path, digest: str) -> tuple[Source, ...]:
    """A submission's stored source files, or none if they are lost or altered.

    No score rests on them, so that only leaves a page without its listing.
    """
    with suppress(OSError, *MALFORMED):
        if re.fullmatch(r"\w+", digest):
            sources = load_sources((folder / sources_name(digest)).read_bytes())
            if Submission("", sources).digest() == digest:
                return sources
    return ()

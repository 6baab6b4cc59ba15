"""marks.jsonl: one line for each thing that a person did, and no line is ever changed.

An entry names the entries that it `replaces`, and those that nothing replaces are in force. So the order of the lines
means nothing, no clock decides between two people, and git can merge two copies by keeping the lines of both. If two
people mark one item, neither having seen the other's mark, both entries are in force, and the grade says so.
"""

import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.base.errors import InputError
from grader.base.keys.document import Place
from grader.base.text import decode, one_line, unix_lines
from grader.base.values.codec import codec, expect
from grader.base.values.deadlines import read_deadline
from grader.base.values.results import Results
from grader.classroom.results.conflicts import is_marker

MARKS = "marks.jsonl"
FORMAT = 1

_HEAD = json.dumps({"format": FORMAT})


@dataclass(frozen=True)
class GivenPoints:
    """`out_of` is what the item was worth at the time."""

    item: str
    points: float
    out_of: float
    comment: str = ""


@dataclass(frozen=True)
class GivenComment:
    file: str
    line: int
    code: str
    text: str


@dataclass(frozen=True)
class GivenExtension:
    until: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class MarkingEntry:
    """It holds one of the three things that can be given, or none if it only withdraws what it `replaces`.

    `hash` is the start of the submission's, as the author saw it.
    """

    student: str
    mark: GivenPoints | None = None
    comment: GivenComment | None = None
    extension: GivenExtension | None = None
    author: str
    date: str
    hash: str
    id: str
    replaces: tuple[str, ...] = ()


def in_force(entries: Iterable[MarkingEntry]) -> dict[str, list[MarkingEntry]]:
    """By student, oldest first."""
    distinct = {entry.id: entry for entry in entries}
    replaced = {gone for entry in distinct.values() for gone in entry.replaces}
    by_student: dict[str, list[MarkingEntry]] = {}
    for entry in sorted(distinct.values(), key=lambda entry: (entry.date, entry.id)):
        gives_something = entry.mark or entry.comment or entry.extension
        if gives_something and entry.id not in replaced:
            by_student.setdefault(entry.student, []).append(entry)
    return by_student


def read_entries(folder: Path, stored: Results | None) -> tuple[MarkingEntry, ...]:
    """A file that is lost, or that a failed save left empty, must not pass for the wish to drop every mark."""
    path = folder / MARKS
    lines = _lines(path)
    marked = [grade.student for grade in stored.grades if grade.has_marking] if stored else []
    if marked and not lines:
        raise InputError(
            f"{path} is {'empty' if os.path.lexists(path) else 'missing'}, but the results hold marks from it, the"
            f' first for "{one_line(marked[0])}". Put it back, or write just {_HEAD} in it to drop them all.'
        )
    entries = (_entry(line, Place(path, number)) for number, line in lines.items())
    return tuple(entry for entry in entries if entry)


def appended(folder: Path, entries: Sequence[MarkingEntry]) -> str:
    """The file's text, with these entries at its end."""
    lines = list(_lines(folder / MARKS).values()) or [_HEAD]
    lines += [json.dumps(codec(MarkingEntry).dump(entry)) for entry in entries]
    return "\n".join(lines) + "\n"


def _lines(path: Path) -> dict[int, str]:
    """Those that hold something, by their number."""
    if not os.path.lexists(path):
        return {}
    try:
        lines = unix_lines(decode(path.read_bytes())).split("\n")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    # Where git has not been told to keep both sides, it still leaves them both, between its markers.
    return {number: line for number, line in enumerate(lines, 1) if line.strip() and not is_marker(line)}


def _entry(line: str, place: Place) -> MarkingEntry | None:
    """None for the line that gives the format, which a merge may repeat."""
    try:
        record = expect(json.loads(line), dict)
        if "format" in record:
            if record["format"] != FORMAT:
                raise place.fault(f"this grader reads format {FORMAT} only. Upgrade it, if a later one wrote the file.")
            return None
        entry: MarkingEntry = codec(MarkingEntry).load(record)
        _check(entry)
    except (TypeError, ValueError, RecursionError, OverflowError) as error:
        why = one_line(str(error))
        raise place.fault(f"this line is not as the grader wrote it ({why}). Restore it, or delete it.") from None
    return entry


def _check(entry: MarkingEntry) -> None:
    if not re.fullmatch("[0-9a-f]{8,64}", entry.hash):
        raise ValueError("its hash is not one")
    if entry.mark and not 0 <= entry.mark.points <= entry.mark.out_of:
        raise ValueError(f"the points are not from 0 to {entry.mark.out_of:g}")
    if entry.extension and read_deadline(entry.extension.until) != entry.extension.until:
        raise ValueError("its deadline is in another form")

"""The journal on the disk: a line of JSON for each entry. Lines are only ever added."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from grader.base.errors import InputError
from grader.base.keys.document import Place
from grader.base.text import decode, one_line, unix_lines
from grader.base.values.change import Change
from grader.base.values.codec import codec, expect
from grader.base.values.deadlines import read_deadline
from grader.base.values.results import Results
from grader.classroom.results.conflicts import is_marker
from grader.classroom.results.journal.entries import Entry

JOURNAL = "marks.jsonl"
FORMAT = 2
"""Format 1 has no overrides, no undoing and no points on comments. Its entries are read as they are."""

_HEAD = json.dumps({"format": FORMAT})


def read_entries(folder: Path, stored: Results | None) -> tuple[Entry, ...]:
    """Reads the folder's journal.

    A missing or empty file is refused if the `stored` results hold decisions from it: a lost file or a failed save must
    not pass for the wish to drop them all.
    """
    path = folder / JOURNAL
    lines = _lines(path)
    grades = stored.grades if stored else ()
    marked = [one.student for one in grades if one.has_marking or (one.override and JOURNAL in one.override.kept_in)]
    if marked and not lines:
        raise InputError(
            f"{path} is {'empty' if os.path.lexists(path) else 'missing'}, but the results hold decisions from it,"
            f' the first for "{one_line(marked[0])}". Put it back, or write just {_HEAD} in it to drop them all.'
        )
    entries = (_entry(line, Place(path, number)) for number, line in lines.items())
    return tuple(entry for entry in entries if entry)


def appended(folder: Path, entries: Sequence[Entry]) -> str:
    """The file's text, with these entries at its end."""
    lines = list(_lines(folder / JOURNAL).values())
    if _HEAD not in lines:
        lines.append(_HEAD)  # An earlier grader stops at this line, and so cannot pass over what it does not know.
    lines += [json.dumps(codec(Entry).dump(entry)) for entry in entries]
    return "\n".join(lines) + "\n"


def _lines(path: Path) -> dict[int, str]:
    """The file's lines by their number, without blank ones and git's conflict markers."""
    if not os.path.lexists(path):
        return {}
    try:
        lines = unix_lines(decode(path.read_bytes())).split("\n")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    # Where git has not been told to keep both sides, it still leaves them both, between its markers.
    return {number: line for number, line in enumerate(lines, 1) if line.strip() and not is_marker(line)}


def _entry(line: str, place: Place) -> Entry | None:
    """Parses one line. Returns None for the line that gives the format, which a merge may repeat."""
    try:
        record = expect(json.loads(line), dict)
        if "format" in record:
            if record["format"] not in (1, FORMAT):
                raise place.fault(
                    f"this grader reads formats 1 and {FORMAT} only. Upgrade it, if a later one wrote this."
                )
            return None
        entry: Entry = codec(Entry).load(record)
        _check(entry)
    except (TypeError, ValueError, RecursionError, OverflowError) as error:
        why = one_line(str(error))
        raise place.fault(f"this line is not as the grader wrote it ({why}). Restore it, or delete it.") from None
    return entry


def _check(entry: Entry) -> None:
    if not re.fullmatch("[0-9a-f]{8,64}", entry.hash):
        raise ValueError("its hash is not one")
    if entry.override:
        Change.parse(entry.override.change)
    if entry.comment and (entry.comment.off or 0) < 0:
        raise ValueError("its points are less than 0")
    if entry.mark and not 0 <= entry.mark.points <= entry.mark.out_of:
        raise ValueError(f"the points are not from 0 to {entry.mark.out_of:g}")
    if entry.extension and read_deadline(entry.extension.until) != entry.extension.until:
        raise ValueError("its deadline is in another form")

"""How a transaction reads and writes the output folder: afresh for a command, or with a cache for the desk."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from grader.base.values.results import Results
from grader.classroom.results.folder import write_journal, write_reports
from grader.classroom.results.journal.entries import Entry
from grader.classroom.results.journal.file import JOURNAL, appended, read_entries
from grader.classroom.results.locking import claim
from grader.classroom.results.overrides.decisions import Decision
from grader.classroom.results.overrides.typed_file import OVERRIDES
from grader.classroom.results.store import RECORDS, RESULTS, read_overrides, read_stored, with_decisions

_Value = TypeVar("_Value")
_APPLIED = "applied"


@dataclass(frozen=True)
class Records:
    """What results.json, overrides.yaml and marks.jsonl hold."""

    stored: Results
    typed: tuple[Decision, ...]
    entries: tuple[Entry, ...]

    def applied(self) -> Results:
        """The final grades: the stored ones, with these marks and overrides in place of any that they had."""
        return with_decisions(self.stored, self.typed, self.entries)


class Access:
    """A command's access to the folder. It reads everything afresh, and writes every report along with a change."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self) -> tuple[Records, Results]:
        """The records, and the results that follow from them."""
        stored = read_stored(self.folder)
        records = Records(stored, read_overrides(self.folder, stored), read_entries(self.folder, stored))
        return records, records.applied()

    def add(self, records: Records, entries: Sequence[Entry]) -> Results:
        """Adds entries to the journal, and returns the new results.

        Call it under the folder's lock, with the records that were read under that lock.
        """
        results = replace(records, entries=(*records.entries, *entries)).applied()
        journal = appended(self.folder, entries) if entries else None
        write_reports(results, self.folder, earlier=records.stored.origins, journal=journal)
        return results


class KeptOpen(Access):
    """The desk's access to the folder. It reads only the files that changed, and leaves reports to `catch_up`.

    A change is on the disk, in the journal, before `add` returns. Every command reads the journal as it stands,
    so all that can lag behind is what can be made again.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        # What was read from each file, and under `_APPLIED` what follows from them all, with the files' stamps.
        self._kept: dict[str, tuple[object, Any]] = {}
        self._reading = threading.RLock()

    def results(self) -> Results:
        return self._cached(_APPLIED, RECORDS, lambda: self._records().applied())

    def read(self) -> tuple[Records, Results]:
        return self._records(), self.results()

    def add(self, records: Records, entries: Sequence[Entry]) -> Results:
        records = replace(records, entries=(*records.entries, *entries))
        results = records.applied()
        if entries:
            with self._reading:
                write_journal(self.folder, appended(self.folder, entries))
                self._kept[_APPLIED] = self._stamps(RECORDS), results
                self._kept[JOURNAL] = self._stamps((JOURNAL,)), records.entries
        return results

    def catch_up(self, *, patience: float = 0) -> None:
        """Makes the reports agree with the records, also where a merge or an editor has changed a report."""
        with claim(self.folder, patience=patience):
            records, results = self.read()
            write_reports(results, self.folder, earlier=records.stored.origins)
            self._kept[RESULTS] = self._stamps((RESULTS,)), results

    def _records(self) -> Records:
        stored = self._cached(RESULTS, (RESULTS,), partial(read_stored, self.folder))
        decisions = self._cached(OVERRIDES, (OVERRIDES,), partial(read_overrides, self.folder, stored))
        return Records(stored, decisions, self._cached(JOURNAL, (JOURNAL,), partial(read_entries, self.folder, stored)))

    def _cached(self, key: str, files: tuple[str, ...], read: Callable[[], _Value]) -> _Value:
        """The value that is kept under the key. It is `read` again if any of the `files` has changed."""
        with self._reading:
            # Taken before the reading, so that a change during it is a miss the next time.
            stamps = self._stamps(files)
            if key not in self._kept or self._kept[key][0] != stamps:
                self._kept[key] = stamps, read()
            value: _Value = self._kept[key][1]
            return value

    def _stamps(self, files: tuple[str, ...]) -> object:
        return [_stamp(self.folder / name) for name in files]


def _stamp(path: Path) -> tuple[int, ...] | None:
    """A value that changes whenever the file is written or replaced, whether by the grader, an editor or git."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

"""Putting back what people had decided about some students, with its authors and dates."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from grader.base.values.results import Results
from grader.classroom.results.access import Access, Records
from grader.classroom.results.locking import claim
from grader.classroom.results.marks.entries import MarkingEntry, appended, in_force
from grader.classroom.results.overrides.decisions import OVERRIDES, Decision, name_key
from grader.classroom.results.overrides.writing import Amendment, edited
from grader.classroom.results.transactions import PATIENCE, Guard, grade_of, signed_entry


@dataclass(frozen=True)
class Decided:
    """One student's overrides, and their marks, comments and extensions that are in force."""

    decisions: tuple[Decision, ...]
    entries: tuple[MarkingEntry, ...]


def decided(records: Records, student: str) -> Decided:
    key = name_key(student)
    decisions = tuple(decision for decision in records.decisions if name_key(decision.student) == key)
    own = in_force(entry for entry in records.entries if entry.student == student)
    return Decided(decisions, tuple(own.get(student, ())))


def restore(access: Access, earlier: Mapping[str, Decided], *, author: str, guard: Guard) -> Results:
    """One transaction, as in `deciding`. Both files keep a trace of what is withdrawn."""
    with claim(access.folder, patience=PATIENCE):
        records, current = access.read()
        edits: list[Amendment] = []
        entries: list[MarkingEntry] = []
        for student, wanted in earlier.items():
            grade = grade_of(current, student)
            guard(grade)
            present, signed = decided(records, student), signed_entry(grade, author)
            if present.decisions != wanted.decisions:
                remark = f"Undone by {author}, {signed.date[:10]}"
                edits.append(Amendment(None, present.decisions, remark))
                edits += [Amendment(decision, (), remark) for decision in wanted.decisions]
            entries += _entries_back(present.entries, wanted.entries, signed)
        overrides, decisions = None, records.decisions
        if edits:
            overrides, decisions = edited(access.folder / OVERRIDES, decisions, *edits)
        restored = Records(records.stored, decisions, (*records.entries, *entries))
        return access.save(restored, overrides=overrides, marks=appended(access.folder, entries) if entries else None)


def _entries_back(
    present: tuple[MarkingEntry, ...], wanted: tuple[MarkingEntry, ...], signed: MarkingEntry
) -> Iterator[MarkingEntry]:
    """An entry that has been replaced is never in force again, so a copy takes its place."""
    unwanted = tuple(entry.id for entry in present if entry not in wanted)
    if unwanted:
        yield replace(signed, replaces=unwanted)
    for entry in wanted:
        if entry not in present:
            yield replace(entry, id=secrets.token_hex(6), replaces=())

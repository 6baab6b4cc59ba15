"""Recording what a person decides.

Each function here is one transaction. It takes the folder's lock, reads the results, overrides.yaml and the journal
as they stand, and adds to the journal and writes every report together. If it refuses, nothing has changed.

In place of a folder, each takes an `Access` to one, which may put the reports off. A `guard` is called under the lock
with each student's grade as it stands, and refuses by raising.
"""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.change import KEEP, Change
from grader.base.values.grade import Grade
from grader.base.values.results import Results
from grader.classroom.people.class_names import ClassNames, member_rows
from grader.classroom.reports.review_list import SharedCause, review_list
from grader.classroom.results.access import Access, Records
from grader.classroom.results.journal import entries as journal
from grader.classroom.results.journal.entries import Entry, GivenScore
from grader.classroom.results.locking import claim
from grader.classroom.results.marks.requests import MarkingRequest, Past, prose
from grader.classroom.results.overrides.applying import automatic, by_student, out_of_range, seen_now
from grader.classroom.results.overrides.authors import signing_name
from grader.classroom.results.overrides.decisions import Decision, standing_decisions, tidy
from grader.classroom.results.overrides.members import member_grade
from grader.classroom.results.store import require_results

PATIENCE = 20
"""Seconds to wait for the folder's lock."""

Guard = Callable[[Grade], object]


def _unguarded(_grade: Grade) -> None:
    """The default guard, which refuses nothing."""


class NeedsExtraCredit(InputError):
    """The score would be above the maximum. The command and the desk each add how to allow that."""


@dataclass(frozen=True)
class Recorded:
    """The outcome of a transaction: the named grades `before` and `after` it, and the `entries` that it added.

    `withdrawn` are the overrides that those entries replace.
    """

    before: tuple[Grade, ...]
    after: tuple[Grade, ...]
    entries: tuple[Entry, ...]
    results: Results
    withdrawn: tuple[Decision, ...] = ()


def record_decision(
    where: Path | Access,
    student: str,
    change: Change | None,
    *,
    reason: str,
    author: str | None = None,
    extra_credit: bool = False,
    guard: Guard = _unguarded,
) -> Recorded:
    """Changes a student's score, or removes their overrides if `change` is None.

    `student` is any name that `ClassNames` knows. Without an `author`, it is whoever runs this.
    """
    access, folder = _opened(where)
    reason, author = _signature(folder, reason, author)
    with claim(folder, patience=PATIENCE):
        records, current = access.read()
        names = ClassNames(current.origins, folder)
        # Keeping a score changes nobody's, so a name that is also a member's can be taken for the hand-in's.
        name = student if change == KEEP and student in current.origins else names.alone(student)
        grade = grade_of(current, name)
        guard(grade)
        own = _overrides(records, current).get(name, [])
        if change:
            _check_change(change, grade, extra_credit)
            entry = _override(grade, own, change, reason, author, extra_credit=extra_credit)
        elif own:
            entry = replace(_signed(grade, author), reason=reason, replaces=tuple(one.id for one in own))
        else:
            raise InputError(f"{one_line(name)} has no override to remove.")
        recorded = _add(access, records, [grade], [entry])
    return replace(recorded, withdrawn=tuple(one for one in own if one.id in entry.replaces))


def accept_group(
    where: Path | Access,
    key: str,
    *,
    reason: str,
    author: str | None = None,
    among: Collection[str] | None = None,
    guard: Guard = _unguarded,
) -> Recorded:
    """Closes the review of everyone in one group of the review list, at the scores that they have.

    With `among`, only those of them who are named there.
    """
    access, folder = _opened(where)
    reason, author = _signature(folder, reason, author)
    with claim(folder, patience=PATIENCE):
        records, current = access.read()
        members = [entry.grade for entry in _group(current, key).entries]
        accepted = [grade for grade in members if among is None or grade.student in among]
        if not accepted:
            raise InputError(f'None of these students is in the group "{one_line(key)}" any more.')
        own = _overrides(records, current)
        for grade in accepted:
            guard(grade)
        entries = [_override(grade, own.get(grade.student, []), KEEP, reason, author) for grade in accepted]
        return _add(access, records, accepted, entries)


def record_marking(
    where: Path | Access, *requests: MarkingRequest, author: str | None = None, guard: Guard = _unguarded
) -> Recorded:
    """Records marks, comments and extensions: all of them, or none. They close no review."""
    access, folder = _opened(where)
    require_results(folder)
    author = signing_name(author, folder)
    with claim(folder, patience=PATIENCE):
        records, current = access.read()
        grades, names = {grade.student: grade for grade in current.grades}, ClassNames(current.origins, folder)
        in_force, every = journal.in_force(records.entries), journal.by_student(journal.not_undone(records.entries))
        before: dict[str, Grade] = {}
        entries = []
        for request in requests:
            name = names.hand_in(request.student)
            if name not in before:
                guard(grades[name])
            before[name] = grades[name]
            past = Past(in_force.get(name, ()), every.get(name, ()))
            entries.append(request.entry(grades[name], past, _signed(grades[name], author)))
        return _add(access, records, list(before.values()), list(filter(None, entries)))


def undo(access: Access, entries: Sequence[Entry], *, author: str, guard: Guard) -> Recorded:
    """Adds entries that undo these, which then count as if they had never been made. They stay in the journal."""
    with claim(access.folder, patience=PATIENCE):
        records, current = access.read()
        grades = {name: grade_of(current, name) for name in dict.fromkeys(entry.student for entry in entries)}
        for grade in grades.values():
            guard(grade)
        undoing = [replace(_signed(grades[entry.student], author), undoes=entry.id) for entry in entries]
        return _add(access, records, list(grades.values()), undoing)


def refresh_reports(folder: Path) -> tuple[Results, list[tuple[Decision, Entry]]]:
    """Writes the reports again, after an editor or a merge has changed the records.

    Returns the results, and each typed override that the journal has withdrawn, with the entry that did so.
    """
    require_results(folder)
    with claim(folder, patience=PATIENCE):
        access = Access(folder)
        records, _ = access.read()
        withdrawn = journal.replacements(records.entries)
        return access.add(records, ()), [(one, withdrawn[one.id]) for one in records.typed if one.id in withdrawn]


def _add(access: Access, records: Records, before: Sequence[Grade], entries: Sequence[Entry]) -> Recorded:
    results = access.add(records, entries)
    rows = {grade.student: grade for grade in results.grades}
    after = (rows.get(grade.student) or _without_a_row(results, grade) for grade in before)
    return Recorded(tuple(before), tuple(after), tuple(entries), results)


def _without_a_row(results: Results, grade: Grade) -> Grade:
    """The grade of a member whose row went with their override: the group's again, unless they have left it."""
    return grade_of(results, grade.student) if grade.student in member_rows(results.origins) else automatic(grade)


def _overrides(records: Records, current: Results) -> dict[str, list[Decision]]:
    return by_student(standing_decisions(records.typed, records.entries), current.origins.keys())


def _override(
    grade: Grade, own: Sequence[Decision], change: Change, reason: str, author: str, *, extra_credit: bool = False
) -> Entry:
    """The journal entry for a change, given the student's `own` decisions so far.

    Setting a score replaces them all. An adjustment replaces only an equal one for the same reason, so that repeating a
    command does not count twice.
    """
    new = Decision(id="", student=grade.student, change=change, reason=reason, author=author)
    replaces = tuple(one.id for one in own if change.sets or new.repeats(one))
    follows = tuple(one.id for one in own if one.id not in replaces)
    given = GivenScore(str(change), extra_credit, seen_now(grade), follows)
    return replace(_signed(grade, author), override=given, reason=reason, replaces=replaces)


def _signed(grade: Grade, author: str) -> Entry:
    """An empty entry for the student, with its author, date and id."""
    date = datetime.now().isoformat(" ", "milliseconds")
    return Entry(student=grade.student, author=author, date=date, hash=seen_now(grade).hash, id=secrets.token_hex(6))


def _opened(where: Path | Access) -> tuple[Access, Path]:
    access = where if isinstance(where, Access) else Access(where)
    return access, access.folder


def _signature(folder: Path, reason: str, author: str | None) -> tuple[str, str]:
    """The reason and the author, as a decision holds them."""
    reason = prose(tidy(reason))
    if not reason:
        raise InputError("Give a reason. Every override says why.")
    require_results(folder)
    return reason, signing_name(author, folder)


def _group(results: Results, key: str) -> SharedCause:
    groups = {group.key: group for group in review_list(results).groups}
    if key not in groups:
        there_are = f"Its groups are: {', '.join(groups)}." if groups else "It has no groups now."
        raise InputError(f'The review list has no group "{one_line(key)}". {there_are}')
    return groups[key]


def grade_of(results: Results, name: str) -> Grade:
    """The grade under this name. For a member of a group who has no row of their own, it is made from the group's."""
    if name in results.origins:
        return results.grade_of(name)
    members = member_rows(results.origins)
    if name not in members:
        raise InputError(f"These results no longer hold {one_line(name)}.")
    hand_in, member = members[name]
    return member_grade(results.grade_of(hand_in), name, member)


def _check_change(change: Change, grade: Grade, extra_credit: bool) -> None:
    if grade.score is None and not change.sets:
        name = one_line(grade.student)
        raise InputError(f"{name} has no score, since the grader failed. Grade again, or give points to set.")
    fault = out_of_range(change, grade.max_score, grade.automatic_max)
    if fault and change.points < 0:
        raise InputError(fault)
    if fault and not extra_credit:
        raise NeedsExtraCredit(fault)

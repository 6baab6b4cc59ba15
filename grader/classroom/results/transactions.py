"""Recording what a person decides about a score.

Each function here is one transaction. It takes the folder's lock, reads the results, overrides.yaml and marks.jsonl
as they stand, and writes the file that changes and every report together. If it refuses, nothing has changed.

In place of a folder, each takes an `Access` to one, which may put the reports off. A `guard` is called under the lock
with each student's grade as it stands, and refuses by raising.
"""

import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.change import KEEP, Change
from grader.base.values.grade import Grade
from grader.base.values.results import Results
from grader.classroom.reports.review_list import SharedCause, review_list
from grader.classroom.results.access import Access
from grader.classroom.results.locking import claim
from grader.classroom.results.lookup import find_hand_in, find_student
from grader.classroom.results.marks.entries import MarkingEntry, appended, in_force
from grader.classroom.results.marks.requests import MarkingRequest
from grader.classroom.results.overrides.applying import by_student, out_of_range, seen_now
from grader.classroom.results.overrides.authors import whoever_runs_this
from grader.classroom.results.overrides.decisions import OVERRIDES, Decision, tidy
from grader.classroom.results.overrides.members import share
from grader.classroom.results.overrides.writing import Amendment, edited, superseded
from grader.classroom.results.store import require_results

PATIENCE = 20

Guard = Callable[[Grade], object]


@dataclass(frozen=True)
class Recorded:
    """The student's grade on either side of a decision, and what that did to overrides.yaml."""

    before: Grade
    after: Grade
    edit: Amendment

    @property
    def stopped_at_full_score(self) -> bool:
        """Whether some of the points that were added did not fit."""
        added = self.edit.added
        if not added or added.change.action != "add" or self.edit.withdrawn:
            return False
        points, full = added.change.points, self.after.max_score
        return points > 0 and self.after.score == full and (self.before.score or 0) + points > full


@dataclass(frozen=True)
class Marked:
    """The grades that were named, on either side of the marking, and how many of the requests changed something."""

    before: tuple[Grade, ...]
    after: tuple[Grade, ...]
    changes: int
    results: Results


def record_decision(
    where: Path | Access,
    student: str,
    change: Change | None,
    *,
    reason: str,
    author: str | None = None,
    extra_credit: bool = False,
    guard: Guard | None = None,
) -> Recorded:
    """Changes a student's score, or removes their overrides if `change` is None.

    `student` is any name that `find_student` knows. Without an `author`, it is whoever runs this.
    """
    access, folder = _opened(where)
    reason, author = _signature(folder, reason, author)
    date = _date()
    signed = f"by {author}, {date[:10]}"
    with claim(folder, patience=PATIENCE):
        records, current = access.read()
        name = find_student(student, current.origins, folder, members_apart=True)
        before = grade_of(current, name)
        if guard:
            guard(before)
        own = by_student(records.decisions, {name, *current.origins}).get(name, [])
        if change is None:
            if not own:
                raise InputError(f"{one_line(name)} has no override to remove.")
            edit = Amendment(None, tuple(own), f"Removed {signed}: {reason}")
        else:
            _check_change(change, before, extra_credit)
            decision = Decision(
                student=name,
                change=change,
                reason=reason,
                author=author,
                date=date,
                extra_credit=extra_credit,
                saw=seen_now(before),
            )
            edit = Amendment(decision, superseded(own, decision), f"Replaced {signed}")
        text, decisions = edited(folder / OVERRIDES, records.decisions, edit)
        results = access.save(replace(records, decisions=decisions), overrides=text)
    return Recorded(before, grade_of(results, name), edit)


def accept_group(
    where: Path | Access,
    key: str,
    *,
    reason: str,
    author: str | None = None,
    among: Collection[str] | None = None,
    guard: Guard | None = None,
) -> tuple[Grade, ...]:
    """Closes the review of everyone in one group of the review list, at the scores that they have, and returns them.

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
        own = by_student(records.decisions, current.origins.keys())
        edits, date = [], _date()
        for grade in accepted:
            if guard:
                guard(grade)
            decision = Decision(
                student=grade.student, change=KEEP, reason=reason, author=author, date=date, saw=seen_now(grade)
            )
            replaced = superseded(own.get(grade.student, []), decision)
            edits.append(Amendment(decision, replaced, f"Replaced by {author}, {date[:10]}"))
        text, decisions = edited(folder / OVERRIDES, records.decisions, *edits)
        results = access.save(replace(records, decisions=decisions), overrides=text)
    names = {grade.student for grade in accepted}
    return tuple(grade for grade in results.grades if grade.student in names)


def record_marking(
    where: Path | Access, *requests: MarkingRequest, author: str | None = None, guard: Guard | None = None
) -> Marked:
    """Records marks, comments and extensions: all of them, or none. They close no review."""
    access, folder = _opened(where)
    require_results(folder)
    author = tidy(author) or whoever_runs_this(folder)
    with claim(folder, patience=PATIENCE):
        records, current = access.read()
        grades, origins = {grade.student: grade for grade in current.grades}, current.origins
        own = in_force(records.entries)
        before: dict[str, Grade] = {}
        added = []
        for request in requests:
            grade = grades[find_hand_in(request.student, origins, folder)]
            if guard and grade.student not in before:
                guard(grade)
            before[grade.student] = grade
            added.append(request.entry(grade, own.get(grade.student, ()), signed_entry(grade, author)))
        entries = [entry for entry in added if entry]
        text = appended(folder, entries) if entries else None
        results = access.save(replace(records, entries=(*records.entries, *entries)), marks=text)
    after = {grade.student: grade for grade in results.grades}
    return Marked(tuple(before.values()), tuple(after[name] for name in before), len(entries), results)


def signed_entry(grade: Grade, author: str) -> MarkingEntry:
    return MarkingEntry(
        student=grade.student, author=author, date=_date(), hash=seen_now(grade).hash, id=secrets.token_hex(6)
    )


def refresh_reports(folder: Path) -> Results:
    """Takes up what an editor or a merge did to overrides.yaml and marks.jsonl."""
    require_results(folder)
    with claim(folder, patience=PATIENCE):
        access = Access(folder)
        records, _ = access.read()
        return access.save(records)


def _opened(where: Path | Access) -> tuple[Access, Path]:
    access = where if isinstance(where, Access) else Access(where)
    return access, access.folder


def _signature(folder: Path, reason: str, author: str | None) -> tuple[str, str]:
    """The reason and the author, as a decision holds them."""
    reason = tidy(reason)
    if not reason:
        raise InputError("Give a reason. Every override says why.")
    require_results(folder)
    return reason, tidy(author) or whoever_runs_this(folder)


def _date() -> str:
    return datetime.now().isoformat(" ", "milliseconds")


def _group(results: Results, key: str) -> SharedCause:
    groups = {group.key: group for group in review_list(results).groups}
    if key not in groups:
        there_are = f"Its groups are: {', '.join(groups)}." if groups else "It has no groups now."
        raise InputError(f'The review list has no group "{one_line(key)}". {there_are}')
    return groups[key]


def grade_of(results: Results, name: str) -> Grade:
    """A member of a group has a row only while they have an override."""
    if name in results.origins:
        return results.grade_of(name)
    groups = ((grade, member) for grade in results.grades for member in grade.origin.members or ())
    return next(share(grade, member) for grade, member in groups if member.student == name)


def _check_change(change: Change, grade: Grade, extra_credit: bool) -> None:
    if grade.score is None and not change.sets:
        name = one_line(grade.student)
        raise InputError(f"{name} has no score, since the grader failed. Grade again, or give points to set.")
    fault = out_of_range(change, grade.max_score, grade.automatic_max)
    if fault and not extra_credit:
        way_out = " If that is meant, add --extra-credit." if change.points > 0 else ""
        raise InputError(fault + way_out)

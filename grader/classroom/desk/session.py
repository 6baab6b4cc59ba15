"""One person's sitting at the desk: who they are, their share of the class, and what they can undo."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line, plural
from grader.base.values.change import Change
from grader.base.values.grade import Grade
from grader.classroom.reports.tables import score_text
from grader.classroom.reports.worklist import Share, Worklist, address, version, worklist
from grader.classroom.results.access import KeptOpen
from grader.classroom.results.marks.requests import MarkingRequest
from grader.classroom.results.transactions import Guard, accept_group, grade_of, record_decision, record_marking
from grader.classroom.results.undoing import Decided, decided, restore

Versions = Mapping[str, str]
"""The version of each grade that a page showed, by the student's address."""


class Stale(InputError):
    """A grade is no longer what the page showed."""


@dataclass
class Step:
    """One thing that was done, and can be undone.

    By student, `earlier` is what had been decided until then, and `before` and `after` are the grade's versions.
    """

    summary: str = ""
    earlier: dict[str, Decided] = field(default_factory=dict)
    before: dict[str, str] = field(default_factory=dict)
    after: dict[str, str] = field(default_factory=dict)

    def ends_with(self, summary: str, *grades: Grade) -> None:
        self.summary = one_line(summary)
        self.after = {grade.student: version(grade) for grade in grades}


class Session:
    """Each change is one transaction of `results.deciding`, and is refused if its page is stale."""

    def __init__(self, folder: Path, author: str, share: Share, on_change: Callable[[], object]) -> None:
        self.access, self.author, self.share = KeptOpen(folder), author, share
        self._on_change = on_change
        self.news = ""
        self._steps: list[Step] = []
        self._turn = threading.Lock()

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def worklist(self) -> Worklist:
        return worklist(self.access.results(), self.share)

    def decide(self, student: str, seen: Versions, change: Change | None, reason: str, *, extra_credit: bool) -> None:
        with self._step(seen) as (step, guard):
            recorded = record_decision(
                self.access, student, change, reason=reason, author=self.author, extra_credit=extra_credit, guard=guard
            )
            old, new = score_text(recorded.before.score), score_text(recorded.after.score)
            moved = f"stays at {new}" if old == new else f"goes from {old} to {new}"
            step.ends_with(f"{student} {moved}", recorded.after)

    def accept_group(self, key: str, seen: Versions, reason: str) -> None:
        """Only those whom the page showed in the group."""
        with self._step(seen) as (step, guard):
            shown = [student for student in self.access.results().origins if address(student) in seen]
            accepted = accept_group(self.access, key, reason=reason, author=self.author, among=shown, guard=guard)
            step.ends_with(f"{plural(len(accepted), 'score')} accepted", *accepted)

    def mark(self, seen: Versions, did: str, *requests: MarkingRequest) -> None:
        with self._step(seen) as (step, guard):
            marked = record_marking(self.access, *requests, author=self.author, guard=guard)
            if marked.changes:
                grade = marked.after[0]
                step.ends_with(f"{grade.student} {did}", grade)

    def undo(self) -> Step:
        """A step that others have built on cannot be undone, and is dropped, so that the earlier ones can."""
        with self._turn:
            if not self._steps:
                raise InputError("There is nothing to undo.")
            step = self._steps[-1]

            def guard(grade: Grade) -> None:
                if version(grade) != step.after[grade.student]:
                    self._steps.pop()
                    raise Stale(f"Not undone: the grade of {one_line(grade.student)} has changed since.")

            results = restore(self.access, step.earlier, author=self.author, guard=guard)
            self._steps.pop()
            # A comment that is put back has a new id, and so its grade has a new version.
            for student, before in step.before.items():
                for older in self._steps:
                    if older.after.get(student) == before:
                        older.after[student] = version(grade_of(results, student))
            self.news = f"Undone: {step.summary}"
            self._on_change()
            return step

    @contextmanager
    def _step(self, seen: Versions) -> Iterator[tuple[Step, Guard]]:
        """Gives a guard that refuses a stale page, and notes what undo needs. The step is kept if it has an end."""
        step = Step()

        def guard(grade: Grade) -> None:
            if seen.get(address(grade.student)) != version(grade):
                raise Stale(
                    f"Nothing was recorded: the grade of {one_line(grade.student)} changed after this page was shown."
                    " Look at it as it is now, and decide again."
                )
            step.earlier[grade.student] = decided(self.access.read()[0], grade.student)
            step.before[grade.student] = version(grade)

        with self._turn:
            yield step, guard
            if step.after:
                self._steps.append(step)
                self.news = f"Saved: {step.summary}"
                self._on_change()

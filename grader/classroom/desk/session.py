"""One person's time at the desk: who they are, which students they work through, and what they can undo."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import first_few, one_line, plural
from grader.base.values.change import Change
from grader.base.values.grade import Grade
from grader.classroom.desk.change_wording import new_score, what_changed
from grader.classroom.desk.drafts import Drafts
from grader.classroom.people.class_names import WHOLE_GROUP
from grader.classroom.reports.tables import score_text
from grader.classroom.reports.worklist import Share, Worklist, address, version, worklist
from grader.classroom.results import transactions
from grader.classroom.results.access import KeptOpen
from grader.classroom.results.journal.entries import Entry
from grader.classroom.results.marks.requests import MarkingRequest
from grader.classroom.results.transactions import Recorded

_MOST_REMEMBERED = 200

Versions = Mapping[str, str]
"""The version of each grade that a page showed, by the student's address."""


class Stale(InputError):
    """The refusal of a request, because the grade is no longer what its page showed."""


@dataclass(frozen=True)
class Step:
    """One recorded action, which can be undone. `after` has, by student, the version that it left each grade in."""

    summary: str
    entries: tuple[Entry, ...]
    after: Mapping[str, str]


class Session:
    """The state of a running desk. It records each change through `transactions`, unless the page was outdated.

    `chosen` are the addresses of the students that the class table was narrowed to, in its order. `news` says what was
    last saved or undone.
    """

    def __init__(self, folder: Path, author: str, share: Share, on_change: Callable[[], object]) -> None:
        self.access, self.author, self.share = KeptOpen(folder), author, share
        self.drafts = Drafts(folder, author)
        self.chosen: tuple[str, ...] = ()
        self.news = ""
        self._on_change = on_change
        self._steps: list[Step] = []
        self._shown: dict[str, Grade] = {}
        self._turn = threading.Lock()

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def worklist(self) -> Worklist:
        return worklist(self.access.results(), self.share, self.chosen)

    def note_shown(self, grade: Grade) -> None:
        """Remembers a grade as a page showed it, so that a later refusal can say what has changed since."""
        with self._turn:
            self._shown = dict([*self._shown.items(), (version(grade), grade)][-_MOST_REMEMBERED:])

    def decide(self, grade: Grade, seen: Versions, change: Change | None, reason: str, *, extra_credit: bool) -> None:
        """Records an override, or withdraws the student's overrides if `change` is None."""
        name, guard = grade.student + (WHOLE_GROUP if grade.origin.members else ""), partial(self._check, seen)
        with self._turn:
            done = transactions.record_decision(
                self.access, name, change, reason=reason, author=self.author, extra_credit=extra_credit, guard=guard
            )
            self._keep(done, new_score(done.before[0], done.after[0]))

    def accept_group(self, key: str, seen: Versions, reason: str) -> None:
        """Closes the reviews of one group of the review list, but only for the students whom the page showed in it."""
        with self._turn:
            shown = [student for student in self.access.results().origins if address(student) in seen]
            done = transactions.accept_group(
                self.access, key, reason=reason, author=self.author, among=shown, guard=partial(self._check, seen)
            )
            kept = first_few((f"{grade.student} at {score_text(grade.score)}" for grade in done.after), 5)
            self._keep(done, f"{plural(len(done.after), 'score')} kept: {kept}")

    def mark(self, seen: Versions, tell: Callable[[Grade, Grade], str], *requests: MarkingRequest) -> None:
        """Records marks or comments.

        The first request is for the student on the page. `tell` words the change to that student's grade.
        """

        def guard(grade: Grade) -> None:
            if grade.student == requests[0].student:
                self._check(seen, grade)

        with self._turn:
            done = transactions.record_marking(self.access, *requests, author=self.author, guard=guard)
            if done.entries:
                self._keep(done, tell(done.before[0], done.after[0]))

    def undo(self) -> Step:
        """Undoes the latest step.

        If one of its grades has changed since, the step is refused and dropped, so that earlier ones can be undone.
        """
        with self._turn:
            if not self._steps:
                raise InputError("There is nothing to undo.")
            step = self._steps[-1]

            def guard(grade: Grade) -> None:
                if version(grade) != step.after[grade.student]:
                    self._steps.pop()
                    raise Stale(f"Not undone: the grade of {one_line(grade.student)} has changed since.")

            transactions.undo(self.access, step.entries, author=self.author, guard=guard)
            self._steps.pop()
            self.news = f"Undone: {step.summary}"
            self._on_change()
            return step

    def _check(self, seen: Versions, grade: Grade) -> None:
        """Raises Stale unless the page showed this very version of the grade."""
        shown = seen.get(address(grade.student))
        if shown == version(grade):
            return
        earlier = self._shown.get(shown or "")
        change = f": {what_changed(earlier, grade)}" if earlier else ""
        cause = f"the grade of {grade.student} changed after this page was shown{change}"
        raise Stale(one_line(f"Nothing was recorded, since {cause}. Look at it as it is now, and decide again."))

    def _keep(self, done: Recorded, summary: str) -> None:
        self._steps.append(Step(one_line(summary), done.entries, {one.student: version(one) for one in done.after}))
        self.news = f"Saved: {one_line(summary)}"
        self._on_change()

"""Whom a marker has to see, in order, and how far they have come."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.base.errors import InputError
from grader.base.text import one_line, shorten
from grader.base.values.codec import codec
from grader.base.values.grade import Grade
from grader.base.values.results import Results, fingerprint
from grader.classroom.reports.review_list import SharedCause, review_list
from grader.engine.feedback.rubric_and_lateness import needs_marks


@dataclass(frozen=True)
class Share:
    """One marker's part of the class: the `number`th of `count` equal stretches of the names in alphabetical order.

    A student who joins the class moves only those at the ends of the stretches.
    """

    number: int = 1
    count: int = 1

    @classmethod
    def parse(cls, text: str) -> "Share":
        found = re.fullmatch(r" *([0-9]{1,2}) */ *([0-9]{1,2}) *", text)
        if not (found and 1 <= int(found[1]) <= int(found[2])):
            shown = one_line(shorten(text, 40))
            raise InputError(f'"{shown}" is not a share. Write 2/3 for the second of three, with 99 at most.')
        return cls(int(found[1]), int(found[2]))

    def of(self, results: Results) -> tuple[Grade, ...]:
        """The grades in this share. A member's own row goes with their group's hand-in."""
        names = sorted({_hand_in(grade) for grade in results.grades}, key=lambda name: (name.casefold(), name))
        own = set(names[len(names) * (self.number - 1) // self.count : len(names) * self.number // self.count])
        return tuple(grade for grade in results.grades if _hand_in(grade) in own)


@dataclass(frozen=True)
class Worklist:
    """The students whom one marker goes through, in order.

    `grades` holds those who are settled too, in the places that they had. `groups` holds only open reviews.
    A list that `is_chosen` is what the marker narrowed the class table to.
    """

    share: Share
    grades: tuple[Grade, ...]
    groups: tuple[SharedCause, ...]
    is_chosen: bool = False

    @property
    def waiting(self) -> list[Grade]:
        return [grade for grade in self.grades if _is_waiting(grade)]

    def place(self, student: str) -> int | None:
        return next((at for at, grade in enumerate(self.grades) if grade.student == student), None)

    def next_waiting(self, student: str) -> Grade | None:
        """The first who is still waiting, from this student on. After the last come those who were skipped."""
        start = self.place(student) or 0
        return next(filter(_is_waiting, (*self.grades[start:], *self.grades[:start])), None)

    def after_deciding(self, student: str) -> Grade | None:
        """Whom to show after a decision: the same student while something of theirs is open, and then the next.

        In a chosen list the next is the neighbour, settled or not.
        """
        place = self.place(student)
        if self.is_chosen and place is not None and not _is_waiting(self.grades[place]):
            return self.neighbour(student, 1)
        return self.next_waiting(student)

    def neighbour(self, student: str, step: int) -> Grade | None:
        place = self.place(student)
        if place is None or not 0 <= place + step < len(self.grades):
            return None
        return self.grades[place + step]


def worklist(results: Results, share: Share, chosen: Sequence[str] = ()) -> Worklist:
    """The list for a share: first the review list, then the rest of the marking, and last those who have no score.

    If addresses are `chosen`, it holds just those students, in that order.
    """
    own = {grade.student: grade for grade in share.of(results)}
    # With the settled reviews open again, everyone has the place that they had before anything was decided.
    reopened = tuple(replace(g, review=(*g.review, *g.reviewed)) if g.reviewed else g for g in own.values())
    names = [entry.grade.student for entry in review_list(replace(results, grades=reopened)).entries]
    names += [name for name, grade in own.items() if _takes_marks(grade) and grade.automatic_score is not None]
    names += [name for name, grade in own.items() if grade.automatic_score is None]
    groups = review_list(replace(results, grades=tuple(own.values()))).groups
    if chosen:
        by_address = {address(name): grade for name, grade in own.items()}
        return Worklist(share, tuple(by_address[one] for one in chosen if one in by_address), groups, is_chosen=True)
    return Worklist(share, tuple(own[name] for name in dict.fromkeys(names)), groups)


def _is_waiting(grade: Grade) -> bool:
    return grade.status != "graded" or needs_marks(grade)


def _hand_in(grade: Grade) -> str:
    return grade.origin.share_of or grade.student


def _takes_marks(grade: Grade) -> bool:
    is_marked = any(item.mark for item in grade.rubric) and not grade.origin.share_of
    return is_marked or needs_marks(grade)


def address(student: str) -> str:
    """The last part of the address of a student's screen. A name may hold anything, so it is not the name."""
    return f"student-{fingerprint(student)}"


def version(grade: Grade) -> str:
    """A hash of all in a grade that a decision may rest on. A regrade that finds the same leaves it unchanged."""
    faults = [finding.code for problem in grade.problems for finding in problem.findings]
    bare = replace(grade, problems=(), advisories=(), sources=(), run=None, misses=None, repairs=(), cases_run=0)
    return fingerprint((codec(Grade).dump(bare), faults))

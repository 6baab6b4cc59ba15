"""What an export made, and whom it left out."""

from dataclasses import dataclass, field
from enum import Enum

from grader.base.values.grade import Grade
from grader.classroom.export.sheet import Student
from grader.engine.feedback.rubric_and_lateness import still_to_mark


class WhyListed(Enum):
    """Why a student is listed, in the order in which the lists are shown."""

    ERROR = "Left out: not graded. Grade them again, or set a score with `grader override`"
    REVIEW = "Left out: still to review. Close each with `grader override`, or pass --include-review"
    UNMARKED = "Left out: still to mark. Give the rubric's points with `grader mark` or `grader review`"
    TWICE = "Left out: two folders have their work, and not the same settled score. Export one folder at a time"
    UNMATCHED = "Left out: matched to no one student. Say who it is with --match HAND-IN STUDENT, once for each member"
    SUBMITTED = "Left out: the sheet says that they handed in. Grade a fresh download, or use --match"
    UNPROVEN = (
        "Left out: they may have handed in. Name the authors with --groups or --match, or else pass --zero-absent"
    )
    UNFOUND = "Left out: they may have handed in. Grade again with --groups, or close each with `grader override`"
    EXCUSED = "Left out: excused"
    REFUSED = "Left out: the platform would not take it"
    GRADED_ELSEWHERE = "Left out: handed in nothing, but has a grade on the sheet. `grader override` can replace it"
    ABSENT = "Left out: on the sheet, with no hand-in matched. Their grades stay as they are"
    CELL_KEPT = "No score for one column, where the upload repeats the sheet's cell. Download the sheet just before"
    APART = "Written with a score of their own, in place of their group's"
    REPLACED = "Written in place of a different grade on the sheet"


@dataclass(frozen=True)
class Listed:
    """A student whom the export's report mentions, and why.

    `absentee` is set if they are listed only for having no hand-in. Another folder may hold one, and the mention is
    then dropped.
    """

    remark: WhyListed
    who: str
    detail: str = ""
    absentee: Student | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Export:
    """An exported file. `summary` says what `data` holds, and `count` for how many students."""

    data: bytes = field(repr=False)
    count: int
    summary: str
    listed: tuple[Listed, ...] = ()
    notes: tuple[str, ...] = ()


def held_back(grade: Grade, *, include_review: bool) -> Listed | None:
    """Why this grade is not ready for its student to see, or None if it is."""
    if grade.score is None:
        causes = (finding.message for problem in grade.problems for finding in problem.findings)
        return Listed(WhyListed.ERROR, grade.student, next(causes, ""))
    if grade.status == "review" and not include_review:
        return Listed(WhyListed.REVIEW, grade.student, " ".join(doubt.message for doubt in grade.review))
    if grade.to_mark:
        return Listed(WhyListed.UNMARKED, grade.student, still_to_mark(grade))
    return None

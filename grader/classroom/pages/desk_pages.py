"""The two screens of `grader review`: the class page and a student's page, with controls for deciding and marking."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from grader.base.values.grade import Grade
from grader.base.values.results import Results
from grader.base.values.rubric import points_off
from grader.classroom.pages.cases import instructors_replay
from grader.classroom.pages.pages import class_values, student_values
from grader.classroom.pages.rendering import render
from grader.classroom.reports.review_list import ACCEPTED, SharedCause, entry_of
from grader.classroom.reports.worklist import Worklist, address, version, worklist
from grader.engine.feedback.rubric_and_lateness import needs_marks

_MOST_OFFERED = 300
_MOST_LINES = 20_000


@dataclass(frozen=True)
class Desk:
    """What both pages show of the session. `news` tells of the last thing that was done.

    `drafts` has what was typed and not recorded, by student.
    """

    author: str
    work: Worklist
    news: str
    can_undo: bool
    drafts: Mapping[str, Mapping[str, str]]


def class_screen(results: Results, desk: Desk) -> str:
    """The class page for the marker's own share, or for the whole class if the share has nobody in it."""
    everyone, results = results, replace(results, grades=desk.work.share.of(results) or results.grades)
    desk = replace(desk, work=worklist(everyone, desk.work.share))
    return render(
        "desk_class",
        styles=("class", "desk", "desk_class"),
        scripts=("class", "desk", "desk_class"),
        served=True,
        **class_values(results, {student: address(student) for student in results.origins}),
        **_shared_values(everyone, desk),
    )


def student_screen(results: Results, grade: Grade, desk: Desk) -> str:
    """One student's evidence and source. The reasons and comments that others were given are offered again."""
    grades = results.grades
    replay = instructors_replay(results, grade)
    uses = Counter(one.wording for other in grades if not other.origin.share_of for one in other.comments)
    marks = [item for other in grades for item in other.rubric if item.mark]
    return render(
        "desk_student",
        styles=("student", "desk", "desk_student"),
        scripts=("desk", "desk_drafts", "desk_comments", "desk_student"),
        served=True,
        **student_values(results, grade, replay, most_lines=_MOST_LINES, coloured=True),
        **_shared_values(results, desk),
        seen={address(grade.student): version(grade)},
        entry=entry_of(grade),
        needs_marks=needs_marks(grade),
        group=next((group for group in desk.work.groups if _is_among(grade, group)), None),
        accepted=ACCEPTED,
        file_numbers={source.path: number for number, source in enumerate(grade.sources)},
        uses=uses,
        earlier_comments=[wording for wording, _ in uses.most_common(_MOST_OFFERED)],
        points_off={item.title: points_off(item, grade.comments) for item in grade.rubric},
        earlier_reasons=_commonest(other.override.reason for other in grades if other.override),
        earlier_remarks={
            item.title: _commonest(given.mark.comment for given in marks if given.mark and given.title == item.title)
            for item in grade.rubric
        },
    )


def _shared_values(results: Results, desk: Desk) -> dict[str, object]:
    drafted = [name for name in results.origins if name in desk.drafts]
    return {"desk": desk, "drafted": drafted, "address": address, "versions": _versions}


def _versions(group: SharedCause) -> dict[str, str]:
    """The version of each member's grade, by which the server refuses a decision that rests on an outdated page."""
    return {address(entry.grade.student): version(entry.grade) for entry in group.entries}


def _is_among(grade: Grade, group: SharedCause) -> bool:
    return any(entry.grade.student == grade.student for entry in group.entries)


def _commonest(texts: Iterable[str]) -> list[str]:
    return [text for text, _ in Counter(filter(None, texts)).most_common(_MOST_OFFERED)]

"""The notes at the end of a student's feedback."""

from grader.base.values.causes import EFFECTS
from grader.base.values.grade import Grade

# The other doubts repeat a problem, or are for the instructor and may name a classmate.
_FOR_THE_STUDENT = (
    "entry-in-doubt",
    "output-in-doubt",
    "unsteady",
    "partly-judged",
    "not-regraded",
    "no-work",
    *EFFECTS,
)


def notes_for_student(grade: Grade) -> tuple[str, ...]:
    """The notes, without any that a finding has already said."""
    doubts = (doubt for doubt in grade.review if doubt.code in _FOR_THE_STUDENT and not doubt.secret)
    notes = (*(doubt.message for doubt in doubts), *grade.notes)
    leading = [problem.findings[0].message for problem in grade.problems]
    return tuple(note for note in notes if not any(note.rstrip(".") in message for message in leading))

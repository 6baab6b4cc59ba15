"""The class table, and the sets of students that it can be narrowed to."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.base.values.grade import Grade
from grader.classroom.pages.distribution import Bar
from grader.classroom.pages.mistakes import Mistake


@dataclass(frozen=True)
class Filter:
    """One choice in the table's "Show" menu, under the heading `section`.

    The browser remembers the `key`, so it must mean the same after an override or a regrade.
    """

    key: str
    section: str
    title: str
    students: Sequence[Grade]


@dataclass(frozen=True)
class StudentRow:
    """A row of the class table, with the `keys` of the filters that keep it."""

    grade: Grade
    keys: Sequence[str]


def filters(grades: Sequence[Grade], bars: Sequence[Bar], mistakes: Sequence[Mistake]) -> list[Filter]:
    """The choices of the menu, less those that would show nobody."""
    languages = sorted({name for grade in grades for name in grade.languages})
    every = [
        Filter("review", "Status", "To review", [grade for grade in grades if grade.status == "review"]),
        Filter("unmarked", "Status", "To mark", [grade for grade in grades if grade.to_mark]),
        Filter("error", "Status", "Not graded", [grade for grade in grades if grade.status == "error"]),
        Filter("override", "Status", "With an override", [grade for grade in grades if grade.override]),
        Filter("late", "Status", "Late", [grade for grade in grades if grade.is_late]),
        *(Filter(name, "Language", name.title(), [g for g in grades if name in g.languages]) for name in languages),
        *(Filter(bar.key, "Score", f"{bar.label} {bar.title}", bar.students) for bar in bars),
        *(Filter(m.key, "Mistake", f"{m.name} ({m.where})", m.students) for m in mistakes),
    ]
    return [choice for choice in every if choice.students]


def rows(grades: Sequence[Grade], choices: Sequence[Filter]) -> list[StudentRow]:
    keys: dict[str, list[str]] = {grade.student: [] for grade in grades}
    for choice in choices:
        for grade in choice.students:
            keys[grade.student].append(choice.key)
    return [StudentRow(grade, keys[grade.student]) for grade in grades]

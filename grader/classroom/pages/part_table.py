"""How the class did on each program of a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from grader.base.values.finding import NO_WORK, UNTOUCHED
from grader.base.values.grade import Grade, PartResult


@dataclass(frozen=True)
class ProgramRow:
    """How the class did on one program.

    Each student is in one of the four counts. Under gated tiers there are no `points` and no `mean`.
    """

    program: str
    points: float | None
    mean: float | None
    right: int
    wrong: int
    not_built: int
    not_handed_in: int


def program_rows(grades: Sequence[Grade]) -> list[ProgramRow]:
    """A row for each program, counting those who handed in and were graded. An assignment of one part has no rows."""
    counted = [grade for grade in grades if grade.origin.is_a_hand_in and grade.status != "error" and grade.parts[1:]]
    programs = dict.fromkeys(part.program for grade in counted for part in grade.parts)
    rows = []
    for program in programs:
        by_student = [[part for part in grade.parts if part.program == program] for grade in counted]
        rows.append(_row(program, list(filter(None, by_student))))
    return rows


def _row(program: str, by_student: Sequence[Sequence[PartResult]]) -> ProgramRow:
    states = list(map(_state, by_student))
    has_points = by_student[0][0].points is not None
    return ProgramRow(
        program,
        points=sum(part.points or 0 for part in by_student[0]) if has_points else None,
        mean=round(mean(sum(part.earned or 0 for part in parts) for parts in by_student), 1) if has_points else None,
        right=states.count("right"),
        wrong=states.count("wrong"),
        not_built=states.count("not built"),
        not_handed_in=states.count("not handed in"),
    )


def _state(parts: Sequence[PartResult]) -> str:
    if all(part.passed for part in parts):
        return "right"
    # A program that earns no points for style, because it does none of the task, was handed in all the same.
    if any(part.obstacle in (None, NO_WORK) for part in parts):
        return "wrong"
    return "not built" if any(part.entry and part.obstacle != UNTOUCHED for part in parts) else "not handed in"

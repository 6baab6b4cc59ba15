"""The mistakes that a class shares, each as a sentence with the example that is easiest to read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.base.values.finding import STYLE
from grader.base.values.grade import Grade, Problem
from grader.base.values.results import fingerprint
from grader.classroom.reports.sentences import OBSTACLES, phrase, sentence
from grader.engine.feedback.override_wording import without_cost


@dataclass(frozen=True)
class Mistake:
    """`name` is the sentence without its subject, and `where` the tiers or the rule.

    `problem` is the example, and `shown` the student it comes from. `key` stays the same from one run to the next.
    """

    key: str
    sentence: str
    name: str
    where: str
    students: tuple[Grade, ...]
    shown: Grade
    problem: Problem


class _Kind(NamedTuple):
    """A finding's code, or else what a broken rule says. In a sheet, each program has mistakes of its own."""

    code: str = ""
    rule: str = ""
    program: str = ""


class _Sighting(NamedTuple):
    """A place where a student's page tells of a mistake. It `leads` there unless another finding stands before it."""

    grade: Grade
    problem: Problem
    leads: bool


def mistakes(grades: Sequence[Grade]) -> list[Mistake]:
    """The class's mistakes: lost tiers, then broken rules, then advice. In each, the most common comes first.

    A mistake is one row however many tiers it spoils, and counts every student whose own page tells of it. A finding
    that only ever follows another, as "no answer" follows a crash, gets no row.
    """
    seen: dict[_Kind, list[_Sighting]] = {}
    for grade in grades:
        for kind, sighting in _sightings(grade):
            seen.setdefault(kind, []).append(sighting)

    def place(kind: _Kind) -> tuple[bool, bool, int, _Kind]:
        return not _tiers(seen[kind]), not kind.rule, -len(_students(seen[kind])), kind

    leading = [kind for kind, sightings in seen.items() if any(sighting.leads for sighting in sightings)]
    return [_mistake(kind, seen[kind]) for kind in sorted(leading, key=place)]


def _sightings(grade: Grade) -> Iterator[tuple[_Kind, _Sighting]]:
    costly = (problem for problem in grade.problems if problem.rule or problem.tier_index is not None)
    for problem in (*costly, *grade.advice):
        if problem.rule:
            yield _Kind(rule=problem.rule), _Sighting(grade, problem, leads=True)
            continue
        for index, finding in enumerate(problem.findings):
            sighting = _Sighting(grade, problem, leads=index == 0)
            if finding.code.startswith(STYLE):
                # A linter's findings do not follow from each other.
                alike = tuple(other for other in problem.findings if other.code == finding.code)
                sighting = _Sighting(grade, replace(problem, findings=alike), leads=True)
            yield _Kind(finding.code, program=problem.program or ""), sighting


def _students(sightings: Sequence[_Sighting]) -> tuple[Grade, ...]:
    return tuple({sighting.grade.student: sighting.grade for sighting in sightings}.values())


def _tiers(sightings: Sequence[_Sighting]) -> dict[int, Grade]:
    """The place of each tier that the mistake costs, with someone whom it costs that tier."""
    return {problem.tier_index: grade for grade, problem, _ in sightings if problem.tier_index is not None}


def _mistake(kind: _Kind, sightings: Sequence[_Sighting]) -> Mistake:
    students = _students(sightings)
    shown, problem, _ = min((sighting for sighting in sightings if sighting.leads), key=_effort_to_read)
    they_do = "break a rule" if kind.rule else phrase(kind.code)
    if kind.program:
        they_do += f", for {kind.program}"
    return Mistake(
        key=f"mistake-{fingerprint(kind)}",
        sentence=sentence(len(students), they_do),
        name=they_do[0].upper() + they_do[1:],
        where=_where(kind, sightings),
        students=students,
        shown=shown,
        problem=problem,
    )


def _where(kind: _Kind, sightings: Sequence[_Sighting]) -> str:
    if kind.rule:
        return without_cost(kind.rule)
    if kind.code in OBSTACLES:
        return "Before any case is run"
    tiers = sorted(_tiers(sightings).items())
    if not tiers:
        return "On a case that costs no points"
    first_index, first_grade = tiers[0]
    noun = "Tier" if first_grade.gated else "Part"
    labels = [f"{grade.tiers[index].points:g}" if grade.gated else str(index + 1) for index, grade in tiers]
    if len(tiers) == 1:
        return f"{noun} {labels[0]}: {first_grade.tiers[first_index].title}"
    return f"{noun}s {', '.join(labels[:-1])} and {labels[-1]}"


def _effort_to_read(sighting: _Sighting) -> tuple[bool, int, int]:
    """An example that costs points comes before advice. Then the less there is to read, the better.

    The smallest input alone will not do: one student's program prints two lines for it, and another's two thousand.
    """
    problem = sighting.problem
    characters = sum(len(finding.message) for finding in problem.findings)
    number = ""
    if problem.example:
        characters += len(problem.example.input.key())
        characters += sum(len(event.text) for event in problem.example.transcript.events)
        number = problem.example.case.rpartition("/")[2]
    return problem.tier_index is None, characters, int(number) if number.isdecimal() else 0

"""The class page's list of mistakes: each row has a sentence, the students who made the mistake, and an example.

A finding's code alone does not make a mistake: "gives the wrong count" is true of every wrong program, for quite
different reasons. So the students who share a code are divided by the first tier that it costs them, and then by a
case that they all fail:

    student   first tier lost   cases known to fail
    a         70                open/1
    b         70                open/1, open/4
    c         70                open/9
    d         90                fenced/2

This gives three rows: a and b on open/1, c on open/9, and d on fenced/2.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.base.text import points_text
from grader.base.values.finding import NO_WORK, STYLE
from grader.base.values.grade import Grade, Problem, RunSettings
from grader.base.values.results import fingerprint
from grader.classroom.reports.sentences import OBSTACLES, phrase, sentence
from grader.engine.feedback.override_wording import without_cost


@dataclass(frozen=True)
class Mistake:
    """One row of the list. All of its `students` fail the example, which is the `problem` of the student `shown`.

    `name` is the sentence without its subject, and `where` names the tier or the rule. `key` stays the same from one
    run to the next.
    """

    key: str
    sentence: str
    name: str
    where: str
    students: tuple[Grade, ...]
    shown: Grade
    problem: Problem


class _Fault(NamedTuple):
    """What went wrong: a finding's code, or else what a broken rule says. In a sheet, each program has its own."""

    code: str = ""
    rule: str = ""
    program: str = ""


class _Case(NamedTuple):
    """A case's id, with the settings of the run if it is an earlier one, in which the id may mean another input."""

    id: str
    run: RunSettings | None


class _Sighting(NamedTuple):
    """A place where a student's page tells of a fault. It `leads` there unless another finding stands before it."""

    grade: Grade
    problem: Problem
    leads: bool

    @property
    def case(self) -> _Case | None:
        example = self.problem.example
        return _Case(example.case, self.grade.run) if example else None


def mistakes(grades: Sequence[Grade]) -> list[Mistake]:
    """The class's mistakes: lost tiers, then broken rules, then advice. In each, the most common comes first.

    A student is counted once for each fault. A finding that only follows another, as "no answer" follows a crash,
    starts no row of its own.
    """
    alike: dict[tuple[_Fault, int | None], list[_Sighting]] = {}
    for grade in grades:
        for fault, sighting in _first_sightings(grade).items():
            alike.setdefault((fault, sighting.problem.tier_index), []).append(sighting)
    rows: list[Mistake] = []
    for (fault, _), sightings in alike.items():
        divided = list(_by_shared_case(sightings))
        rows += (_mistake(fault, shown, students, names_case=len(divided) > 1) for shown, students in divided)
    return sorted(rows, key=_place_in_the_list)


def _place_in_the_list(row: Mistake) -> tuple[bool, bool, int, int, str]:
    tier = row.problem.tier_index
    return tier is None, not row.problem.rule, -len(row.students), tier or 0, row.name


def _first_sightings(grade: Grade) -> dict[_Fault, _Sighting]:
    """For each of a student's faults, the first place where it leads, or else the first where it follows."""
    costly = (problem for problem in grade.problems if problem.rule or problem.tier_index is not None)
    first: dict[_Fault, _Sighting] = {}
    for problem in (*costly, *grade.advice):
        for fault, sighting in _sightings(grade, problem):
            if fault not in first or (sighting.leads and not first[fault].leads):
                first[fault] = sighting
    return first


def _sightings(grade: Grade, problem: Problem) -> Iterator[tuple[_Fault, _Sighting]]:
    if problem.rule:
        yield _Fault(rule=problem.rule), _Sighting(grade, problem, leads=True)
        return
    for index, finding in enumerate(problem.findings):
        sighting = _Sighting(grade, problem, leads=index == 0)
        if finding.code.startswith(STYLE):
            # A linter's findings do not follow from each other.
            of_this_rule = tuple(other for other in problem.findings if other.code == finding.code)
            sighting = _Sighting(grade, replace(problem, findings=of_this_rule), leads=True)
        yield _Fault(finding.code, program=problem.program or ""), sighting


def _by_shared_case(sightings: Sequence[_Sighting]) -> Iterator[tuple[_Sighting, tuple[Grade, ...]]]:
    """Divides the students, each time taking the example that most of the rest fail. Yields it with those who do."""
    left = [(sighting, _cases_failed(sighting)) for sighting in sightings]
    while examples := sorted((sighting for sighting, _ in left if sighting.leads), key=_effort_to_read):
        failing = {case: sum(case in cases for _, cases in left) for case in {one.case for one in examples}}
        shown = max(examples, key=lambda example: failing[example.case])
        yield shown, tuple(sighting.grade for sighting, cases in left if shown.case in cases)
        left = [(sighting, cases) for sighting, cases in left if shown.case not in cases]


def _cases_failed(sighting: _Sighting) -> set[_Case | None]:
    """The cases that the student is known to fail. The results keep only the first few of each group."""
    grade = sighting.grade
    misses = grade.misses.first if grade.misses else ()
    return {sighting.case, *(_Case(miss.case, grade.run) for miss in misses)}


def _effort_to_read(sighting: _Sighting) -> tuple[int, int]:
    """How much there is to read in an example, and then its case's number.

    The smallest input alone will not do: one student's program prints two lines for it, and another's two thousand.
    """
    problem = sighting.problem
    characters = sum(len(finding.message) for finding in problem.findings)
    number = ""
    if problem.example:
        characters += len(problem.example.input.key())
        characters += sum(len(event.text) for event in problem.example.transcript.events)
        number = problem.example.case.rpartition("/")[2]
    return characters, int(number) if number.isdecimal() else 0


def _mistake(fault: _Fault, shown: _Sighting, students: tuple[Grade, ...], *, names_case: bool) -> Mistake:
    they_do = "break a rule" if fault.rule else phrase(fault.code)
    if fault.program and fault.code != NO_WORK:
        they_do += f", for {fault.program}"
    where = _where(fault, shown)
    if names_case and shown.case:
        where += f", case {shown.case.id}"
    return Mistake(
        key=f"mistake-{fingerprint((fault, shown.problem.tier_index, shown.case))}",
        sentence=sentence(len(students), they_do),
        name=they_do[0].upper() + they_do[1:],
        where=where,
        students=students,
        shown=shown.grade,
        problem=shown.problem,
    )


def _where(fault: _Fault, shown: _Sighting) -> str:
    if fault.rule:
        return without_cost(fault.rule)
    if fault.code in OBSTACLES:
        return "Before any case is run"
    index = shown.problem.tier_index
    if index is None:
        return "On a case that costs no points"
    tier = shown.grade.tiers[index]
    return f"Tier {points_text(tier.points)}: {tier.title}" if shown.grade.gated else f"Part {index + 1}: {tier.title}"

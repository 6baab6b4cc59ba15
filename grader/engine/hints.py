"""One-edit repair: for each program that lost points on cases, a search for a single edit that would win them all.

It comes after grading, and adds to a grade only its `repairs` and hints. Each part is searched alone.

An edit may fit the scored cases and still be wrong, so each is then tried on fresh ones. If it fails there, the search
goes on from the next edit, in another round.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.base.text import first_few
from grader.base.values import cells
from grader.base.values.cells import line_in_words
from grader.base.values.edit import Edit, Repair
from grader.base.values.evidence import Evidence
from grader.base.values.finding import Finding
from grader.base.values.grade import HINT, Grade, Problem
from grader.base.values.mutation import FindRepair, SearchResult, TryMutant
from grader.base.values.submission import Submission
from grader.base.values.suite import Suite
from grader.engine.grading import Grader, Progress, no_progress
from grader.engine.judging.compartments import without_secrets
from grader.engine.judging.job import Job
from grader.engine.judging.scored_cases import scored_part

_MOST_ROUNDS = 5
_NO_HINT = "There is no hint: the search did not find one line on which a small change would pass the cases."
_UNCONFIRMED = "There were no further cases to confirm this, so the fault may lie elsewhere."

FreshCases = Callable[[int], Suite]
"""Makes cases that are not in the suite, for the part at this index."""


class _Whose(NamedTuple):
    """What one search is about. `part` is an index into the grader's suites."""

    student: str
    part: int


@dataclass(frozen=True)
class Repairer:
    """`make_fresh_cases` is called once for each part in which an edit is found.

    With `hints`, each student is told the line. The search then leaves out the secret groups, and its edit is not kept
    as a repair if the part has any.
    """

    grader: Grader
    make_fresh_cases: FreshCases | None
    hints: bool
    warn: Callable[[str], object] = lambda warning: None
    progress: Progress = no_progress
    _fresh_by_part: dict[int, Suite] = field(default_factory=dict, init=False)

    def repaired(self, submissions: Sequence[Submission], grades: Sequence[Grade]) -> tuple[Grade, ...]:
        searches = {}
        for part, whole in enumerate(self.grader.suites):
            suite = scored_part(without_secrets(whole) if self.hints else whole, self.grader.scheme)
            for submission, grade in zip(submissions, grades, strict=True):
                failed = _failed_cases(grade, suite)
                if failed:
                    search = FindRepair(failed, suite.limits.budget)
                    searches[_Whose(grade.student, part)] = replace(Job.of(submission, suite), mutation=search)
        sought = sorted({whose.student for whose in searches})
        repairs: dict[_Whose, Repair] = {}
        for _ in range(_MOST_ROUNDS):
            searches = self._round(searches, repairs)
        by_student = {grade.student: grade for grade in grades}
        for whose in sorted(repairs):
            by_student[whose.student] = self._with_repair(by_student[whose.student], repairs[whose], whose.part)
        self._tell_of_no_find(sought, by_student)
        return tuple(by_student.values())

    def _tell_of_no_find(self, students: Sequence[str], grades: dict[str, Grade]) -> None:
        """Says for whom the search gave nothing: in their feedback if hints are on, and else to the instructor."""
        for student in students:
            if self.hints and not grades[student].hints:
                grades[student] = replace(grades[student], notes=(*grades[student].notes, _NO_HINT))
        without = [student for student in students if not grades[student].repairs]
        if without and not self.hints:
            self.warn(f"Note: no single edit was found that repairs the program of: {first_few(without)}.")

    def _round(self, searches: Mapping[_Whose, Job], repairs: dict[_Whose, Repair]) -> dict[_Whose, Job]:
        """Adds to `repairs`, and returns the searches that go on."""
        results = self._search("Seeking one-edit repairs", searches)
        cut_short = [whose for whose, result in results.items() if result.out_of_time]
        if cut_short:
            students = ", ".join(sorted({whose.student for whose in cut_short}))
            self.warn(f'Note: the search for a repair used up "limits.budget" before its last edit, for: {students}.')
        found = {whose: result.found for whose, result in results.items() if result.found}
        if not found:
            return {}
        passed = self._fresh_cases_passed(found, searches, results)
        going_on = {whose: _continued(searches[whose], results[whose]) for whose in found}
        # A rare edit that no fresh case has confirmed may have passed by luck.
        doubtful = {whose: found[whose] for whose, count in passed.items() if found[whose].rare and not count}
        rivalled = self._with_a_rival(doubtful, going_on) if self.hints else set()
        for whose, count in passed.items():
            edit = found[whose]
            sources = going_on.pop(whose).sources
            before, after = edit.line_before_and_after(sources)
            cell = line_in_words(edit.file, edit.line, sources) if edit.file.endswith(cells.SUFFIX) else None
            repairs[whose] = Repair(edit.file, edit.line, edit.change, before, after, count, whose in rivalled, cell)
        return going_on

    def _with_a_rival(self, found: Mapping[_Whose, Edit], searches: Mapping[_Whose, Job]) -> set[_Whose]:
        """Goes on with these searches, and returns those that also find an edit on another line."""
        jobs = {}
        for whose, edit in found.items():
            job = searches[whose]
            assert isinstance(job.mutation, FindRepair)
            jobs[whose] = replace(job, mutation=replace(job.mutation, away_from=edit))
        return {whose for whose, result in self._search("Seeking other repairs", jobs).items() if result.found}

    def _fresh_cases_passed(
        self, found: Mapping[_Whose, Edit], searches: Mapping[_Whose, Job], results: Mapping[_Whose, SearchResult]
    ) -> dict[_Whose, int]:
        """How many fresh cases each edit passed within the budget. An edit that failed any is left out."""
        jobs, passed = {}, {}
        for whose, edit in found.items():
            fresh = self._fresh(whose.part)
            if fresh.groups:
                mutant = TryMutant(edit, results[whose].profile, fresh.limits.budget)
                jobs[whose] = replace(searches[whose], suite=fresh, mutation=mutant)
            else:
                passed[whose] = 0
        for whose, evidence in self._run("Trying repairs on fresh cases", jobs).items():
            if evidence.mutant and not evidence.mutant.failed:
                passed[whose] = evidence.mutant.cases_run
        return passed

    def _fresh(self, part: int) -> Suite:
        if part not in self._fresh_by_part:
            fresh = (
                self.make_fresh_cases(part) if self.make_fresh_cases else replace(self.grader.suites[part], groups=())
            )
            self._fresh_by_part[part] = without_secrets(fresh) if self.hints else fresh
        return self._fresh_by_part[part]

    def _search(self, title: str, jobs: Mapping[_Whose, Job]) -> dict[_Whose, SearchResult]:
        return {whose: evidence.search for whose, evidence in self._run(title, jobs).items() if evidence.search}

    def _run(self, title: str, jobs: Mapping[_Whose, Job]) -> dict[_Whose, Evidence]:
        """Runs the jobs. A fault of the grader's in one is only a warning: the grade stands without a repair."""
        if not jobs:
            return {}
        order, found = list(jobs), {}
        with (
            self.progress(title, len(order)) as advance,
            closing(self.grader.evidence(list(jobs.values()))) as finished,
        ):
            for index, evidence in finished:
                found[order[index]] = evidence
                if evidence.error:
                    self.warn(f"Warning: no repair could be sought for {order[index].student}: {evidence.error}")
                advance()
        return found

    def _with_repair(self, grade: Grade, repair: Repair, part: int) -> Grade:
        """Adds the repair and its hint to the grade, once, though two parts that share a program may both find it."""
        is_known = any((one.file, one.line) == (repair.file, repair.line) for one in grade.repairs)
        if not is_known and not (self.hints and self.grader.suites[part].has_secrets):
            grade = replace(grade, repairs=(*grade.repairs, repair))
        if not self.hints or repair.rivalled:
            return grade
        place = line_in_words(repair.file, repair.line, grade.sources)
        message = f"Look at {place} of {repair.file}: one small change there would pass the cases."
        if not repair.fresh_cases:
            message += f" {_UNCONFIRMED}"
        hint = Problem((Finding(HINT, message, file=repair.file, line=repair.line),))
        return replace(grade, advisories=(*(one for one in grade.advisories if one != hint), hint))


def _continued(search: Job, so_far: SearchResult) -> Job:
    assert isinstance(search.mutation, FindRepair)
    seconds = search.mutation.seconds - so_far.seconds
    return replace(search, mutation=replace(search.mutation, skip=so_far.reached, seconds=seconds))


def _failed_cases(grade: Grade, suite: Suite) -> tuple[str, ...]:
    """The suite's cases that are shown for lost tiers. An unsteady program has none, since luck could repair it."""
    has_all_tiers = all(tier.counts for tier in grade.tiers)
    if has_all_tiers or any(doubt.code == "unsteady" for doubt in grade.review):
        return ()
    shown = (problem.example for problem in grade.problems if problem.tier_index is not None)
    groups = {group.name for group in suite.groups}
    return tuple(dict.fromkeys(one.case for one in shown if one and one.case.rpartition("/")[0] in groups))

"""One-edit repair: for each program that lost points on cases, a search for a single edit that would win them all.

It comes after grading, and adds to a grade only its `repair` and a hint. An edit may fit the scored cases and still be
wrong, so each is then tried on fresh ones. If it fails there, the search goes on from the next edit, in another round.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property

from grader.course.pipeline import Grader, Progress
from grader.course.scored_part import scored_part
from grader.domain.edit import Edit, Repair
from grader.domain.evidence import Evidence
from grader.domain.finding import Finding
from grader.domain.grade import HINT, Grade, Problem
from grader.domain.mutation import FindRepair, SearchResult, TryMutant
from grader.domain.submission import Submission
from grader.domain.suite import Suite
from grader.judging.compartments import without_secrets
from grader.judging.job import Job
from grader.reporting.secrecy import as_told

_MOST_ROUNDS = 5


@dataclass(frozen=True)
class Repairer:
    """`make_fresh_cases` is called once, if any edit is found. With `hints`, each student is told the line, so
    the search then leaves out the secret groups, and its edit is not kept as a repair if there are any.

    Every mapping that its methods pass about is by student.
    """

    grader: Grader
    make_fresh_cases: Callable[[], Suite] | None
    hints: bool
    warn: Callable[[str], object] = lambda warning: None
    progress: Progress = lambda title, total: nullcontext(lambda: None)

    def repaired(self, submissions: Sequence[Submission], grades: Sequence[Grade]) -> tuple[Grade, ...]:
        suite = scored_part(self.grader.suite, self.grader.scheme)
        if self.hints:
            suite = without_secrets(suite)
        searches = {}
        for submission, grade in zip(submissions, grades, strict=True):
            failed = _failed_cases(as_told(grade) if self.hints else grade)
            if failed:
                search = FindRepair(failed, suite.limits.budget)
                searches[grade.student] = replace(Job.of(submission, suite), mutation=search)
        repairs: dict[str, Repair] = {}
        for _ in range(_MOST_ROUNDS):
            searches = self._round(searches, repairs)
        return tuple(self._with_repair(grade, repairs.get(grade.student)) for grade in grades)

    def _round(self, searches: Mapping[str, Job], repairs: dict[str, Repair]) -> dict[str, Job]:
        """Adds to `repairs`, and returns the searches that go on."""
        results = self._search("Seeking one-edit repairs", searches)
        cut_short = [student for student, result in results.items() if result.out_of_time]
        if cut_short:
            students = ", ".join(sorted(cut_short))
            self.warn(f'Note: the search for a repair used up "limits.budget" before its last edit, for: {students}.')
        found = {student: result.found for student, result in results.items() if result.found}
        if not found:
            return {}
        passed = self._fresh_cases_passed(found, searches, results)
        going_on = {student: _continued(searches[student], results[student]) for student in found}
        # A rare edit that no fresh case has confirmed may have passed by luck.
        doubtful = {student: found[student] for student, count in passed.items() if found[student].rare and not count}
        rivalled = self._with_a_rival(doubtful, going_on) if self.hints else set()
        for student, count in passed.items():
            edit = found[student]
            before, after = edit.line_before_and_after(going_on.pop(student).sources)
            repairs[student] = Repair(edit.file, edit.line, edit.change, before, after, count, student in rivalled)
        return going_on

    def _with_a_rival(self, found: Mapping[str, Edit], searches: Mapping[str, Job]) -> set[str]:
        """The students for whom the rest of the search finds an edit on another line."""
        jobs = {}
        for student, edit in found.items():
            job = searches[student]
            assert isinstance(job.mutation, FindRepair)
            jobs[student] = replace(job, mutation=replace(job.mutation, away_from=edit))
        return {student for student, result in self._search("Seeking other repairs", jobs).items() if result.found}

    def _fresh_cases_passed(
        self, found: Mapping[str, Edit], searches: Mapping[str, Job], results: Mapping[str, SearchResult]
    ) -> dict[str, int]:
        """How many each edit passed within the budget. One that failed any is left out."""
        if not self._fresh.groups:
            return dict.fromkeys(found, 0)
        jobs = {}
        for student, edit in found.items():
            mutant = TryMutant(edit, results[student].profile, self._fresh.limits.budget)
            jobs[student] = replace(searches[student], suite=self._fresh, mutation=mutant)
        passed = {}
        for student, evidence in self._run("Trying repairs on fresh cases", jobs).items():
            if evidence.mutant and not evidence.mutant.failed:
                passed[student] = evidence.mutant.cases_run
        return passed

    @cached_property
    def _fresh(self) -> Suite:
        fresh = self.make_fresh_cases() if self.make_fresh_cases else replace(self.grader.suite, groups=())
        return without_secrets(fresh) if self.hints else fresh

    def _search(self, title: str, jobs: Mapping[str, Job]) -> dict[str, SearchResult]:
        return {student: evidence.search for student, evidence in self._run(title, jobs).items() if evidence.search}

    def _run(self, title: str, jobs: Mapping[str, Job]) -> dict[str, Evidence]:
        """Where the grader itself fails in one, that is only a warning: the grade stands without a repair."""
        if not jobs:
            return {}
        workers, cache = self.grader.workers, self.grader.cache
        toolchain = workers.toolchain()
        keys = {student: job.key(toolchain) for student, job in jobs.items()}
        known: dict[str, Evidence] = {}
        to_run: dict[str, Job] = {}
        for student, key in keys.items():
            cached = cache.get(key) if cache else None
            if cached:
                known[key] = cached
            else:
                to_run[key] = jobs[student]
        order = list(to_run)
        with self.progress(title, len(order)) as advance, closing(workers.run(list(to_run.values()))) as finished:
            for index, evidence in finished:
                known[order[index]] = evidence
                if cache:
                    cache.put(order[index], evidence)
                advance()
        for student, key in keys.items():
            if known[key].error:
                self.warn(f"Warning: no repair could be sought for {student}: {known[key].error}")
        return {student: known[key] for student, key in keys.items()}

    def _with_repair(self, grade: Grade, repair: Repair | None) -> Grade:
        if repair is None:
            return grade
        if not (self.hints and self.grader.suite.has_secrets):
            grade = replace(grade, repair=repair)
        if not self.hints or repair.rivalled:
            return grade
        message = f"Look at line {repair.line} of {repair.file}: one small change there would pass the cases."
        hint = Problem((Finding(HINT, message, file=repair.file, line=repair.line),))
        return replace(grade, advisories=(*grade.advisories, hint))


def _continued(search: Job, so_far: SearchResult) -> Job:
    assert isinstance(search.mutation, FindRepair)
    seconds = search.mutation.seconds - so_far.seconds
    return replace(search, mutation=replace(search.mutation, skip=so_far.reached, seconds=seconds))


def _failed_cases(grade: Grade) -> tuple[str, ...]:
    """The cases that are shown for its lost tiers. None count if it has no steady verdict, which luck could repair."""
    has_all_tiers = all(tier.counts for tier in grade.tiers)
    if has_all_tiers or any(doubt.code == "unsteady" for doubt in grade.review):
        return ()
    shown = (problem.example for problem in grade.problems if problem.tier_index is not None)
    return tuple(dict.fromkeys(example.case for example in shown if example))

"""One-edit repair: for each program that lost points on cases, a search for a single edit that would win them all.

It comes after grading, and adds to a grade only its `repair` and a hint. An edit may fit the scored cases and still be
wrong, so each is then tried on fresh ones. If it fails there, the search goes on from the next edit.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property

from grader.course.pipeline import Grader, Progress
from grader.domain.edit import Edit, Repair
from grader.domain.finding import Finding
from grader.domain.grade import HINT, Grade, Problem
from grader.domain.submission import Submission
from grader.domain.suite import Suite
from grader.domain.trial import FindRepair, Trial, TryMutant
from grader.judging.gauntlet import scored_part
from grader.judging.job import Job

_MOST_ROUNDS = 5


@dataclass(frozen=True)
class Repairer:
    """`make_fresh_cases` is called once, if any edit is found. With `hints`, each student is told the line."""

    grader: Grader
    make_fresh_cases: Callable[[], Suite] | None
    hints: bool
    warn: Callable[[str], object] = lambda warning: None
    progress: Progress = lambda title, total: nullcontext(lambda: None)

    def repaired(self, submissions: Sequence[Submission], grades: Sequence[Grade]) -> tuple[Grade, ...]:
        suite = scored_part(self.grader.suite, self.grader.scheme)
        searches = {}
        for submission, grade in zip(submissions, grades, strict=True):
            failed = _failed_cases(grade)
            if failed:
                searches[grade.student] = replace(
                    Job.of(submission, suite), trial=FindRepair(failed, suite.limits.budget)
                )
        repairs: dict[str, Repair] = {}
        for _ in range(_MOST_ROUNDS):
            searches = self._round(searches, repairs)
        return tuple(self._with(grade, repairs.get(grade.student)) for grade in grades)

    def _round(self, searches: Mapping[str, Job], repairs: dict[str, Repair]) -> dict[str, Job]:
        """Adds to `repairs`, and returns the searches that go on."""
        trials = self._run("Seeking one-edit repairs", searches)
        cut_short = [student for student, trial in trials.items() if not trial.fate and trial.reached < trial.total]
        if cut_short:
            students = ", ".join(sorted(cut_short))
            self.warn(f'Note: the search for a repair used up "limits.budget" before its last edit, for: {students}.')
        found = {student: trial.fate.edit for student, trial in trials.items() if trial.fate}
        if not found:
            return {}
        passed = self._fresh_cases_passed(found, searches, trials)
        going_on = {student: _continued(searches[student], trials[student]) for student in found}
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
            assert isinstance(job.trial, FindRepair)
            jobs[student] = replace(job, trial=replace(job.trial, away_from=edit))
        return {student for student, trial in self._run("Seeking other repairs", jobs).items() if trial.fate}

    def _fresh_cases_passed(
        self, found: Mapping[str, Edit], searches: Mapping[str, Job], trials: Mapping[str, Trial]
    ) -> dict[str, int]:
        """How many each edit passed within the budget. One that failed any is left out."""
        if not self._fresh.groups:
            return dict.fromkeys(found, 0)
        jobs = {}
        for student, edit in found.items():
            mutant = TryMutant(edit, trials[student].habits, self._fresh.limits.budget)
            jobs[student] = replace(searches[student], suite=self._fresh, trial=mutant)
        checked = self._run("Trying repairs on fresh cases", jobs)
        standing = {student: trial for student, trial in checked.items() if not trial.fate or trial.fate.survived}
        return {student: trial.cases_run for student, trial in standing.items()}

    @cached_property
    def _fresh(self) -> Suite:
        return self.make_fresh_cases() if self.make_fresh_cases else replace(self.grader.suite, groups=())

    def _run(self, title: str, jobs: Mapping[str, Job]) -> dict[str, Trial]:
        """A search that the grader failed in is left out, with a warning: the grade stands without it."""
        if not jobs:
            return {}
        workers, cache = self.grader.workers, self.grader.cache
        toolchain = workers.toolchain()
        keys = {student: job.key(toolchain) for student, job in jobs.items()}
        known = {key: cache.get(key) if cache else None for key in keys.values()}
        to_run = {keys[student]: job for student, job in jobs.items() if not known[keys[student]]}
        order = list(to_run)
        with self.progress(title, len(order)) as advance, closing(workers.run(list(to_run.values()))) as finished:
            for index, evidence in finished:
                known[order[index]] = evidence
                if cache:
                    cache.put(order[index], evidence)
                advance()
        trials = {}
        for student, key in keys.items():
            answer = known[key]
            if answer and answer.trial:
                trials[student] = answer.trial
            elif answer and answer.error:
                self.warn(f"Warning: no repair could be sought for {student}: {answer.error}")
        return trials

    def _with(self, grade: Grade, repair: Repair | None) -> Grade:
        if repair is None:
            return grade
        if not self.hints or repair.rivalled:
            return replace(grade, repair=repair)
        message = f"Look at line {repair.line} of {repair.file}: one small change there would pass the cases."
        hint = Problem((Finding(HINT, message, file=repair.file, line=repair.line),))
        return replace(grade, repair=repair, advisories=(*grade.advisories, hint))


def _continued(search: Job, so_far: Trial) -> Job:
    assert isinstance(search.trial, FindRepair)
    seconds = search.trial.seconds - so_far.seconds
    return replace(search, trial=replace(search.trial, skip=so_far.reached, seconds=seconds))


def _failed_cases(grade: Grade) -> tuple[str, ...]:
    """The cases that are shown for its lost tiers. None count if it has no steady verdict, which luck could repair."""
    has_all_tiers = all(tier.counts for tier in grade.tiers)
    if has_all_tiers or any(doubt.code == "unsteady" for doubt in grade.review):
        return ()
    shown = (problem.example for problem in grade.problems if problem.tier_index is not None)
    return tuple(dict.fromkeys(example.case for example in shown if example))

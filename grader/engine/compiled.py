"""An assignment as plain data, and grading one hand-in against it.

A student's bundle and the Gradescope autograder come through here, and cannot load an assignment file.
"""

from dataclasses import dataclass, field, replace

from grader.base.values.grade import Grade
from grader.base.values.results import Results, count_cases
from grader.base.values.scheme import Scheme
from grader.base.values.submission import Submission
from grader.base.values.suite import Group, Suite
from grader.engine.grading import Grader
from grader.engine.hints import FreshCases, Repairer
from grader.engine.sandbox.isolation import Isolation
from grader.engine.workers.protocol import ThisProcess, Workers


@dataclass(frozen=True)
class Compiled:
    """An assignment as plain data: all that judging and scoring need of it. Each part has one of the `suites`."""

    name: str
    title: str
    suites: tuple[Suite, ...]
    scheme: Scheme
    hints: bool = field(default=False, kw_only=True)

    @property
    def seed(self) -> int:
        return self.suites[0].seed

    @property
    def groups(self) -> list[Group]:
        return [group for suite in self.suites for group in suite.groups]

    def results(self, workers: Workers, grades: tuple[Grade, ...], replays: dict[str, str]) -> Results:
        """The `Results` that hold these grades. `replays` has, by student, the command that runs a case again."""
        return Results(
            assignment=self.name,
            title=self.title,
            seed=self.seed,
            isolation=workers.isolation(),
            toolchain=workers.toolchain(),
            platform="folder",
            cases=count_cases(self.suites),
            grades=grades,
            replays=replays,
        )


def grade_one(
    compiled: Compiled,
    submission: Submission,
    isolation: Isolation,
    replay: str,
    *,
    exhaustive: bool = False,
    fresh_cases: FreshCases | None = None,
) -> Results:
    """Grades one submission in this process, with no cache.

    `replay` is the command that runs a case again, up to the case's id. A student may be the one who reads the result,
    so it holds a hint and never the edit. `fresh_cases` confirm a hint.
    """
    workers = ThisProcess(isolation)
    grader = Grader(compiled.suites, compiled.scheme, workers, exhaustive=exhaustive)
    grades = grader.grade([submission])
    if compiled.hints:
        (hinted,) = Repairer(grader, fresh_cases, hints=True).repaired([submission], grades)
        grades = (replace(hinted, repairs=()),)
    return compiled.results(workers, grades, {submission.student: replay})

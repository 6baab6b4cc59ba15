"""Small assignments that are graded by unit tests, about a tally that adds amounts."""

from textwrap import dedent

from grader.engine.checks.checker import Checker
from grader.engine.hand_in.submission import read_submission
from grader.engine.judging.job import Job
from tests.lanes import lanes_of
from tests.programs import compiled, grade, write

JAVA = """\
public class Tally {
    private int total;
    public void add(int amount) {
        if (amount < 0) throw new IllegalArgumentException("negative");
        total += amount;
    }
    public int total() { return total; }
    public static int twice(int number) { return 2 * number; }
}
"""
PYTHON = """\
class Tally:
    total = 0

    def add(self, amount):
        if amount < 0:
            raise ValueError("negative")
        self.total += amount


def twice(number):
    return 2 * number
"""


def course(folder, tests, more="", model=None):
    """One group with all of the `tests`, which maps names to texts. Each test is worth an equal share of 100."""
    models = model or {"Tally.java": JAVA, "tally.py": PYTHON}
    group = f"{{points: 100, partial: true, tests: [{', '.join(tests)}]}}"
    assignment = f"program: Tally\nreference: model\nlimits: {{cpu: 3s}}\ncases:\n  all: {group}\n{dedent(more)}"
    return write(folder, {"assignment.yaml": assignment, **tests, **{f"model/{name}": models[name] for name in models}})


def labels(assignment):
    return [case.label for group in compiled(assignment)[1].groups for case in group.cases]


def graded(assignment, tmp_path, files):
    return grade(assignment, write(tmp_path / "hand-in", files))


def failures(result):
    """The first finding of each test that the student is told of, by the test's name."""
    return {problem.example.label: problem.findings[0] for problem in result.problems}


def failing_in_each_lane(assignment, tmp_path, files):
    suite, sources = compiled(assignment)[1], read_submission(write(tmp_path / "hand-in", files)).sources
    cases, checker = suite.groups[0].cases, Checker(suite)
    with lanes_of(Job(sources, (), suite)) as lanes:
        both = lanes.warm([case.input for case in cases]), [lanes.terminal(case.input) for case in cases]
    return [
        [case.label for case, run in zip(cases, runs, strict=True) if checker.judge(["correct"], case, run)]
        for runs in both
    ]

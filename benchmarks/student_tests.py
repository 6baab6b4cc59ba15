"""Ten tests of each student's own against twenty mutants: this grader, against pytest in a loop.

Alone: ./run benchmark --only student-tests [--size N]
"""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.classes import ROOT
from benchmarks.graders import GRADER
from benchmarks.rows import Row
from benchmarks.timing import timed
from grader.authoring.assignment.loading import load
from grader.authoring.suites import build_suites
from grader.engine.kinds.student_tests.programs import programs_in

TARGET = 1 / 5

_MUTANTS = 20
# The loop is timed on one student in so many, and scaled up.
_LOOPED_SHARE = 5
_MODEL = ROOT / "examples/reference/fare/fare.py"
_TESTS = ROOT / "examples/submissions/fare/every-boundary-python/test_fare.py"
_ASSIGNMENT = f"""\
program: Fare
model: fare.py
cases:
  fares: {{points: 1, generate: {{call: {{price: [0..70, 1..4]}}}}}}
  own: {{points: {_MUTANTS}, partial: true, student_tests: test_fare, count: {_MUTANTS}}}
"""


def _write_class(folder: Path, size: int) -> list[Path]:
    """They hand in tests alone. Half have every boundary, and the others make a few of their ten say nothing."""
    for number in range(size):
        tests = _TESTS.read_text().replace("assert price", "assert 1 or price", number % 2 * (1 + number % 9))
        (folder / f"s{number:04}").mkdir(parents=True)
        (folder / f"s{number:04}/test_fare.py").write_text(f"{tests}\nAUTHOR = {number}\n")
    return sorted(folder.iterdir())


def _loop(hand_ins: list[Path], programs: list[str], work: Path) -> tuple[float, dict[str, int]]:
    """The seconds taken, and how many mutants each student catches. The model comes first among the `programs`."""
    seconds, caught = 0.0, {}
    (folder := work / "loop").mkdir()
    for hand_in in hand_ins:
        shutil.copy(hand_in / "test_fare.py", folder)
        fails = []
        for text in programs:
            (folder / "fare.py").write_text(text)
            plain = ["-p", "no:cacheprovider", "--disable-plugin-autoload"]
            run = timed([sys.executable, "-B", "-m", "pytest", "-q", "-x", *plain, "test_fare.py"], folder)
            seconds += run.seconds
            fails.append("10 passed" not in run.output)
        if fails[0]:
            raise SystemExit(f"The tests of {hand_in} fail on the model.")
        caught[hand_in.name] = sum(fails)
    return seconds, caught


def _grade(work: Path) -> tuple[float, dict[str, float]]:
    shutil.rmtree(work / "out", ignore_errors=True)
    seconds = timed([GRADER, "grade", "fare", "class", "--out", "out", "--seed", "1"], work).seconds
    results = json.loads((work / "out/results.json").read_text())
    if results["isolation"] == "none":
        raise SystemExit("The grader had no sandbox.")
    return seconds, {grade["student"]: grade["score"] for grade in results["submissions"]}


def student_tests_rows(work: Path, size: int) -> Iterator[Row]:
    """A shared machine's speed drifts, so the loop is set against the grader's runs just before and after it."""
    work = work / "student-tests"
    hand_ins = _write_class(work / "class", size)
    (work / "fare").mkdir()
    (work / "fare/assignment.yaml").write_text(_ASSIGNMENT)
    shutil.copy(_MODEL, work / "fare")
    suite = build_suites(load(work / "fare/assignment.yaml"), 1)[-1]
    programs = [files[0].text for files in programs_in(suite.target, "python")]
    if len(programs) != 1 + _MUTANTS:
        raise SystemExit(f"There are {len(programs) - 1} mutants.")
    before, scores = _grade(work)
    looped = hand_ins[: max(2, size // _LOOPED_SHARE)]
    theirs, caught = _loop(looped, programs, work)
    theirs *= size / len(looped)
    repeats = before, _grade(work)[0]
    ours = mean(repeats)
    if not caught.items() <= scores.items():
        raise SystemExit(f"The two disagree on {[name for name in caught if caught[name] != scores[name]][:10]}.")
    title = f"10 own tests on {_MUTANTS} mutants, {size} students"
    against = f"{theirs:.0f} s (pytest in a loop, from {len(looped)} students)"
    yield Row(title, f"{ours:.1f} s", against, ours / theirs, TARGET, repeats)

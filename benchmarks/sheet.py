"""A sheet of ten small Java exercises for a class: this grader, against javac and java in a loop over the same cases.

Alone: ./run benchmark --only sheet [--size N]
"""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.graders import GRADER
from benchmarks.rows import Row
from benchmarks.timing import timed
from grader.authoring.assignment.loading import load
from grader.authoring.suites import build_suites
from grader.engine.languages.java import homes

TARGET = 1 / 3

# What each exercise prints of its two numbers, and a slip that gets some of them wrong.
_EXERCISES = {
    "Sum": ("a + b", "a | b"),
    "Gap": ("Math.abs(a - b)", "a - b"),
    "Larger": ("Math.max(a, b)", "a"),
    "Area": ("a * b", "a * a"),
    "Mean": ("(a + b) / 2.0", "(a + b) / 2"),
    "Rest": ("a % b", "b % a"),
    "Boxes": ("(a + b - 1) / b", "a / b"),
    "Border": ("2 * (a + b)", "2 * a + b"),
    "Digits": ('("" + a * b).length()', '("" + a).length()'),
    "Squares": ("a * a + b * b", "a * a + b"),
}
_PROGRAM = """\
import java.util.Scanner;

public class {name} {{
    static final String AUTHOR = "{author}";

    public static void main(String[] args) {{
        Scanner in = new Scanner(System.in);
        int a = in.nextInt(), b = in.nextInt();
        System.out.println({answer});
    }}
}}
"""
_GROUP = """\
  {name}:
    program: {name}
    examples: [{{answers: [7, 3]}}]
    generate: {{answers: [1..99, 1..99]}}
    count: 19
"""
# The loop takes the same time for every student, and half an hour for a hundred. So it is timed on one in ten.
_LOOPED_SHARE = 10

_Cases = dict[str, list[tuple[str, str]]]
"""For each exercise, the input and the output of each case."""


def _write_programs(folder: Path, author: int, wrong: frozenset[int] = frozenset()) -> None:
    folder.mkdir(parents=True)
    for place, (name, answers) in enumerate(_EXERCISES.items()):
        (folder / f"{name}.java").write_text(_PROGRAM.format(name=name, author=author, answer=answers[place in wrong]))


def _write_course(work: Path, size: int) -> _Cases:
    """As in the other classes, half get full marks. The others have a slip in three exercises."""
    _write_programs(work / "sheet", author=-1)
    groups = "".join(_GROUP.format(name=name) for name in _EXERCISES)
    (work / "sheet/assignment.yaml").write_text(f"reference: .\ncases:\n{groups}")
    for number in range(size):
        wrong = frozenset((number + step) % len(_EXERCISES) for step in range(3 * (number % 2)))
        _write_programs(work / f"class/s{number:04}", number, wrong)
    cases: _Cases = {}
    for suite in build_suites(load(work / "sheet/assignment.yaml"), seed=1):
        answered = [
            (case.input.answers, case.wanted.turns[-1].results) for case in suite.groups[0].cases if case.wanted
        ]
        cases[suite.target.program] = [("\n".join(answers), output.strip()) for answers, output in answered]
    return cases


def _loop(hand_in: Path, cases: _Cases, classes: Path) -> tuple[float, int]:
    """The seconds taken on the JDK that the grader uses, with one javac for all ten, and the score."""
    tools, began, score = homes.find().home / "bin", time.perf_counter(), 0
    subprocess.run([tools / "javac", "-d", classes, *hand_in.glob("*.java")], check=True)
    for name, pairs in cases.items():
        java = [str(tools / "java"), "-cp", str(classes), name]
        passed = [subprocess.check_output(java, input=given, text=True).strip() == due for given, due in pairs]
        score += 10 * all(passed)
    return time.perf_counter() - began, score


def _grade(work: Path, cases: _Cases) -> tuple[float, dict[str, float]]:
    shutil.rmtree(work / "out", ignore_errors=True)
    seconds = timed([GRADER, "grade", "sheet", "class", "--out", "out"], work).seconds
    results, count = json.loads((work / "out/results.json").read_text()), sum(map(len, cases.values()))
    if results["isolation"] == "none" or any(grade["cases_run"] != count for grade in results["submissions"]):
        raise SystemExit("The grader had no sandbox, or did not run every case.")
    return seconds, {grade["student"]: grade["score"] for grade in results["submissions"]}


def sheet_rows(work: Path, size: int) -> Iterator[Row]:
    """A shared machine's speed drifts, so half of the loop runs before the grader and half after."""
    work = work / "sheet-course"
    cases = _write_course(work, size)
    looped = sorted((work / "class").iterdir())[: max(2, size // _LOOPED_SHARE)]
    loops = [_loop(hand_in, cases, work / "classes") for hand_in in looped[::2]]
    ours, scores = _grade(work, cases)
    loops += [_loop(hand_in, cases, work / "classes") for hand_in in looped[1::2]]
    if [score for _, score in loops] != [scores[hand_in.name] for hand_in in (*looped[::2], *looped[1::2])]:
        raise SystemExit("The grader and the loop disagree on a score.")
    theirs = sum(seconds for seconds, _ in loops) * size / len(looped)
    title, against = f"a sheet of 10 Java exercises, {size} students", f"javac and java, from {len(looped)} students"
    yield Row(title, f"{ours:.1f} s", f"{theirs:.0f} s ({against})", ours / theirs, TARGET)

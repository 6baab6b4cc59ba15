"""Thirty JUnit tests on each of a class's programs: this grader, against javac and the JUnit console in a loop.

Alone: ./run benchmark --only junit [--size N]
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.classes import ROOT
from benchmarks.graders import GRADER
from benchmarks.rows import Row
from benchmarks.timing import timed
from grader.engine.languages.java import homes

TARGET = 1 / 3

_TESTS = ROOT / "benchmarks/programs/RingTest.java"
_MODEL = ROOT / "examples/reference/ring/Ring.java"
_COUNT = 30
_ASSIGNMENT = f"""\
program: Ring
model: {_MODEL.name}
cases:
  all: {{points: {_COUNT}, partial: true, tests: {_TESTS.name}}}
"""
# As in the other classes, half get full marks. The others each have one of these slips.
_SLIPS = (
    ('throw new NoSuchElementException("the ring is empty")', "return null"),
    ("first = (first + 1) % items.length", "first++"),
    ("size == items.length", "size > items.length"),
)
# The manifests of Debian's jars name the others that these need.
_CONSOLE = ("junit-platform-console", "junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params")


def _write_class(folder: Path, size: int) -> list[Path]:
    """Its own constant makes each program's source and bytecode unlike any other's."""
    for number in range(size):
        text = _MODEL.read_text().rstrip().removesuffix("}")
        if number % 2:
            text = text.replace(*_SLIPS[number // 2 % len(_SLIPS)])
        (folder / f"s{number:04}").mkdir(parents=True)
        (folder / f"s{number:04}/Ring.java").write_text(f'{text}    static final String AUTHOR = "{number}";\n}}\n')
    return sorted(folder.iterdir())


def _loop(hand_ins: list[Path], work: Path) -> tuple[float, dict[str, int]]:
    """The seconds taken on the JDK that the grader uses, and how many tests each program passes."""
    tools, jars = homes.find().home / "bin", os.pathsep.join(f"/usr/share/java/{name}.jar" for name in _CONSOLE)
    seconds, passed = 0.0, {}
    for hand_in in hand_ins:
        classes = work / "classes" / hand_in.name
        javac = timed([tools / "javac", "-cp", jars, "-d", classes, hand_in / "Ring.java", _TESTS], work)
        console = ["org.junit.platform.console.ConsoleLauncher", "--select-class", _TESTS.stem]
        java = timed([tools / "java", "-cp", f"{jars}{os.pathsep}{classes}", *console], work)
        counts = {state: int(count) for count, state in re.findall(r"(\d+) tests (\w+)", java.output)}
        if counts.get("started") != _COUNT:
            raise SystemExit(f"The JUnit console did not run {_COUNT} tests on {hand_in}:\n{java.output}")
        seconds += javac.seconds + java.seconds
        passed[hand_in.name] = counts["successful"]
    return seconds, passed


def _grade(work: Path) -> tuple[float, dict[str, float]]:
    shutil.rmtree(work / "out", ignore_errors=True)
    seconds = timed([GRADER, "grade", "ring", "class", "--out", "out"], work).seconds
    results = json.loads((work / "out/results.json").read_text())
    if results["isolation"] == "none" or any(grade["cases_run"] != _COUNT for grade in results["submissions"]):
        raise SystemExit("The grader had no sandbox, or did not run every test.")
    return seconds, {grade["student"]: grade["score"] for grade in results["submissions"]}


def junit_rows(work: Path, size: int) -> Iterator[Row]:
    """A shared machine's speed drifts, so the loop is set against the grader's runs just before and after it."""
    work = work / "junit"
    hand_ins = _write_class(work / "class", size)
    (work / "ring").mkdir()
    (work / "ring/assignment.yaml").write_text(_ASSIGNMENT)
    for file in (_TESTS, _MODEL):
        shutil.copy(file, work / "ring")
    # The first use of JUnit on a machine prepares it, once for all courses.
    timed([GRADER, "check", "ring", hand_ins[0]], work)
    before, scores = _grade(work)
    theirs, passed = _loop(hand_ins, work)
    repeats = before, _grade(work)[0]
    ours = mean(repeats)
    if scores != passed:
        raise SystemExit(f"The two disagree on {[name for name in passed if passed[name] != scores[name]][:10]}.")
    title = f"{_COUNT} JUnit tests, {size} programs"
    yield Row(title, f"{ours:.1f} s", f"{theirs:.1f} s (javac and the JUnit console)", ours / theirs, TARGET, repeats)

"""Measures how often one-edit repair gives a hint for a one-line fault, and how often it names that line.

The faults come from two public data sets, which benchmarks/README.md describes. Neither is part of this project.
"""

import json
import random
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from benchmarks.classes import ROOT
from benchmarks.condefects.generator import TASKS, inputs
from benchmarks.timing import timed

# The budget is high, so that a slow or busy machine gives the same figures.
_SETTINGS = "hints: true\nlimits: {cpu: 1s, budget: 1800s}"
_COMMENT = {".py": r"#.*", ".java": r"(?s:/\*.*?\*/)|//.*|(?m:^\s*(package|import) .*)"}


@dataclass(frozen=True)
class Fault:
    """`right` differs from `wrong` in one line. Any of `lines` is a line in which some right program does."""

    name: str
    wrong: Path
    right: Path
    lines: frozenset[int]


def _code_lines(path: Path) -> dict[int, str]:
    """By their numbers, without comments or any spaces but Python's indentation."""
    text = re.sub(_COMMENT[path.suffix], lambda found: "\n" * found[0].count("\n"), path.read_text(errors="replace"))
    lines = {}
    for number, line in enumerate(text.split("\n"), 1):
        indent = len(line) - len(line.lstrip()) if path.suffix == ".py" else 0
        if line.strip():
            lines[number] = " " * indent + "".join(line.split())
    return lines


def _one_line_apart(wrong: Sequence[Path], right: Sequence[Path]) -> Iterator[Fault]:
    """A wrong program that has been seen before is left out."""

    def with_a_gap(path: Path) -> Iterator[tuple[int, tuple[str, ...]]]:
        lines = _code_lines(path)
        for gap in lines:
            yield gap, tuple("" if number == gap else line for number, line in lines.items())

    partners = defaultdict(list)
    for path in right:
        for _, rest in with_a_gap(path):
            partners[rest].append(path)
    seen = {tuple(_code_lines(path).values()) for path in right}
    for path in wrong:
        code = tuple(_code_lines(path).values())
        gaps = {gap: partners[rest][0] for gap, rest in with_a_gap(path) if rest in partners}
        if gaps and code not in seen:
            yield Fault(path.stem, path, next(iter(gaps.values())), frozenset(gaps))
        seen.add(code)


def _outcomes(assignment: Path, faults: Sequence[Fault]) -> Iterator[str]:
    """A fault counts only if the cases fail it and pass its right partner."""
    for fault in faults:
        for role, path in (("wrong", fault.wrong), ("right", fault.right)):
            folder = assignment / role / fault.name
            folder.mkdir(parents=True)
            shutil.copy(path, folder / (path.name if path.suffix == ".py" else "Main.java"))
    right = _graded(assignment, "right")
    for name in (name for name, record in right.items() if record["score"] != 100):
        shutil.rmtree(assignment / "wrong" / name)
    wrong = _graded(assignment, "wrong") if any((assignment / "wrong").iterdir()) else {}
    for fault in faults:
        record = wrong.get(fault.name)
        repair = record.get("repair") if record else None
        if not record or record["score"] == 100:
            outcome = "left out"
        elif not repair or repair["rivalled"]:
            outcome = "no hint"
        else:
            outcome = "right line" if repair["line"] in fault.lines else "another line"
        print(fault.name, outcome, sorted(fault.lines), repair or "", file=sys.stderr, flush=True)
        yield outcome


def _graded(assignment: Path, role: str) -> dict[str, dict[str, Any]]:
    out = assignment / f"{role}-out"
    timed([sys.executable, "-m", "grader", "grade", assignment, assignment / role, "--out", out], ROOT)
    return {record["student"]: record for record in json.loads((out / "results.json").read_text())["submissions"]}


def _refactory(data: Path, work: Path, part: slice) -> Iterator[str]:
    found = []
    for question in sorted(data.glob("question_*")):
        programs = (sorted(question.glob(f"code/{kind}/*.py")) for kind in ("wrong", "correct"))
        found += [(question, fault) for fault in _one_line_apart(*programs)]
    print(f"{len(found)} one-line faults", file=sys.stderr)
    drawn = random.Random(1).sample(found, len(found))[part]
    for question in sorted({question for question, _ in drawn}):
        assignment = work / question.name
        assignment.mkdir()
        shutil.copy(ROOT / "benchmarks/refactory/generator.py", assignment)
        shutil.copy(question / "code/reference/reference.py", assignment)
        cases = f"cases: {{generate: {question.name}, count: 40}}"
        (assignment / "assignment.yaml").write_text(f"program: reference\nmodel: reference.py\n{_SETTINGS}\n{cases}\n")
        yield from _outcomes(assignment, [fault for own, fault in drawn if own == question])


def _condefects(data: Path, work: Path, part: slice) -> Iterator[str]:
    """Each faulty Java program comes with its author's own correction. The first correction of a task is its model."""
    found = []
    for task in TASKS:
        for folder in sorted(data.glob(f"Code/{task}/Java/*")):
            pair = [folder / "faultyVersion.java"], [folder / "correctVersion.java"]
            found += [(task, replace(fault, name=folder.name)) for fault in _one_line_apart(*pair)]
    print(f"{len(found)} one-line faults", file=sys.stderr)
    drawn = random.Random(1).sample(found, len(found))[part]
    for task in sorted({task for task, _ in drawn}):
        assignment = work / task
        assignment.mkdir()
        shutil.copy(ROOT / "benchmarks/condefects/generator.py", assignment)
        shutil.copy(next(fault.right for own, fault in found if own == task), assignment / "Main.java")
        count = min(40, len(list(inputs(random.Random(1), task))))
        cases = f"cases: {{generate: inputs, with: {{task: {task}}}, count: {count}}}"
        (assignment / "assignment.yaml").write_text(f"program: Main\nmodel: Main.java\n{_SETTINGS}\n{cases}\n")
        yield from _outcomes(assignment, [fault for own, fault in drawn if own == task])


@click.command()
@click.argument("data_set", type=click.Choice(["refactory", "condefects"]))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True))
@click.option("--skip", default=0, help="Faults to pass over first.")
@click.option("--most", default=60, show_default=True, help="Faults to try.")
def main(data_set: str, folder: Path, skip: int, most: int) -> None:
    """FOLDER is Refactory's unpacked data.zip, or a checkout of ConDefects. Exits 0 when 95% of the hints are right."""
    measure = _refactory if data_set == "refactory" else _condefects
    with tempfile.TemporaryDirectory() as work:
        outcomes = list(measure(folder, Path(work), slice(skip, skip + most)))
    right, left_out = outcomes.count("right line"), outcomes.count("left out")
    given = right + outcomes.count("another line")
    print(f"{len(outcomes) - left_out} faults ({left_out} left out), {given} hints, {right} on the faulty line")
    sys.exit(right < 0.95 * given)


if __name__ == "__main__":
    main()

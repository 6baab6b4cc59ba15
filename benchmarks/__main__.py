"""Measures each target, and prints the ratios."""

import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import click
from tabulate import tabulate

from benchmarks import audit, junit, sheet, similar, student_tests
from benchmarks.classes import ROOT, hangs_at, write_class, write_program
from benchmarks.graders import CHECK50_VERSION, Check50, check, grade
from benchmarks.rows import Row
from benchmarks.timing import Timing
from grader.base.values.limits import Limits

_REPEATS, _HINTED_CLASS = 5, 42


def _check_rows(work: Path, check50: Check50) -> Iterator[Row]:
    for language, name in (("Java", "Knight.java"), ("Python", "knight.py")):
        (folder := work / language).mkdir()
        program = Path(shutil.copy(ROOT / "reference/knight" / name, folder))
        # By turns, so that both meet the same noise. The first pair only warms the disk cache.
        _, *pairs = ((check("knight", program), check50.run("knight", folder)) for _ in range(_REPEATS + 1))
        if not all(all(passed) for _, (_, passed) in pairs):
            raise SystemExit(f"check50 failed the model program {name}.")
        repeats = [seconds for seconds, _ in pairs]
        ours, theirs = median(repeats), median(seconds for _, (seconds, _) in pairs)
        yield Row(f"check knight, {language}", f"{ours:.2f} s", f"{theirs:.2f} s (check50)", ours / theirs, 1, repeats)


def _import_rows(work: Path) -> Iterator[Row]:
    """Importing more of the standard library must not cost a program the warm lane."""
    plain, importing = ROOT / "reference/knight/knight.py", work / "importing/knight.py"
    importing.parent.mkdir()
    importing.write_text(f"import csv, datetime, fractions, statistics\n{plain.read_text()}")
    pairs = [(check("knight", importing), check("knight", plain)) for _ in range(_REPEATS)]
    repeats, without = zip(*pairs, strict=True)
    ours, base = median(repeats), median(without)
    yield Row("check knight, with four imports", f"{ours:.2f} s", f"{base:.2f} s (without)", ours / base, 1.5, repeats)


def _class_rows(work: Path, check50: Check50, size: int, *, scale: bool) -> Iterator[Row]:
    """A shared machine's speed drifts within a minute, so whatever is compared takes turns."""
    folder, out = work / "class", work / "out"
    scores = write_class(folder, size)
    students = list(scores)

    def afresh() -> Timing:
        shutil.rmtree(out, ignore_errors=True)
        return grade(folder, out, scores)

    # The whole class is graded five times. A regrade and a check follow each, and then a quarter of check50's work.
    firsts, regrades, checks, theirs = [], [], [], 0.0
    for turn in range(_REPEATS):
        if turn:
            theirs += sum(check50.run("swamp", folder / student)[0] for student in students[turn - 1 :: _REPEATS - 1])
        firsts.append(afresh().seconds)
        write_program(folder / students[turn], turn, version=1)
        regrades.append(grade(folder, out, scores).seconds)
        checks.append(check("swamp", folder / students[turn], scores[students[turn]]))
    ours, again, one = mean(firsts), mean(regrades), mean(checks)
    yield Row(
        f"grade swamp, {size} programs", f"{ours:.1f} s", f"{theirs:.1f} s (check50)", ours / theirs, 0.25, firsts
    )
    yield Row("again, one changed", f"{again:.2f} s", f"{one:.2f} s (its check)", again / one, 1.5, regrades)

    hanging = grade(work / "hanging", work / "hanging-out", write_class(work / "hanging", size, tenth_hangs=True))
    small = afresh()
    around = firsts[-1], small.seconds
    added = hanging.seconds - mean(around)
    limits = sum(map(hangs_at, range(size))) * Limits().cpu / (os.cpu_count() or 1)
    times = f"{added:.1f} s more", f"{limits:.1f} s (their CPU limits a core)"
    yield Row("one in ten hangs", *times, added / limits, 1.35, around)

    if scale:
        large = grade(work / "large", work / "large-out", write_class(work / "large", 10 * size))
        around = small.seconds, afresh().seconds
        title, against = f"{10 * size:,} programs", f"({size} programs)"
        times = f"{large.seconds:.1f} s", f"{mean(around):.1f} s {against}"
        yield Row(f"{title}: time", *times, large.seconds / mean(around), 11, around)
        memory = f"{large.memory >> 20} MB", f"{small.memory >> 20} MB {against}"
        yield Row(f"{title}: main process's memory", *memory, large.memory / small.memory, 2)


def _hint_rows(work: Path) -> Iterator[Row]:
    """Half of the class is wrong, and no edit repairs most of those, so their searches run to the end."""
    for name in ("cases/swamp", "reference/swamp"):
        shutil.copytree(ROOT / name, work / name)
    with (work / "cases/swamp/assignment.yaml").open("a") as file:
        file.write("hints: true\n")
    folder = work / "hinted"
    scores = write_class(folder, _HINTED_CLASS)
    before = grade(folder, work / "before", scores).seconds
    ours = grade(folder, work / "hints", scores, work / "cases/swamp").seconds
    around = before, grade(folder, work / "after", scores).seconds
    times = f"{ours:.1f} s", f"{mean(around):.1f} s (without)"
    yield Row(f"hints for {_HINTED_CLASS} swamp programs", *times, ours / mean(around), 6, around)


def _cells(row: Row) -> tuple[str, ...]:
    spread = f"{row.spread:.0%}" if row.repeats else ""
    return row.work, row.measured, row.against, f"{row.ratio:.3g}", f"{row.target:.3g}", spread, row.verdict


@click.command()
@click.option("--size", default=100, type=click.IntRange(_REPEATS), show_default=True, help="Programs in the class.")
@click.option("--no-scale", is_flag=True, help="Leave out the classes of ten times that size, which take longest.")
@click.option("--only", multiple=True, metavar="NAME", help="Only these rows, such as check, class or hints.")
def main(size: int, no_scale: bool, only: tuple[str, ...]) -> None:
    """Run this grader and check50 side by side. Exits 0 when every target is met."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        check50 = Check50(work)
        parts = {
            "check": _check_rows(work, check50),
            "imports": _import_rows(work),
            "class": _class_rows(work, check50, size, scale=not no_scale),
            "hints": _hint_rows(work),
            "audit": audit.audit_rows(),
            "junit": junit.junit_rows(work, size),
            "sheet": sheet.sheet_rows(work, size),
            "student-tests": student_tests.student_tests_rows(work, size),
        }
        if not no_scale:
            parts["similar"] = similar.similar_rows(work, 10 * size)
        if not parts.keys() >= set(only):
            raise click.UsageError(f"--only takes one of: {', '.join(parts)}.")
        for part in (parts[name] for name in only or parts):
            for row in part:
                print(f"{row.work}: {row.measured} against {row.against}", file=sys.stderr)
                rows.append(row)
    headers = ["Work", "Measured", "Against", "Ratio", "Target", "Spread", "Met"]
    print(tabulate(map(_cells, rows), headers, "github", disable_numparse=True))
    print(
        f"\n{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, check50 {CHECK50_VERSION}"
    )
    sys.exit(not all(row.is_met for row in rows))


main()

"""Times `grader similar` beside compare50.

Alone: ./run benchmark --only similar [--size N], for a class of ten times N
"""

import os
import random
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks import compare50
from benchmarks.classes import ROOT, write_class
from benchmarks.graders import GRADER
from benchmarks.rows import Row
from benchmarks.timing import timed

_GB = 1 << 30


def write_class_with_a_copy(folder: Path, size: int) -> list[str]:
    """Each program gains a method like no other's, and the last is a copy of the first. Returns those two."""
    students = list(write_class(folder, size))
    for student in students:
        (file,) = (folder / student).iterdir()
        file.write_text(_with_own_method(file.read_text(), file.suffix, random.Random(student)))
    shutil.rmtree(folder / students[-1])
    shutil.copytree(folder / students[0], folder / students[-1])
    return [students[0], students[-1]]


def _with_own_method(text: str, suffix: str, chance: random.Random) -> str:
    steps = [f"n = n {chance.choice('+-*%')} {chance.randrange(1, 5000)}" for _ in range(12)]
    if suffix == ".py":
        return text + "\n    ".join(["\ndef mix(n):", *steps, "return n\n"])
    return text.rstrip().removesuffix("}") + ";\n".join(["static int mix(int n) {", *steps, "return n;\n}\n}\n"])


def similar_rows(work: Path, size: int) -> Iterator[Row]:
    """Both tools read the hand-ins, rank them and write their pages."""
    folder = work / "similar"
    copied = write_class_with_a_copy(folder, size)
    ours = timed([GRADER, "similar", folder], ROOT, {**os.environ, "TMPDIR": str(work)})
    if ours.output.splitlines()[2].split()[:2] != copied:
        raise SystemExit(f"The grader did not rank the copy first:\n{ours.output}")
    title = f"similar, {size:,} programs"
    yield Row(f"{title}: memory", f"{ours.memory >> 20} MB", "1 GB", ours.memory / _GB, 1)
    theirs = compare50.run(sorted(folder.iterdir()), work / "compare50").seconds
    yield Row(f"{title}: time", f"{ours.seconds:.1f} s", f"{theirs:.1f} s (compare50)", ours.seconds / theirs, 1)

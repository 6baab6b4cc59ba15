"""Running the grader on programs and assignments that a test writes."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from textwrap import dedent

from grader.authoring.assignment.loading import load
from grader.authoring.suites import build_suites
from grader.engine.grading import Grader
from grader.engine.hand_in.submission import read_submission
from grader.engine.sandbox.probing import choose
from grader.engine.workers.protocol import ThisProcess

ROOT = Path(__file__).parent.parent


def model(path):
    """The text of a model program, such as "swamp/Swamp.java"."""
    return (ROOT / "reference" / path).read_text()


def write(folder, files):
    """Writes a mapping of relative paths to text or bytes, and returns the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


@cache
def compiled_parts(assignment):
    """The assignment and the suites of a bundled name, or of the path of a folder."""
    loaded = load(ROOT / "cases" / assignment / "assignment.yaml")
    return loaded, build_suites(loaded, 1)


def compiled(assignment):
    """The same for an assignment of one part, with its one suite."""
    loaded, (suite,) = compiled_parts(assignment)
    return loaded, suite


def grade(assignment, path, *, most=None, exhaustive=False, **limits):
    """One submission's Grade, in this process. `most` keeps the examples and about that many cases of each group."""
    loaded, suites = compiled_parts(assignment)
    suites = [replace(suite, limits=replace(suite.limits, **limits)) for suite in suites]
    if most:
        suites = [thinned(suite, most) for suite in suites]
    grader = Grader(tuple(suites), loaded.scheme, ThisProcess(choose()), exhaustive=exhaustive)
    return grader.grade([read_submission(path)])[0]


def thinned(suite, most):
    return replace(suite, groups=tuple(_thinned(group, most) for group in suite.groups))


def _thinned(group, most):
    step = max(1, len(group.cases) // most)
    cases = tuple(case for i, case in enumerate(group.cases) if case.example or i % step == 0)
    return replace(group, cases=cases)


def codes(grade):
    return [finding.code for problem in grade.problems for finding in problem.findings]


def command(*args):
    return [sys.executable, "-m", "grader", *map(str, args)]


def run(*args, **options):
    """The command, in a process of its own."""
    return subprocess.run(command(*args), capture_output=True, text=True, check=False, **options)


def stored(out):
    """The submissions in an output folder's results.json, by student."""
    return {entry["student"]: entry for entry in json.loads((out / "results.json").read_text())["submissions"]}


def adder(folder, wall="3s", few=False, **changes):
    """A small, quick assignment: read two numbers and print their sum. 70 for small ones, 100 for large ones too.

    It has 72 cases. `few` is for a program that needs a process for each.
    """
    text = _ADDER["assignment.yaml"].replace("3s", wall)
    if few:
        text = text.replace("generate: pairs", "generate: pairs, count: 2")
    return write(folder, {**_ADDER, "assignment.yaml": text, **changes})


_ADDER = {
    "assignment.yaml": """\
        format: 1
        title: Add two numbers
        program: Adder
        languages: [java, python]
        limits: {cpu: 2s, wall: 3s, memory: 64MB}
        cases:
          small: {examples: [{answers: [1, 2]}], generate: pairs, with: {least: 0}}
          large: {examples: [{answers: [101, 102]}], generate: pairs, with: {least: 100}}
        tiers:
          - {points: 70, title: Small numbers, require: {small: [sums]}, share: 80%}
          - {points: 100, title: All numbers, require: {small: [sums, no_crash], large: [sums, no_crash, ends]}}
        """,
    "generator.py": """\
        from grader import Input

        def pairs(rng, least):
            numbers = range(int(least), int(least) + 6)
            return (Input(answers=[str(a), str(b)]) for a in numbers for b in numbers)
        """,
    "checker.py": """\
        from grader import Finding, read_numbers

        def sums(input, expected, transcript):
            total = sum(map(int, input.answers))
            if read_numbers(transcript.reply.output) != [total]:
                yield Finding("wrong-sum", f"The sum is {total}.")
        """,
}
CHECKER = dedent(_ADDER["checker.py"])
ADDER_PY = "print(int(input('First: ')) + int(input('Second: ')))\n"
SMALL_ONLY = "print((int(input()) + int(input())) % 100)\n"


def lingering(token, seconds):
    """A right program that, on its first example, waits for a child that the test can see."""
    return f"""\
        import subprocess, sys
        a, b = int(input()), int(input())
        if (a, b) == (1, 2):
            subprocess.run([sys.executable, "-c", "import time; time.sleep({seconds})", "{token}"])
        print(a + b)
        """


def adder_java(body="System.out.println(a + b);", members=""):
    """A program that reads the numbers into a and b, and then runs `body`."""
    return f"""\
import java.util.*;
public class Adder {{
    {members}
    public static void main(String[] args) throws Throwable {{
        Scanner in = new Scanner(System.in);
        int a = in.nextInt(), b = in.nextInt();
        {body}
    }}
}}
"""

"""What a student is told of a trial.

Its runs hold the model, and a test could put anything into its name or its message. So nothing of a run is quoted: a
test is named only by a word that its file has, and a line only by its number.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.base.text import first_few, plural
from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.engine.kinds import unit_tests
from grader.engine.kinds.student_tests.trial import TrialResult
from grader.engine.kinds.unit_tests.exchange import Reported


def missed(result: TrialResult, faults: Sequence[str]) -> Iterator[Finding]:
    """Findings that say how many wrong programs were not caught, and where. `faults` has each one's faulty method."""
    methods = Counter(fault for fault, is_caught in zip(faults, result.caught, strict=True) if not is_caught)
    if methods:
        counts = f"{sum(result.caught):,} of {plural(len(faults), 'wrong program')}"
        tests = "1 test that counts" if result.counted == 1 else f"{result.counted:,} tests that count"
        yield Finding("fault-not-caught", f"Your tests catch {counts}, with {tests}.")
    for method, count in sorted(methods.items()):
        where = f"in {method}" if method else "outside the methods"
        yield Finding("fault-not-caught", f"They miss {plural(count, 'fault')} {where}.")


def not_counted(result: TrialResult, test: Source) -> Iterator[Finding]:
    """Findings that name the tests which catch nothing, and say why."""
    uncompiled = [row for row in result.failing if row.status == "uncompiled"]
    if uncompiled:
        numbers = (re.search(rf"{re.escape(test.path.rpartition('/')[2])}:(\d+)", row.message) for row in uncompiled)
        lines = sorted({int(found[1]) for found in numbers if found and int(found[1]) <= test.text.count("\n") + 1})
        where = f", at line {first_few(map(str, lines))}" if lines else ""
        message = f"{test.path} does not compile with a right program{where}. Tests may use only what the task names."
        yield Finding("test-does-not-compile", message, file=test.path, line=next(iter(lines), None))
    failing = [row for row in result.failing if row not in uncompiled]
    for rows, code, why in (
        (failing, "test-fails-on-the-model", "fail on a right program"),
        (result.varying, "test-varies", "pass on some runs of a right program and fail on others"),
    ):
        if rows:
            yield Finding(code, f"These {why}, and so catch nothing: {names(rows, test)}.", file=test.path)


def names(rows: Sequence[Reported], test: Source) -> str:
    """The names of these rows' tests, made only of words that the student's own file defines."""
    defined = {one.name.rpartition(".")[2] for one in unit_tests.KIND.recipe(test.language).members(test.text)}

    def name(row: Reported) -> str:
        words = re.findall(r"\w+", f"{row.id} {row.name}" if row.id else "")
        known = [word for word in words if word in defined]
        methods = [word for word in known if re.search(rf"\b{word}\s*\(", test.text) and not word[0].isupper()]
        return next(iter(methods or known[::-1]), "the code around the tests")

    return first_few(sorted(set(map(name, rows))), 20)

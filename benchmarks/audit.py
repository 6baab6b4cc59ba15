"""Times the audit of each bundled assignment against one check of its model.

Alone: ./run benchmark --only audit
"""

import json
from collections.abc import Iterator
from statistics import median

from benchmarks.classes import ROOT
from benchmarks.graders import GRADER
from benchmarks.rows import Row
from benchmarks.timing import timed

_MUTATED = {"knight": "knight.py", "swamp": "swamp.py", "tour": "q1tour.py"}
_CHECKS_EACH_SIDE, _MOST_CHECKS = 3, 40


def audit_rows() -> Iterator[Row]:
    """Each audit is set against the median of the checks just before and after it."""
    for name, model in _MUTATED.items():
        checks = [_check(name, model) for _ in range(_CHECKS_EACH_SIDE)]
        audit = timed([GRADER, "audit", name, "--json"], ROOT)
        checks += [_check(name, model) for _ in range(_CHECKS_EACH_SIDE)]
        report, check = json.loads(audit.output), median(checks)
        if "untried" in report or not report["tried"]:
            raise SystemExit(f"The audit of {name} did not try all of its mutants.")
        title = f"audit {name}, {report['tried']} mutants"
        times = f"{audit.seconds:.1f} s", f"{check:.2f} s (one check)"
        yield Row(title, *times, audit.seconds / check, _MOST_CHECKS, checks)


def _check(name: str, model: str) -> float:
    return timed([GRADER, "check", name, ROOT / "reference" / name / model], ROOT).seconds

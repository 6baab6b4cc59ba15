"""Times the audit of each bundled assignment against one check of its model. Run it as: python -m benchmarks.audit"""

import json
import sys
from collections.abc import Iterator
from statistics import median

from tabulate import tabulate

from benchmarks.classes import ROOT
from benchmarks.graders import GRADER
from benchmarks.timing import timed

_MUTATED = {"knight": "knight.py", "swamp": "swamp.py", "tour": "q1tour.py"}
_CHECKS_EACH_SIDE, _MOST_CHECKS = 3, 40


def audit_rows() -> Iterator[tuple[str, str, str, float, float]]:
    """Each audit is set against the median of the checks just before and after it."""
    for name, model in _MUTATED.items():
        checks = [_check(name, model) for _ in range(_CHECKS_EACH_SIDE)]
        audit = timed([GRADER, "audit", name, "--json"], ROOT)
        checks += [_check(name, model) for _ in range(_CHECKS_EACH_SIDE)]
        report, check = json.loads(audit.output), median(checks)
        if "untried" in report or not report["tried"]:
            raise SystemExit(f"The audit of {name} did not try all of its mutants.")
        title = f"audit {name}, {report['tried']} mutants"
        yield title, f"{audit.seconds:.1f} s", f"{check:.2f} s (one check)", audit.seconds / check, _MOST_CHECKS


def _check(name: str, model: str) -> float:
    return timed([GRADER, "check", name, ROOT / "reference" / name / model], ROOT).seconds


def main() -> None:
    rows = list(audit_rows())
    print(tabulate(rows, ["Work", "Measured", "Against", "Ratio", "Target"], "github", floatfmt=".3g"))
    sys.exit(any(ratio > target for *_, ratio, target in rows))


if __name__ == "__main__":
    main()

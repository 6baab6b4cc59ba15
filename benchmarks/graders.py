"""Calling the two graders, and making sure that each did the work that it is timed on."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.classes import ROOT
from benchmarks.timing import Timing, timed

GRADER = Path(sys.executable).with_name("grader")
CHECK50_VERSION = "3.5.0"
_LEAST_CASES = {"knight": 4096, "swamp": 200}


class Check50:
    """It gets an environment of its own, inside this one."""

    def __init__(self, work: Path) -> None:
        self._bin = Path(sys.prefix, f"check50-{CHECK50_VERSION}", "bin")
        if not (self._bin / "check50").exists():
            subprocess.run([sys.executable, "-m", "venv", self._bin.parent], check=True)
            subprocess.run([self._bin / "pip", "install", "--quiet", f"check50=={CHECK50_VERSION}"], check=True)
        self._checks = Path(shutil.copytree(ROOT / "benchmarks/checks", work / "checks"))
        for number in range(4):
            given = shutil.copy(ROOT / f"cases/swamp/input{number}.txt", self._checks / "swamp")
            paths = subprocess.check_output([sys.executable, ROOT / "reference/swamp/swamp.py", given])
            (self._checks / f"swamp/output{number}.txt").write_bytes(paths)

    def run(self, assignment: str, folder: Path) -> tuple[float, list[bool]]:
        """The seconds taken, and which checks passed after the build."""
        command = [self._bin / "check50", "--dev", self._checks / assignment, "--output", "json"]
        timing = timed(command, folder, {**os.environ, "PATH": f"{self._bin}{os.pathsep}{os.environ['PATH']}"})
        built, *passed = (result["passed"] for result in json.loads(timing.output)["results"])
        if not built or None in passed:
            raise SystemExit(f"check50 did not run its checks on {folder}:\n{timing.output}")
        return timing.seconds, passed


def check(assignment: str, program: Path, score: int = 100) -> float:
    timing = timed([GRADER, "check", assignment, program, "--json"], ROOT)
    _confirm(json.loads(timing.output), {program.stem: score}, _LEAST_CASES[assignment])
    return timing.seconds


def grade(folder: Path, out: Path, scores: dict[str, int], assignment: Path | str = "swamp") -> Timing:
    timing = timed([GRADER, "grade", assignment, folder, "--out", out], ROOT)
    _confirm(json.loads((out / "results.json").read_text()), scores, _LEAST_CASES["swamp"])
    return timing


def _confirm(results: dict[str, object], scores: dict[str, int], least_cases: int) -> None:
    grades = results["submissions"]
    assert isinstance(grades, list)
    found = {grade["student"]: grade["score"] for grade in grades if _judged_in_full(grade, least_cases)}
    if found != scores or results["isolation"] == "none":
        wrong = [student for student in scores if found.get(student) != scores[student]]
        raise SystemExit(f"The grader had no sandbox, or did not judge these in full and rightly: {wrong[:10]}")


def _judged_in_full(grade: dict[str, Any], least_cases: int) -> bool:
    """A program that hangs is spared the cases that decide nothing, but its score must be no estimate."""
    if any(finding["code"] == "time-limit" for finding in grade["findings"]):
        return all(doubt["code"] != "partly-judged" for doubt in grade["review"])
    return bool(grade["cases_run"] >= least_cases)

"""A grader for students' Java and Python programs. Only the names in `__all__` are promised; see docs/api.md."""

from importlib import import_module

from grader.version import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.api import (
        Assignment,
        Grade,
        Results,
        Tier,
        grade_class,
        grade_submission,
        load_assignment,
        read_results,
    )
    from grader.checks.reading.cells import read_cells
    from grader.checks.reading.numbers import read_counts, read_numbers
    from grader.checks.reading.paths import Reading, read_paths
    from grader.checks.reading.rereading import read_near_misses
    from grader.domain.case import Call, Input
    from grader.domain.errors import GraderFault, InputError
    from grader.domain.finding import Cell, Finding, Picture, Route
    from grader.domain.transcript import Transcript

__all__ = [
    "Assignment",
    "Call",
    "Cell",
    "Finding",
    "Grade",
    "GraderFault",
    "Input",
    "InputError",
    "Picture",
    "Reading",
    "Results",
    "Route",
    "Tier",
    "Transcript",
    "__version__",
    "grade_class",
    "grade_submission",
    "load_assignment",
    "read_cells",
    "read_counts",
    "read_near_misses",
    "read_numbers",
    "read_paths",
    "read_results",
]

# Every command, worker and pytest run imports this package, so a name is imported only when it is asked for.
_HOMES = {
    "api": "Assignment Grade Results Tier grade_class grade_submission load_assignment read_results",
    "domain.case": "Call Input",
    "domain.errors": "GraderFault InputError",
    "domain.finding": "Cell Finding Picture Route",
    "domain.transcript": "Transcript",
    "checks.reading.cells": "read_cells",
    "checks.reading.numbers": "read_counts read_numbers",
    "checks.reading.paths": "Reading read_paths",
    "checks.reading.rereading": "read_near_misses",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return globals().setdefault(name, getattr(import_module(f"grader.{home}"), name))
        raise AttributeError(f"module 'grader' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

"""A grader for students' Java and Python programs. Only `__all__` is promised; see docs/reference/api.md."""

from importlib import import_module

from grader.base.version import __version__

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
    from grader.base.errors import GraderFault, InputError
    from grader.base.values.call import Call
    from grader.base.values.case import Input
    from grader.base.values.finding import Cell, Finding, Picture, Route
    from grader.base.values.transcript import Transcript
    from grader.engine.grids.cells import read_cells
    from grader.engine.grids.numbers import read_counts, read_numbers
    from grader.engine.grids.paths import Reading, read_paths
    from grader.engine.grids.rereading import read_near_misses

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
    "base.errors": "GraderFault InputError",
    "base.values.call": "Call",
    "base.values.case": "Input",
    "base.values.finding": "Cell Finding Picture Route",
    "base.values.transcript": "Transcript",
    "engine.grids.cells": "read_cells",
    "engine.grids.numbers": "read_counts read_numbers",
    "engine.grids.paths": "Reading read_paths",
    "engine.grids.rereading": "read_near_misses",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return globals().setdefault(name, getattr(import_module(f"grader.{home}"), name))
        raise AttributeError(f"module 'grader' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

"""Warnings for the instructor about the cases that were made: tests that were left out, and unjudged effects."""

from collections.abc import Sequence

from grader.authoring.assignment.loading import Assignment
from grader.authoring.safeguards.unjudged_effects import effect_warnings
from grader.base.values.results import ClassWarning
from grader.base.values.suite import Suite
from grader.engine.sandbox.permission import Warn


def suite_warnings(assignment: Assignment, suites: Sequence[Suite]) -> tuple[ClassWarning, ...]:
    warnings = []
    for part, suite in zip(assignment.parts, suites, strict=True):
        warnings += [ClassWarning("tests-left-out", remark) for remark in suite.remarks]
        warnings += effect_warnings(part, suite)
    return tuple(warnings)


def warn_about(assignment: Assignment, suites: Sequence[Suite], warn: Warn) -> None:
    for warning in suite_warnings(assignment, suites):
        warn(f"Warning: {warning.message}")

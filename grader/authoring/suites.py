"""Making an assignment's suites, ready to judge with: its cases, the model's answers, and then the safeguards."""

from grader.authoring.assignment.loading import Assignment
from grader.authoring.examining.surroundings import examiners_suite
from grader.authoring.model.answers import suite_with_answers
from grader.authoring.safeguards.no_work import with_free_cases
from grader.authoring.safeguards.secrets import with_secrets_found
from grader.authoring.safeguards.unjudged_effects import with_effects
from grader.base.values.suite import Suite
from grader.engine.compiled import Compiled


def compile_assignment(assignment: Assignment, seed: int) -> Compiled:
    """All that grading needs of an assignment: its suites, and the scheme that is fitted to them."""
    suites = build_suites(assignment, seed)
    scheme = assignment.scheme.fitted([group for suite in suites for group in suite.groups])
    return Compiled(assignment.name, assignment.title, suites, scheme, hints=assignment.hints)


def build_suites(assignment: Assignment, seed: int) -> tuple[Suite, ...]:
    """A suite for each part, in the parts' order. Those that examine a hand-in come last, and build on the others."""
    parts = assignment.parts_with_cases
    suites = with_secrets_found(parts, [suite_with_answers(part, seed) for part in parts])
    ready = with_free_cases(parts, [with_effects(part, suite) for part, suite in zip(parts, suites, strict=True)])
    return (*ready, *(examiners_suite(part, assignment, ready, seed) for part in assignment.parts[len(parts) :]))

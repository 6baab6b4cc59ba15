"""Drawing cases that are not in an assignment's suite from its own generators, to confirm a repair or for an audit."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from grader.authoring.assignment.loading import Assignment
from grader.authoring.assignment.more_inputs import can_widen, widened
from grader.authoring.assignment.parts import Part
from grader.authoring.model.answers import suite_with_answers
from grader.base.errors import InputError
from grader.base.values.submission import Source
from grader.base.values.suite import Suite
from grader.engine.hand_in.submission import read_submission
from grader.engine.hints import FreshCases
from grader.engine.judging.scored_cases import scored_part
from grader.engine.sandbox.permission import Warn

_NUMBER = re.compile(r"(?<![\w.])\d[\d_]{0,17}(?:\.\d{1,12})?")
_MOST_LANDMARKS = 60
_TO_CONFIRM_A_REPAIR = 400


def fresh_cases(part: Part, suite: Suite, total: int, programs: Iterable[Source], warn: Warn) -> Suite:
    """A suite of about `total` new cases for the scored groups. Ranges favour the numbers that stand in `programs`.

    A group is left out, with a warning, if the solver or the model cannot answer one of its further inputs.
    """
    scored = {group.name for group in suite.groups if group.scored}
    names = [plan.name for plan in part.groups if plan.name in scored and can_widen(plan)]
    landmarks = _landmarks(programs)

    def drawn(chosen: list[str]) -> Suite:
        wider = part
        for name in chosen:
            wider = widened(wider, name, total // len(names), landmarks)
        return scored_part(suite_with_answers(wider, suite.seed + 1), part.scheme)

    if not names:
        return replace(suite, groups=())
    try:
        groups = [group for group in drawn(names).groups if group.name in names]
    except InputError:
        groups = []
        for name in names:
            try:
                groups += (group for group in drawn([name]).groups if group.name == name)
            except InputError as fault:
                warn(f'Warning: no fresh cases could be made for "{name}": {fault}')
    known = {group.name: {case.input.key() for case in group.cases} for group in suite.groups}
    fresh = []
    for group in groups:
        cases = tuple(case for case in group.cases if case.input.key() not in known[group.name])
        fresh.append(replace(group, cases=cases))
    return replace(suite, groups=tuple(group for group in fresh if group.cases), rules=())


def _landmarks(programs: Iterable[Source]) -> list[Decimal]:
    """The numbers in the programs' source, and their negatives.

    A boundary in a wide range, such as 50000 in 0..1000000, is never drawn by chance.
    """
    written = (found.replace("_", "") for source in programs for found in _NUMBER.findall(source.text))
    numbers = list(dict.fromkeys(map(Decimal, written)))[:_MOST_LANDMARKS]
    return [*numbers, *(-number for number in numbers)]


def for_repairs(assignment: Assignment, suites: Sequence[Suite], warn: Warn) -> FreshCases:
    """A function that makes the cases which confirm a repair of one part. They do not depend on who is in the class."""

    def make(index: int) -> Suite:
        part = assignment.parts[index]
        model = read_submission(part.model).sources if part.model else ()
        return fresh_cases(part, suites[index], _TO_CONFIRM_A_REPAIR, model, warn)

    return make

"""The arguments that the model program's calls change, and which of those calls a case judges."""

from collections.abc import Container, Sequence, Set
from dataclasses import replace

from grader.domain.case import ArgumentsAfter, Call, Case, Input
from grader.domain.forms import SCALARS
from grader.domain.suite import Group
from grader.domain.transcript import Transcript


def watched(given: Input) -> Input:
    """The same input, for a run that reports what becomes of the arguments."""
    return replace(given, shows_arguments=True) if any(map(_could_change, given.calls)) else given


def _could_change(call: Call) -> bool:
    return not SCALARS.issuperset(map(type, call.args))


def is_all_that_could_show(case: Case) -> bool:
    """Whether the case states that a call returns nothing, so that its work may be in its arguments."""
    stated = case.wanted.values if case.wanted and case.input.calls else ()
    return any(value.value is None and _could_change(case.input.calls[value.call]) for value in stated)


def methods_with_stated_values(groups: Sequence[Group]) -> set[str]:
    methods = set()
    for case in (case for group in groups for case in group.cases if case.input.calls):
        stated = case.wanted.values if case.wanted else ()
        methods |= {case.input.calls[value.call].method for value in stated if value.value is not None}
    return methods


def due(given: Input, run: Transcript, checks: Set[str], valued: Container[str]) -> tuple[ArgumentsAfter, ...]:
    """What the checks ask of the calls that returned in the model's run. The `valued` methods return something."""
    found = []
    for index, call in enumerate(given.calls[: len(run.returned)]):
        in_correct = "correct" in checks and call.method not in valued
        if _could_change(call) and (in_correct or "arguments" in checks):
            arguments = tuple(argument for argument in run.arguments if argument.call == index)
            found.append(ArgumentsAfter(index, arguments, in_correct))
    return tuple(found)


def unjudged(groups: Sequence[Group]) -> dict[str, list[Case]]:
    """For each method whose arguments no case judges, the cases that give it one which it could change."""
    cases = [case for group in groups if group.checks for case in group.cases]
    judged = {case.input.calls[after.call].method for case in cases if case.wanted for after in case.wanted.arguments}
    found: dict[str, list[Case]] = {}
    for case in cases:
        for method in sorted({call.method for call in case.input.calls if _could_change(call)} - judged):
            found.setdefault(method, []).append(case)
    return found


def with_watches(groups: Sequence[Group]) -> list[Group]:
    """One run serves all the cases that have an input, so each asks for the arguments if one of them needs those."""
    keys = {case.input.key() for group in groups for case in group.cases if case.wanted and case.wanted.arguments}
    if not keys:
        return list(groups)

    def watching(group: Group) -> Group:
        cases = (replace(case, input=watched(case.input)) if case.input.key() in keys else case for case in group.cases)
        return replace(group, cases=tuple(cases))

    return list(map(watching, groups))

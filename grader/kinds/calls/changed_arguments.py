"""The arguments that the model program's calls change, and which of those calls a case judges."""

from collections.abc import Container, Sequence, Set
from dataclasses import replace

from grader.domain.case import ArgumentsAfter, Case, Input
from grader.domain.suite import Group
from grader.domain.transcript import Transcript
from grader.kinds.calls import KIND, could_change_arguments


def is_all_that_could_show(case: Case) -> bool:
    """Whether the case states that a call returns nothing, so that its work may be in its arguments."""
    stated = case.wanted.values if case.wanted else ()
    return any(value.value is None and could_change_arguments(case.input.calls[value.call]) for value in stated)


def due(given: Input, run: Transcript, checks: Set[str], valued: Container[str]) -> tuple[ArgumentsAfter, ...]:
    """What the checks ask of the calls that returned in the model's run. The `valued` methods return something."""
    found = []
    for index, call in enumerate(given.calls[: len(run.returned)]):
        in_correct = "correct" in checks and call.method not in valued
        if could_change_arguments(call) and (in_correct or "arguments" in checks):
            arguments = tuple(argument for argument in run.arguments if argument.call == index)
            found.append(ArgumentsAfter(index, arguments, in_correct))
    return tuple(found)


def unjudged(groups: Sequence[Group]) -> dict[str, list[Case]]:
    """For each method whose arguments no case judges, the cases that give it one which it could change."""
    cases = [case for group in groups if group.checks for case in group.cases]
    judged = {case.input.calls[after.call].method for case in cases if case.wanted for after in case.wanted.arguments}
    found: dict[str, list[Case]] = {}
    for case in cases:
        for method in sorted({call.method for call in case.input.calls if could_change_arguments(call)} - judged):
            found.setdefault(method, []).append(case)
    return found


def changed_by(method: str, given: Input, run: Transcript) -> list[int]:
    """The positions of the arguments that this method's calls changed."""
    changed = (argument for argument in run.arguments if argument.changed)
    return [argument.position for argument in changed if given.calls[argument.call].method == method]


def with_watches(groups: Sequence[Group]) -> Sequence[Group]:
    """One run serves all the cases that have an input, so each asks for the arguments if one of them needs those."""
    keys = {case.input.key() for group in groups for case in group.cases if case.wanted and case.wanted.arguments}
    if not keys:
        return groups

    def watched(case: Case) -> Case:
        return replace(case, input=KIND.watched(case.input)) if case.input.key() in keys else case

    return [replace(group, cases=tuple(map(watched, group.cases))) for group in groups]

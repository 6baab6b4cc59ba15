"""The arguments that the model program's calls change, and which of those calls a case judges."""

from collections.abc import Container, Iterable, Sequence, Set
from dataclasses import replace

from grader.base.values.case import ArgumentsAfter, Case, Input
from grader.base.values.suite import Group
from grader.base.values.transcript import Transcript
from grader.engine.kinds.calls import KIND, could_be_changed


def is_all_that_could_show(case: Case) -> bool:
    """Whether the case states that a call returns nothing, so that its work may be in its arguments."""
    stated = case.wanted.values if case.wanted else ()
    return any(value.value is None and could_be_changed(case.input.calls[value.call].args) for value in stated)


def due(given: Input, run: Transcript, checks: Set[str], valued: Container[str]) -> tuple[ArgumentsAfter, ...]:
    """What the `checks` ask of the arguments after each call that returned in the model's run.

    `valued` holds the methods that return something. `correct` looks at the arguments of the others only.
    """
    found = []
    for index, call in enumerate(given.calls[: len(run.returned)]):
        in_correct = "correct" in checks and call.method not in valued
        left = [argument for argument in run.arguments if argument.call == index]
        if could_be_changed(call.args) and (in_correct or "arguments" in checks):
            found.append(ArgumentsAfter(index, tuple(one for one in left if one.position >= 0), in_correct))
        if could_be_changed(given.new or ()) and "arguments" in checks:
            kept = tuple(one for one in left if one.position < 0)
            found.append(ArgumentsAfter(index, kept, in_correct=False, of_constructor=True))
    return tuple(found)


def judged(cases: Iterable[Case]) -> set[tuple[str, bool]]:
    """The methods after which some case judges arguments, each with whether those are the constructor's."""
    due_in = ((case, after) for case in cases if case.wanted for after in case.wanted.arguments)
    return {(case.input.calls[after.call].method, after.of_constructor) for case, after in due_in}


def unjudged(given: Input, run: Transcript, judged: Container[tuple[str, bool]]) -> tuple[ArgumentsAfter, ...]:
    """What the model's calls leave of the arguments, wherever they change one that is not `judged`."""
    return tuple(
        after
        for after in due(given, run, {"arguments"}, valued=())
        if any(argument.changed for argument in after.arguments)
        and (given.calls[after.call].method, after.of_constructor) not in judged
    )


def with_watches(groups: Sequence[Group]) -> Sequence[Group]:
    """The groups, with each input set to report its arguments if any case with that input judges them.

    One run serves all the cases that have an input, so they must all ask for the same.
    """
    keys = {case.input.key() for group in groups for case in group.cases if case.wanted and case.wanted.arguments}
    if not keys:
        return groups

    def watched(case: Case) -> Case:
        return replace(case, input=KIND.watched(case.input)) if case.input.key() in keys else case

    return [replace(group, cases=tuple(map(watched, group.cases))) for group in groups]

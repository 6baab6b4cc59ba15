"""Comparing what a call leaves of its arguments with what the model's call leaves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.base.text import shorten
from grader.base.values.case import Argument, ArgumentsAfter, Input
from grader.base.values.dialect import Dialect
from grader.base.values.finding import Finding
from grader.base.values.suite import Comparison
from grader.base.values.transcript import Transcript
from grader.engine.comparing.endings import did_not_return
from grader.engine.comparing.sameness import same
from grader.engine.kinds.calls.returns import side_by_side, with_doubt


def compare_arguments(
    given: Input, due: Sequence[ArgumentsAfter], transcript: Transcript, how: Comparison, dialect: Dialect
) -> Finding | None:
    """The finding for the first argument that is wrong after its call, or None."""
    seen = {(argument.call, argument.position): argument for argument in transcript.arguments}
    for wanted in due:
        if wanted.call >= len(transcript.returned):
            return did_not_return(given, transcript, dialect)
        models = {argument.position: argument for argument in wanted.arguments}
        for position, value in _handed_over(given, wanted):
            untouched = Argument(wanted.call, position, value, changed=False)
            expected, actual = models.get(position, untouched), seen.get((wanted.call, position), untouched)
            if not _agree(expected, actual, how):
                message = _explain(given, expected, actual, transcript, how, dialect)
                finding = Finding("wrong-argument", message, call=wanted.call)
                return with_doubt(finding, expected.value, actual.value, how, "strict") if actual.changed else finding
    return None


def _handed_over(given: Input, wanted: ArgumentsAfter) -> list[tuple[int, Any]]:
    """The position and value of each argument that `wanted` is about. The constructor's are at -1, -2 and so on."""
    if wanted.of_constructor:
        return [(-1 - at, value) for at, value in enumerate(given.new or ())]
    return list(enumerate(given.calls[wanted.call].args))


def _which_argument(given: Input, argument: Argument) -> str:
    """The words that name an argument, as the object of a sentence whose subject is the call."""
    if argument.position < 0:
        alone = len(given.new or ()) == 1
        return "the constructor's argument" if alone else f"the constructor's argument {-argument.position}"
    alone = len(given.calls[argument.call].args) == 1
    return "its argument" if alone else f"argument {argument.position + 1}"


def _agree(expected: Argument, actual: Argument, how: Comparison) -> bool:
    if not expected.changed and not actual.changed:
        return True
    if not actual.changed:
        # In any order, a list that was never sorted would pass.
        how = replace(how, any_order=False)
    return same(expected.value, actual.value, how, objects="strict")


def _explain(
    given: Input, expected: Argument, actual: Argument, transcript: Transcript, how: Comparison, dialect: Dialect
) -> str:
    call = dialect.call_among(given.calls, expected.call)
    which = _which_argument(given, expected)
    if dialect.value(expected.value) == dialect.value(actual.value):
        dialect = dialect.showing_fields()
    want, got = (shorten(dialect.value(argument.value), 120) for argument in (expected, actual))
    if not expected.changed:
        return f"{call} changed {which} to {got}, but must leave it as it is."
    if not actual.changed:
        summary = f"{call} left {which} as it was, but must change it to {want}."
        if expected.position < 0:
            return f"{summary} Changing a copy does not change what the caller has."
        if transcript.returned[expected.call] is not None:
            return f"{summary} Returning a new one does not change it."
        return f"{summary} Assigning to the parameter does not change what the caller has."
    summary = f"{call} changed {which} to {got}, but it must become {want}."
    return "\n".join([summary, *side_by_side(expected.value, actual.value, "Afterwards", how, dialect)])

"""Turning the words after `grader solve` into an input."""

from collections.abc import Sequence
from os.path import isfile
from pathlib import Path

from grader.authoring.assignment.inputs import checked
from grader.authoring.assignment.parts import Part
from grader.base.errors import InputError
from grader.base.keys.files import Unreadable
from grader.base.values.case import Input
from grader.base.values.suite import Suite
from grader.engine.kinds.kind_keys import key_reader


def input_from_words(part: Part, suite: Suite, words: Sequence[str]) -> Input:
    """The input that the words stand for: by the solver's `parse_input`, or else in the shape of the first case."""
    inputs = [case.input for group in suite.groups for case in group.cases]
    solver = part.solver.functions() if part.solver else {}
    try:
        if "parse_input" in solver:
            given = checked(solver["parse_input"](list(words)))
        else:
            given = checked(key_reader(inputs[0].kind).from_words(inputs, words))
        # A file that the solver cannot read deserves its message, not the model program's crash.
        if given.files and "solve" in solver:
            solver["solve"](given)
    except ValueError as error:
        named = isinstance(error, Unreadable) or any(Path(word).name in str(error) for word in words if isfile(word))
        raise InputError(str(error) if named else f"{' '.join(words) or 'No input'}: {error}") from None
    return given

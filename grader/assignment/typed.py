"""An input given as words on the command line."""

import json
from collections.abc import Sequence
from dataclasses import replace
from os.path import isfile
from pathlib import Path
from typing import Any

from grader.assignment.files import Unreadable, read_input_file
from grader.assignment.inputs import checked
from grader.assignment.loading import Assignment
from grader.domain.case import Call, Input
from grader.domain.errors import InputError
from grader.domain.suite import Suite


def input_from_words(assignment: Assignment, suite: Suite, words: Sequence[str]) -> Input:
    """The solver's `parse_input` reads the words if there is one. Else they fill the shape of the first case."""
    inputs = [case.input for group in suite.groups for case in group.cases]
    solver = assignment.solver.functions() if assignment.solver else {}
    try:
        given = checked(solver["parse_input"](list(words)) if "parse_input" in solver else _read(inputs, words))
        # A file that the solver cannot read deserves its message, not the model program's crash.
        if given.files and "solve" in solver:
            solver["solve"](given)
    except ValueError as error:
        named = isinstance(error, Unreadable) or any(Path(word).name in str(error) for word in words if isfile(word))
        raise InputError(str(error) if named else f"{' '.join(words) or 'No input'}: {error}") from None
    return given


def _read(inputs: Sequence[Input], words: Sequence[str]) -> Input:
    """A method's name after the constructor's arguments chooses that method."""
    for given in inputs:
        at = len(given.new or ())
        for call in given.calls:
            if call.method in words[at : at + 1]:
                return _shaped(replace(given, calls=[call]), [*words[:at], *words[at + 1 :]])
    return _shaped(inputs[0], words)


def _shaped(like: Input, words: Sequence[str]) -> Input:
    if like.calls:
        split = len(like.new or ())
        samples = [*(like.new or ()), *like.calls[0].args]
        _expect(len(samples), like, words)
        values = [_value(word, sample) for word, sample in zip(words, samples, strict=True)]
        return Input(
            new=None if like.new is None else values[:split], calls=[Call(like.calls[0].method, values[split:])]
        )
    if not like.args:
        return Input(answers=words, files=like.files)
    if not like.answers and like.files:
        _expect(len(like.args), like, words)
    given = Input(args=words[: len(like.args)], answers=words[len(like.args) :]) if like.answers else Input(args=words)
    paths = {word: Path(word) for word, arg in zip(words, like.args, strict=False) if arg in like.files}
    files = {path.name: read_input_file(path) for path in paths.values()}
    return replace(given, args=[paths[arg].name if arg in paths else arg for arg in given.args], files=files)


def _expect(count: int, like: Input, words: Sequence[str]) -> None:
    if len(words) != count:
        raise ValueError(f"this assignment takes {count} of them, as in {like.describe()}")


def _value(word: str, sample: Any) -> Any:
    return word if isinstance(sample, str) else json.loads(word)

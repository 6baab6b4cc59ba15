"""The kinds of case, by name. Each is the package of its name, imported when first needed."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import cast

from grader.domain.case import Input
from grader.domain.suite import Target
from grader.kinds.protocol import Kind

KINDS = (
    "console",
    "calls",
    "unit_tests",
)


def kind_of(input: Input) -> Kind:
    return _named(input.kind)


def target_for(target: Target, inputs: Sequence[Input]) -> Target:
    """The program to look for, with all that these inputs ask of it."""
    for name in sorted({input.kind for input in inputs}):
        target = _named(name).target(target, [input for input in inputs if input.kind == name])
    return target


@cache
def _named(name: str) -> Kind:
    return cast(Kind, import_module(f"grader.kinds.{name}").KIND)

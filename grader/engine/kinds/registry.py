"""The kinds of case, by name. Each is the package of its name, imported when first needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import cast

from grader.base.values.case import Input
from grader.base.values.suite import Target
from grader.engine.kinds.protocol import Kind
from grader.engine.kinds.recipe import Recipe

KINDS = (
    "console",
    "calls",
    "unit_tests",
    "doctests",
    "lint",
    "student_tests",
)


@cache
def kind_named(name: str) -> Kind:
    return cast(Kind, import_module(f"grader.engine.kinds.{name}").KIND)


def kind_of(input: Input) -> Kind:
    return kind_named(input.kind)


def recipe_for(target: Target, language: str) -> Recipe:
    return kind_named(target.kind).recipe(language)


def target_for(target: Target, inputs: Sequence[Input]) -> Target:
    """The target with all that these inputs ask of the program. They must be of one kind."""
    kind = inputs[0].kind if inputs else target.kind
    return kind_named(kind).target(replace(target, kind=kind), inputs)

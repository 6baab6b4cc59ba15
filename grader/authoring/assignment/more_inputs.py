"""Making a part's generators go on past their `count`, for cases that its suite does not have."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from grader.authoring.assignment.case_groups import GroupPlan, Recipe
from grader.authoring.assignment.parts import Part
from grader.authoring.assignment.templates import Template

# A range with at most this many times as many members as are asked for is taken whole.
_WHOLE_RANGE_FACTOR = 4


def can_widen(plan: GroupPlan) -> bool:
    """Whether the group could yield more inputs. Ranges without a `count` cannot: all of theirs are in the suite."""
    if isinstance(plan.recipe, Template):
        return plan.section.count is not None
    return plan.recipe is not None


def widened(part: Part, name: str, more: int, landmarks: Sequence[Decimal]) -> Part:
    """The part in which the named group draws about `more` further inputs, and favours values near `landmarks`."""
    plan = next(plan for plan in part.groups if plan.name == name)
    generator, count = part.generator_file, (plan.section.count or 0) + more
    recipe: Recipe | Template
    if isinstance(plan.recipe, Template):
        is_small = plan.recipe.space.size <= _WHOLE_RANGE_FACTOR * count
        section = plan.recipe.group.model_copy(update={"count": None if is_small else count})
        recipe = replace(plan.recipe, group=section, landmarks=tuple(landmarks))
    else:
        assert generator and plan.recipe
        # Under a name of its own, since another group may use the same function.
        recipe = replace(plan.recipe, function=f"{plan.recipe.function} for {name}", count=None)
        longer = _going_on(generator.functions[plan.recipe.function], count)
        generator = replace(generator, functions={**generator.functions, recipe.function: longer})
    if recipe.where:
        recipe = replace(recipe, where=replace(recipe.where, binding=False))
    groups = tuple(replace(plan, recipe=recipe) if other is plan else other for other in part.groups)
    return replace(part, groups=groups, generator_file=generator)


def _going_on(generator: Callable[..., Any], count: int) -> Callable[..., Iterator[Any]]:
    """A generator that yields `count` inputs, by starting the given one again whenever it ends."""

    def draw(rng: random.Random, **settings: Any) -> Iterator[Any]:
        return islice(chain.from_iterable(generator(rng, **settings) for _ in range(count)), count)

    return draw

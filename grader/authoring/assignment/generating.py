"""Drawing a group's inputs from its generator."""

import random
from collections.abc import Container, Iterable
from copy import deepcopy

from grader.authoring.assignment.case_groups import Recipe
from grader.authoring.assignment.conditions import Sieve
from grader.authoring.assignment.inputs import MOST_CASES, MOST_GROUP_BYTES, checked
from grader.authoring.assignment.scripts import ScriptFile
from grader.base.text import byte_size, plural
from grader.base.values.case import BadInput, Input

_LEAST_PATIENCE = 10_000
_MOST_SIFTED = 2 * MOST_CASES


def generate(generator: ScriptFile, recipe: Recipe, rng: random.Random, listed: Container[str]) -> dict[str, Input]:
    """Calls the generator for distinct inputs other than those `listed`, and gives them by their keys.

    Raises InputError if it runs dry before the recipe's count, or never ends where there is no count.
    """
    name, found = recipe.function, dict[str, Input]()
    repeats = size = 0
    sieve = Sieve(recipe.where)
    with generator.blamed(lambda: f"in {name}, after {plural(len(found), 'input')} for {recipe.place}"):
        stream = generator.functions[name](rng, **deepcopy(recipe.settings))
        if not isinstance(stream, Iterable):
            raise generator.place_of(name).fault(f'{name} yields nothing. Hand over each case with "yield Input(...)".')
        for item in stream:
            given = _checked(generator, name, item)
            if not sieve.keeps(given):
                # Without a count the function must end by itself, and may have its few good inputs last.
                if sieve.is_spent and (recipe.count or sieve.tried > _MOST_SIFTED):
                    break
                continue
            key = given.key()
            if key in found or key in listed:
                repeats += 1
                # Drawing the last of n inputs at random takes about n tries.
                if repeats > _LEAST_PATIENCE + 20 * len(found):
                    break
                continue
            found[key], repeats, size = given, 0, size + len(key) + len(given.stdin or "")
            if len(found) == recipe.count:
                return found
            if len(found) > MOST_CASES or size > MOST_GROUP_BYTES:
                limit = f"{MOST_CASES:,} inputs or {byte_size(MOST_GROUP_BYTES)}"
                raise recipe.place.fault(f'{name} goes on past {limit}. Set "count" to take fewer.')
        else:
            if recipe.count is None:
                if not found:
                    sieve.refuse_shortfall(0)
                return found
    sieve.refuse_shortfall(len(found))
    had = plural(len(found), "distinct input")
    if recipe.count is None:
        raise recipe.place.fault(f'{name} never ends, and only repeats its {had}. Set "count".')
    raise recipe.place.fault(
        f'{name} ran dry after {had} besides the examples, short of {recipe.count:,}. Lower "count".'
    )


def _checked(generator: ScriptFile, name: str, item: object) -> Input:
    if not isinstance(item, Input):
        advice = 'Yield "Input(answers=[...])", with Input from grader.'
        raise generator.place_of(name).fault(f"{name} yielded a {type(item).__name__}. {advice}")
    try:
        return checked(item)
    except BadInput as error:
        raise generator.place_of(name).fault(f"{name} yielded a wrong input: {error}") from None

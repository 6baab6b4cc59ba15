"""How a group's points are shared out among its cases: by `weight` on an example, or by a test's name in `weights`."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from grader.authoring.assignment.schema import GroupSection
from grader.base.errors import suggest
from grader.base.keys.document import Place, quote
from grader.base.values.written import stands_for
from grader.engine.kinds.name_patterns import best_fitting


def has_weights(group: GroupSection) -> bool:
    templates = group.generate if isinstance(group.generate, list) else [group.generate]
    in_a_template = any(isinstance(template, dict) and "weight" in template for template in templates)
    return bool(group.weights) or in_a_template or any(example.weight is not None for example in group.examples)


class NamedWeights:
    """A group's `weights`. It remembers the names that it was asked about, to tell of a key that fits none."""

    def __init__(self, weights: Mapping[str, Fraction], place: Place) -> None:
        self._weights, self._place = weights, place
        self._names: dict[str, None] = {}

    def of(self, names: Sequence[str]) -> Fraction | None:
        """The weight for a test that goes by these names, or None if no key fits one."""
        self._names |= dict.fromkeys(names)
        key = best_fitting(self._weights, names)
        return None if key is None else self._weights[key]

    def refuse_unused_keys(self) -> None:
        for key in self._weights:
            if not any(stands_for(key, name) for name in self._names):
                plain = [name for name in self._names if name.isidentifier()] or list(self._names)
                raise self._place.fault(f'{quote(key)}, under "weights", fits no test. {suggest(key, plain[:40])}')


def as_whole_numbers(weights: Mapping[str, Fraction]) -> dict[str, int]:
    """The weights scaled to whole numbers, in the same proportions."""
    scale = math.lcm(*(weight.denominator for weight in weights.values()))
    return {key: int(weight * scale) for key, weight in weights.items()}

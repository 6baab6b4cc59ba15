"""Whether two values are the same answer, whichever language and classes they come from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count
from typing import Any, Literal

from grader.base.values.call_values import is_finite_number, rank
from grader.base.values.forms import (
    OPTIONAL,
    NamedTupleOf,
    New,
    SetOf,
    Snapshot,
    TupleOf,
    as_key,
    holds,
    is_object,
    real_key,
)
from grader.base.values.suite import Comparison
from grader.engine.comparing.returned_text import same_text
from grader.engine.comparing.scanning import close

Pairs = Sequence[tuple[Any, Any]]
Objects = Literal["usual", "strict", "lenient"]
"""How two objects that each have a text of their own are compared.

Usually that text decides. When "strict", so do the fields of objects that are built alike. When "lenient", the fields
alone do, and only those that both objects have.
"""

# Matching up sets of objects that hold such sets again has no other bound.
_MOST_NESTED_SEARCHES, _MOST_TRIES = 50, 200_000


def same(expected: Any, actual: Any, how: Comparison, objects: Objects = "usual") -> bool:
    """Whether two values are the same answer, under the group's settings for comparing."""
    walk = _Walk(how, objects)
    if how.any_order and isinstance(expected, list) and isinstance(actual, list):
        pairs = walk.in_any_order(expected, actual)
        return pairs is not None and walk.all_same(pairs)
    return walk.all_same([(expected, actual)])


def first_unequal(expected: Any, actual: Any, how: Comparison) -> tuple[Any, Any] | None:
    """The innermost parts at which two values first differ."""
    return _Walk(how, "usual").first_unequal([(expected, actual)])


@dataclass
class _Walk:
    """Goes through two values side by side, without recursion, since a linked list may be thousands of objects long.

    Each step turns a pair into the pairs of its parts, or into None if they cannot be the same. A pair of objects that
    comes up again is `assumed` to be the same, which ends the walk round a cycle.
    """

    how: Comparison
    objects: Objects
    assumed: set[tuple[object, object]] = field(default_factory=set)
    searches: int = 0
    """How many searches for an item's partner this walk is inside."""
    tries: Iterator[int] = field(default_factory=lambda: count(1))
    """Counts the tries for a partner. It is shared with the walks that those searches start."""

    def all_same(self, pairs: Pairs) -> bool:
        return self.first_unequal(pairs) is None

    def first_unequal(self, pairs: Pairs) -> tuple[Any, Any] | None:
        pending = list(reversed(pairs))
        while pending:
            pair = pending.pop()
            inner = self._step(*pair)
            if inner is None:
                return pair
            pending += reversed(inner)
        return None

    def _step(self, expected: Any, actual: Any) -> Pairs | None:
        if is_optional(expected) or is_optional(actual):
            is_its_text = type(expected) is str and self._scalars(expected, actual)
            return () if is_its_text else [(_content(expected), _content(actual))]
        if isinstance(expected, list) and isinstance(actual, list):
            if isinstance(actual, SetOf) and holds(actual, is_object):
                return self.in_any_order(expected, actual)
            return _in_order(expected, actual)
        if isinstance(expected, dict) and isinstance(actual, dict):
            return self._maps(expected, actual)
        if isinstance(actual, Snapshot) and (is_object(expected) or isinstance(expected, list | dict)):
            return self._object(expected, actual)
        if isinstance(expected, Snapshot) and isinstance(actual, TupleOf) and not expected.row.has_own_text:
            return _in_order(list(expected.fields.values()), actual)
        if isinstance(expected, New) and isinstance(actual, NamedTupleOf):
            return _in_order(expected.args, actual) if _is_of_class(actual.name, expected) else None
        return () if self._scalars(expected, actual) else None

    def _scalars(self, expected: Any, actual: Any) -> bool:
        if isinstance(expected, str) and isinstance(actual, str):
            return same_text(str(expected), str(actual), self.how)
        if is_finite_number(expected) and is_finite_number(actual):
            return expected == actual or close(Decimal(repr(expected)), Decimal(repr(actual)), self.how)
        return type(expected) is type(actual) and (expected == actual or repr(expected) == repr(actual))

    def _maps(self, expected: dict[Any, Any], actual: dict[Any, Any]) -> Pairs | None:
        wanted = {as_key(key): item for key, item in expected.items()}
        given = {as_key(key): item for key, item in actual.items()}
        if any(holds(real_key(key), is_object) for key in (*wanted, *given)):
            return self.in_any_order(_entries(expected), _entries(actual))
        return [(item, given[key]) for key, item in wanted.items()] if wanted.keys() == given.keys() else None

    def in_any_order(self, expected: Sequence[Any], actual: Sequence[Any]) -> Pairs | None:
        """Pairs up two lists whatever their order, or returns None if they cannot be the same.

        Plain values are sorted. Objects of different classes may sort differently, so each is searched for among the
        others.
        """
        expected, unmatched = sorted(expected, key=rank), sorted(actual, key=rank)
        if len(expected) != len(unmatched) or not holds([*expected, *unmatched], is_object):
            return _in_order(expected, unmatched)
        for item in expected:
            place = next((place for place, other in enumerate(unmatched) if self._are_partners(item, other)), None)
            if place is None:
                return None
            del unmatched[place]
        return ()

    def _are_partners(self, expected: Any, actual: Any) -> bool:
        """Whether two items are the same. A separate walk finds out, so its assumptions are dropped if they differ."""
        if next(self.tries) > _MOST_TRIES or self.searches == _MOST_NESTED_SEARCHES:
            return False
        inner = replace(self, assumed=set(self.assumed), searches=self.searches + 1)
        if not inner.all_same([(expected, actual)]):
            return False
        self.assumed = inner.assumed
        return True

    def _object(self, expected: Any, actual: Snapshot) -> Pairs | None:
        if isinstance(expected, New):
            return _as_constructed(expected, actual)
        if isinstance(expected, SetOf):
            return None
        if isinstance(expected, list):
            return _in_order(expected, list(actual.fields.values()))
        if isinstance(expected, dict):
            has_its_keys = {_squash(str(key)) for key in expected} == set(map(_squash, actual.row.fields))
            return _by_field(expected, actual.fields) if has_its_keys else None
        if (expected.identity, actual.identity) in self.assumed:
            return ()
        self.assumed.add((expected.identity, actual.identity))
        return self._snapshots(expected, actual)

    def _snapshots(self, expected: Snapshot, actual: Snapshot) -> Pairs | None:
        one, other = expected.row, actual.row
        if one.text is not None and other.text is not None and self.objects != "lenient":
            if self._scalars(one.text, other.text):
                fields_count_too = self.objects == "strict" and one.fields.keys() == other.fields.keys()
                if not fields_count_too:
                    return ()
            elif one.has_own_text and other.has_own_text:
                return None
        if one.variant and _squash(one.name) != _squash(other.name):
            return None
        pairs = _by_field(expected.fields, actual.fields)
        is_complete = len(pairs) == len(one.fields) and bool(pairs or not one.has_own_text)
        return pairs if is_complete or (pairs and self.objects == "lenient") else None


def is_optional(value: Any) -> bool:
    """Whether the value is one of Java's Optional, OptionalInt and their kin."""
    return isinstance(value, Snapshot) and value.row.name == OPTIONAL


def _content(value: Any) -> Any:
    """What an Optional holds, or any other value itself.

    An Optional inside another counts as its text, so that a forged one which holds itself ends the walk.
    """
    if not is_optional(value):
        return value
    content = next(iter(value.fields.values()), None)
    return str(content) if is_optional(content) else content


def _is_of_class(name: str, stated: New) -> bool:
    return _squash(stated.name.rpartition(".")[2]) == _squash(name)


def _in_order(expected: Sequence[Any], actual: Sequence[Any]) -> Pairs | None:
    return list(zip(expected, actual, strict=True)) if len(expected) == len(actual) else None


def _entries(mapping: dict[Any, Any]) -> list[list[Any]]:
    return [[real_key(key), item] for key, item in mapping.items()]


def _by_field(expected: dict[Any, Any], actual: dict[str, Any]) -> Pairs:
    """Pairs up fields by name, whatever their case and underscores. The rest are paired in their order."""
    others = {_squash(name): item for name, item in actual.items()}
    pairs, renamed = [], []
    for name, item in expected.items():
        if _squash(str(name)) in others:
            pairs.append((item, others.pop(_squash(str(name)))))
        else:
            renamed.append(item)
    return [*pairs, *zip(renamed, others.values(), strict=False)]


def _as_constructed(expected: New, actual: Snapshot) -> Pairs | None:
    """Pairs the arguments of a stated constructor call with an object's first fields.

    A further field may hold a count or the like, but no link to an object and no items.
    """
    fields = list(actual.fields.values())
    first, further = fields[: len(expected.args)], fields[len(expected.args) :]
    if not _is_of_class(actual.row.name, expected):
        return None
    if any(is_object(item) or (item and isinstance(item, list | dict)) for item in further):
        return None
    return _in_order(expected.args, first)


def _squash(name: str) -> str:
    return name.replace("_", "").lower() or name

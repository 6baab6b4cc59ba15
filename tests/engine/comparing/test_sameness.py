"""Objects as the Python launcher writes them, compared as the checks do."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from grader.base.values.call_values import from_stored, from_wire, to_stored
from grader.base.values.dialect import PLAIN
from grader.base.values.forms import New, TupleOf
from grader.base.values.suite import Comparison
from grader.engine.comparing.sameness import same
from grader.engine.languages.python.inside.values import write_value


def seen(value):
    return from_stored(to_stored(from_wire(write_value(value))))


def alike(expected, actual, **settings):
    return same(seen(expected), seen(actual), Comparison(**settings))


class Node:
    def __init__(self, value, next=None):
        self.value, self.next = value, next


class Link:
    __slots__ = ("__after", "_item")

    def __init__(self, item, after=None):
        self.__after, self._item = after, item


class Worded(Node):
    def __str__(self):
        return f"<{self.value}>"


class Reworded(Node):
    def __str__(self):
        return f"({self.value})"


@dataclass
class Point:
    x: int
    y: int


def chain(kind, values):
    head = None
    for value in values:
        head = kind(value, head)
    return head


def ring(*values):
    nodes = [Node(value) for value in values]
    for node, following in zip(nodes, [*nodes[1:], nodes[0]], strict=True):
        node.next = following
    return nodes[0]


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    ("items", "is_same"), [(range(5000), True), ([-1, *range(1, 5000)], False), (range(1, 5000), False)]
)
def test_a_long_chain_is_compared_to_its_end_whatever_its_fields_are_called(items, is_same):
    expected = seen(chain(Node, range(5000)))
    assert same(expected, seen(chain(Link, items)), Comparison()) == is_same


def test_a_cycle_is_compared_and_spelled():
    assert alike(ring(1, 2, 3), ring(1, 2, 3))
    assert not alike(ring(1, 2, 3), ring(1, 2, 4))
    assert not alike(ring(1, 2), chain(Node, [2, 1]))
    assert PLAIN.value(seen(ring(1, 2))) == "Node(value=1, next=Node(value=2, next=<the Node 1 back>))"


@pytest.mark.parametrize(
    ("actual", "passes"),
    [
        (SimpleNamespace(_y=2, _x=1), True),
        (SimpleNamespace(row=1, column=2), True),
        (SimpleNamespace(x=1, y=2, cached=9), True),
        ((1, 2), True),
        (SimpleNamespace(y=1, x=2), False),
        (SimpleNamespace(x=1), False),
        (SimpleNamespace(), False),
        ((2, 1), False),
    ],
)
def test_fields_go_together_by_name_and_then_in_order(actual, passes):
    assert alike(Point(1, 2), actual) == passes


def test_the_tolerance_reaches_into_fields():
    assert alike(Point(1, 2), Point(1.001, 2), tolerance=0.01)
    assert not alike(Point(1, 2), Point(1.001, 2))


def test_a_set_of_objects_has_no_order():
    assert alike({Node(1), Node(2), Node(10)}, {Link(10), Link(1), Link(2)})
    assert not alike({Node(1), Node(2)}, {Link(1), Link(1)})
    assert alike({Node(1): "a", Node(2): "b"}, {Link(2): "b", Link(1): "a"})
    assert not alike({Node(1): "a", Node(2): "b"}, {Link(2): "a", Link(1): "b"})


def test_two_subclasses_with_the_same_fields_differ():
    assert not alike(type("Circle", (Node,), {})(2), type("Square", (Node,), {})(2))


def test_an_object_is_still_compared_with_text_by_its_text():
    assert same("<1>", seen(Worded(1)), Comparison())
    assert same("Point(x=1, y=2)", seen(Point(1, 2)), Comparison())
    assert alike(Worded(1), Worded(1, next=5))
    assert not alike(Worded(1), Reworded(1))


def test_a_text_does_not_hide_a_field_of_an_argument():
    assert not same(seen(Worded(1)), seen(Worded(1, next=5)), Comparison(), objects="strict")


def test_a_stated_object_holds_its_arguments_and_no_further_link():
    assert same(New("Link", (1, New("Link", (2,)))), seen(chain(Link, [2, 1])), Comparison())
    assert not same(New("Link", (1,)), seen(chain(Link, [2, 1])), Comparison())
    assert not same(New("Point", (2, 1)), seen(Point(1, 2)), Comparison())
    assert same(TupleOf([1, 2]), seen(Point(1, 2)), Comparison())


def test_a_value_of_numpys_counts_as_its_list():
    array = type("ndarray", (), {"__module__": "numpy", "tolist": lambda self: [[1, 2.5]]})
    assert seen([array()]) == [[[1, 2.5]]]


@pytest.mark.parametrize(
    "text",
    ['{"ref": 0}', '{"object": []}', '{"object": [["A", null, 0, 0, [["x", {"ref": 1}]]]]}', '{"new": ["A", []]}'],
)
def test_a_forged_table_stays_text(text):
    assert from_wire(text) == text

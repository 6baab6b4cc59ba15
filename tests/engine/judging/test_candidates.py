"""Which entry points a hand-in offers, from its source alone."""

import pytest

from grader.base.values.submission import Source
from grader.engine.judging.candidates import rank
from tests.lanes import target_of

NODE = "class Node:\n    def size(self): return 1\n"


def candidates(text, methods=()):
    shortlist = rank([Source("pile.py", "python", text)], target_of("Pile", ("python",), methods))
    return [candidate.entry for candidate in shortlist.candidates]


def test_a_helper_class_is_no_rival_of_the_class_that_the_assignment_names():
    entries = candidates(NODE + "class Pile:\n    def size(self): return self.top.size()\n", ("size",))
    assert [entry.name for entry in entries] == ["Pile"]


def test_it_is_one_while_the_named_class_is_an_unfinished_starter():
    entries = candidates(NODE + "class Pile:\n    def size(self): pass\n", ("size",))
    assert {entry.name for entry in entries} == {"Node", "Pile"}


@pytest.mark.parametrize(("name", "is_blamed"), [("main", True), ("_main_", True), ("__main__", False)])
def test_a_misspelt_main_guard_is_named(name, is_blamed):
    (entry,) = candidates(f"def main():\n    print(1)\nif __name__ == '{name}':\n    main()\n")
    assert (f'compares __name__ with "{name}"' in entry.lacks) == is_blamed

"""Cutting hidden tests out of a file that has visible ones too. secret_members.py says what is to be cut.

A case names an entry of the target's `details`, which lists members as "test_ring.py::Wrapping.test_far". A sandbox or
a bundle loses each member that none of its cases needs, and its name with it. Every other line keeps its number.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.kinds.unit_tests.exchange import Selection
from grader.engine.kinds.unit_tests.recipe import UnitTestRecipe


def excerpted(target: Target, selections: Sequence[Selection], recipe: Callable[[str], UnitTestRecipe]) -> Target:
    """The target with only the files that the selections need, and in those only the members that they need."""
    needs = {(tuple(one.needed), "".join(one.excerpt)) for one in selections}
    files, gone = [], set[str]()
    for file in target.files:
        unwanted = [set(target.details.get(excerpt, ())) for paths, excerpt in needs if file.path in paths]
        if not unwanted:
            continue
        own = frozenset(key for key in set.intersection(*unwanted) if key.startswith(f"{file.path}::"))
        files.append(_without(file, own, recipe(file.language)) if own else file)
        gone |= own
    excerpts = sorted({excerpt for _, excerpt in needs} & target.details.keys())
    details = {excerpt: tuple(key for key in target.details[excerpt] if key not in gone) for excerpt in excerpts}
    return replace(target, files=tuple(files), details=details)


@lru_cache(maxsize=64)
def _without(file: Source, keys: frozenset[str], recipe: UnitTestRecipe) -> Source:
    code, pieces, done = file.text.encode(), [], 0
    for member in recipe.members(file.text):
        if f"{file.path}::{member.name}" in keys and member.start >= done:
            line_ends = b"\n" * code.count(b"\n", member.start, member.end)
            pieces += [code[done : member.start], member.filler.encode(), line_ends]
            done = member.end
    return replace(file, text=b"".join([*pieces, code[done:]]).decode())

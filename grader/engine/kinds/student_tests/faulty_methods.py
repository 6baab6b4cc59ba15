"""Naming the method in which a wrong program's fault lies, so that a student hears where their tests are weak."""

from collections.abc import Sequence

from grader.base.values.submission import Source
from grader.engine.kinds.unit_tests import KIND
from grader.engine.kinds.unit_tests.recipe import Member
from grader.engine.languages.protocol import language


def testable_method_at(source: Source, line: int) -> str:
    """The name of the method that holds this line, such as "Basket.total".

    It is empty outside the methods and in `main`: a test that calls methods cannot see the part that talks to the user.
    """
    lines = source.text.encode().split(b"\n")
    last_byte = sum(len(one) + 1 for one in lines[: line - 1]) + len(lines[line - 1].rstrip()) - 1
    name = next((one.name for one in _methods(source) if one.start <= last_byte < one.end), "")
    return "" if name.rpartition(".")[2] == "main" else name


def changed_methods(model: Sequence[Source], wrong: Sequence[Source]) -> str:
    """The names of the model's methods that differ in the wrong program, comments and layout aside."""
    theirs = {method.name: method.shape() for method in language(wrong[0].language).outline(wrong).methods}
    own = language(model[0].language).outline(model).methods
    # A function outside any class has a name such as ".half".
    changed = (one.name.removeprefix(".") for one in own if theirs.get(one.name) != one.shape())
    return " or ".join(dict.fromkeys(changed))


def _methods(source: Source) -> list[Member]:
    names = {method.name.rpartition(".")[2] for method in language(source.language).outline([source]).methods}
    members = KIND.recipe(source.language).members(source.text)
    return [member for member in reversed(members) if member.name.rpartition(".")[2] in names]

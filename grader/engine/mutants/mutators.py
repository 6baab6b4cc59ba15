"""What audits and repairs ask of a language. It is `MUTATOR` in the package of the language's name, in this folder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from grader.base.values.edit import Edit
from grader.base.values.idle_script import IdleScript
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.mutants.editing import EditKind
from grader.engine.mutants.switchable import Switchable


@dataclass(frozen=True)
class Mutator:
    edits: Callable[[Source], list[tuple[EditKind, Edit]]]
    """Every single edit of a file, with its kind."""
    hollowed: Callable[[Source], Source]
    """The file with the same classes and methods, none of which does anything."""
    constants: Callable[[Source], int]
    """Counts the expressions whose variables make no difference, such as `a - a` and `a * 0`."""
    trap: str
    """A format that makes a statement into one that crashes before it does anything."""
    switchable: Callable[[Source, Sequence[Edit]], Switchable] | None = None
    """Puts many edits of a file into one file. Without it, each edit is built and started on its own."""
    idle_program: Callable[[IdleScript, Target], Source] | None = None
    """A program that follows a script. It is enough that one language can write it."""


def mutator(language: str) -> Mutator | None:
    """A language without one has no mutants and no hints."""
    name = f"grader.engine.mutants.{language}"
    return cast(Mutator, import_module(name).MUTATOR) if find_spec(name) else None

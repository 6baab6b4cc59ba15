"""What audits and repairs ask of a language. It is `MUTATOR` in the package of the language's name, in this folder."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from grader.base.values.edit import Edit
from grader.base.values.parrot import IdleScript
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.mutants.editing import EditKind


@dataclass(frozen=True)
class Mutator:
    edits: Callable[[Source], list[tuple[EditKind, Edit]]]
    """Every single edit of a file, with its kind."""
    hollowed: Callable[[Source], Source]
    """The file with the same classes and methods, none of which does anything."""
    parrot: Callable[[IdleScript, Target], Source] | None = None
    """A program that follows a script. It is enough that one language can write it."""


def mutator(language: str) -> Mutator | None:
    """A language without one has no mutants and no hints."""
    name = f"grader.engine.mutants.{language}"
    return cast(Mutator, import_module(name).MUTATOR) if find_spec(name) else None

"""What audits and repairs ask of a language. It is in the package's `mutator.py`, which nothing else imports."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from grader.domain.edit import Edit
from grader.domain.parrot import Parrot
from grader.domain.submission import Source
from grader.domain.suite import Target
from grader.languages.editing import Slip


@dataclass(frozen=True)
class Mutator:
    edits: Callable[[Source], list[tuple[Slip, Edit]]]
    """Every single edit of a file, with its kind."""
    hollowed: Callable[[Source], Source]
    """The file with the same classes and methods, none of which does anything."""
    parrot: Callable[[Parrot, Target], Source] | None = None
    """A program that follows a script. It is enough that one language can write it."""


def mutator(language: str) -> Mutator | None:
    """A language without one has no mutants and no hints."""
    name = f"grader.languages.{language}.mutator"
    return cast(Mutator, import_module(name).MUTATOR) if find_spec(name) else None

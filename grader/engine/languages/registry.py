"""The languages that the grader has. Each is the package of its name, in this folder.

A package has two modules that the engine looks for. `traits.py` holds `TRAITS`, the plain facts that every command
reads as it starts. `language.py` holds `LANGUAGE`, which parses, builds and launches, and is imported only when a
program in that language is met.
"""

from importlib import import_module
from typing import cast

from grader.engine.languages.traits import Traits

NAMES = (
    "java",
    "python",
)


def traits(name: str) -> Traits:
    return cast(Traits, import_module(f"grader.engine.languages.{name}.traits").TRAITS)


def all_traits() -> list[Traits]:
    return [traits(name) for name in NAMES]

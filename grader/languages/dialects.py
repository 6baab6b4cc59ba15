"""The dialect of one program: its language's words, and its own names for the assignment's class and methods."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.domain.dialect import Dialect
from grader.domain.suite import Target
from grader.languages.protocol import EntryPoint, Outline
from grader.languages.registry import language
from grader.languages.source_paths import squash


def dialect_of(entry: EntryPoint, outline: Outline, target: Target) -> Dialect:
    words = language(entry.source.language)
    dialect = words.dialect
    if not target.methods:
        return dialect
    class_name = _last_part(entry.name)
    defined = _method_names(outline, class_name)
    own_names = {method: _own_name(method, words.stand_ins(method), defined) for method in target.methods}
    return replace(
        dialect,
        constructor=words.constructor(class_name or target.program),
        methods={method: own for method, own in own_names.items() if own != method},
    )


def _last_part(name: str) -> str:
    return re.split(r"[.$]", name)[-1]


def _method_names(outline: Outline, class_name: str) -> list[str]:
    """Those of the class that is called, and then the others, which it may have inherited."""
    pairs = [method.name.rpartition(".")[::2] for method in outline.methods]
    pairs.sort(key=lambda pair: _last_part(pair[0]) != class_name)
    return [name for _, name in pairs]


def _own_name(method: str, stand_ins: Sequence[str], defined: Sequence[str]) -> str:
    """A method that the program lacks keeps the assignment's name."""
    for wanted in (method, *stand_ins):
        for name in defined:
            if squash(name) == squash(wanted):
                return name
    return method

"""Writing values as an assignment file would have them, on one line."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from grader.base.values.forms import New, SetOf, TupleOf

_PLAIN_WORD = re.compile(r"-?[0-9]+(\.[0-9]+)?|[A-Za-z][\w.]*", re.ASCII)


def value(given: Any) -> str:
    """An argument of a call as YAML. Text is always quoted, so that "5" stays text."""
    if isinstance(given, TupleOf | SetOf):
        return mapping({"set" if isinstance(given, SetOf) else "tuple": value(list(given))})
    if isinstance(given, dict):
        return mapping({"map": value(list(given.items()))})
    if isinstance(given, New):
        return mapping({"object": given.name, "new": value(given.args)})
    if isinstance(given, list | tuple):
        return sequence(map(value, given))
    return quoted(given) if isinstance(given, str) else json.dumps(given)


def words(texts: Iterable[str]) -> str:
    """A list of answers or command-line arguments. Plain words need no quotes, since these are always text."""
    return sequence(text if _PLAIN_WORD.fullmatch(text) else quoted(text) for text in texts)


def quoted(text: str) -> str:
    """A string in double quotes. It is JSON's, but without the surrogate pairs that YAML would not join."""
    as_json = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in as_json)


def sequence(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def mapping(entries: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{key}: {item}" for key, item in entries.items()) + "}"

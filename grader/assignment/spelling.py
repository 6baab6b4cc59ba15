"""Writing an input as the example that would give it."""

import json
import re
from typing import Any

from grader.domain.case import Call, Input
from grader.domain.forms import New, SetOf, TupleOf

_PLAIN_WORD = re.compile(r"-?[0-9]+(\.[0-9]+)?|[A-Za-z][\w.]*", re.ASCII)


def as_example(given: Input) -> str:
    """One line of YAML, such as "{answers: [80]}"."""
    keys = {}
    if given.args:
        keys["args"] = _list(map(_word, given.args))
    if given.answers:
        keys["answers"] = _list(map(_word, given.answers))
    if given.stdin_file:
        keys["stdin_file"] = _quoted(given.stdin_file)
    elif given.stdin is not None:
        keys["stdin"] = _quoted(given.stdin)
    if given.files:
        keys["files"] = _map({_quoted(name): _quoted(text) for name, text in given.files.items()})
    if given.new is not None:
        keys["new"] = _value(given.new)
    if given.calls:
        keys["call"] = _list(map(_call, given.calls))
    return _map(keys or {"answers": "[]"})


def _call(call: Call) -> str:
    return _map({call.method: _value(call.args)})


def _value(value: Any) -> str:
    if isinstance(value, TupleOf | SetOf):
        return _map({"set" if isinstance(value, SetOf) else "tuple": _value(list(value))})
    if isinstance(value, dict):
        return _map({"map": _value(list(value.items()))})
    if isinstance(value, New):
        return _map({"object": value.name, "new": _value(value.args)})
    if isinstance(value, list | tuple):
        return _list(map(_value, value))
    return _quoted(value) if isinstance(value, str) else json.dumps(value)


def _word(text: str) -> str:
    return text if _PLAIN_WORD.fullmatch(text) else _quoted(text)


def _quoted(text: str) -> str:
    """YAML reads JSON's strings, but for the pairs of escapes that stand for one character."""
    characters = (
        letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in json.dumps(text, ensure_ascii=False)
    )
    return "".join(characters)


def _list(items: Any) -> str:
    return f"[{', '.join(items)}]"


def _map(entries: dict[str, str]) -> str:
    return "{" + ", ".join(f"{key}: {value}" for key, value in entries.items()) + "}"

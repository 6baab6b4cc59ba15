"""Reading an argument of a call, as it is typed after `grader solve`."""

import ast
import json
from contextlib import suppress
from typing import Any

import yaml

from grader.base.values.call_values import from_word
from grader.base.values.forms import New, SetOf, TupleOf
from grader.base.values.notation import names_a_form


def argument(word: str, sample: Any) -> Any:
    """The value that a word stands for.

    `sample` is the argument at the same place in a case, and gives the type: where that is a set, `[1, 2]` is a set
    too.
    """
    return word if isinstance(sample, str) else _like(_parsed(word), sample)


def _parsed(word: str) -> Any:
    """Reads a value that is written as JSON, as Python, or as in the assignment file."""
    with suppress(ValueError, RecursionError):
        return json.loads(word)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError):
        return ast.literal_eval(word)
    if word.lstrip().startswith(("[", "{")):
        with suppress(yaml.YAMLError, RecursionError, TypeError):
            return _from_node(yaml.compose(word, yaml.BaseLoader))
    raise ValueError(f'"{word}" is not a value. Write one such as 5, "[1, 2]" or "{{set: [1, 2]}}".')


def _from_node(node: Any) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return node.value if node.style else from_word(node.value)
    if isinstance(node, yaml.SequenceNode):
        return list(map(_from_node, node.value))
    return {_from_node(key): _from_node(item) for key, item in node.value}


def _like(value: Any, sample: Any) -> Any:
    """The value, with its lists made into the sets, tuples or objects that the sample has in their places."""
    if isinstance(value, dict) and isinstance(sample, dict) and sample and not names_a_form(value):
        return {key: _like(item, next(iter(sample.values()))) for key, item in value.items()}
    if not isinstance(value, list | tuple):
        return value
    if isinstance(sample, New):
        return New(sample.name, tuple(_each_like(value, sample.args)))
    items = _each_like(value, sample if isinstance(sample, list) else ())
    if isinstance(sample, SetOf):
        return SetOf(items)
    return TupleOf(items) if isinstance(sample, TupleOf) or isinstance(value, tuple) else items


def _each_like(values: Any, samples: Any) -> list[Any]:
    """Makes each value like the sample at its place. The last sample serves for any further values."""
    return [_like(value, samples[min(at, len(samples) - 1)] if samples else None) for at, value in enumerate(values)]

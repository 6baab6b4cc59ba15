"""Python programs that do no work."""

import ast
import json
from collections.abc import Iterator
from dataclasses import replace

from grader.base.values.forms import holds, is_object
from grader.base.values.idle_script import IdleScript
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.python.syntax import Function, parse

_ECHO_CALL = "return arguments[0] if arguments else None"
_ECHO = """\
import os, sys
for argument in sys.argv[1:]:
    print(open(argument).read() if os.path.isfile(argument) else argument)
"""


def hollowed(source: Source) -> Source:
    """Only its functions and classes stay, with no parameter's default that could name what is gone."""
    tree = parse(source.text)
    lines = list(_emptied(tree.body if tree else [], ""))
    return replace(source, text="\n".join([*lines, 'print(end="")', ""]))


def _emptied(statements: list[ast.stmt], indent: str) -> Iterator[str]:
    for node in statements:
        if isinstance(node, Function):
            yield f"{indent}def {node.name}(*arguments, **named): pass"
        elif isinstance(node, ast.ClassDef):
            yield f"{indent}class {node.name}:"
            yield from _emptied(node.body, f"{indent}    ")
            yield f"{indent}    pass"


def idle_program(script: IdleScript, target: Target) -> Source:
    name = target.program.replace("-", "_").replace("$", "_")
    lines = _answering_calls(script, name) if script.methods else _talking(script)
    return Source(f"{name.lower()}.py", "python", "\n".join(lines) + "\n")


def _talking(script: IdleScript) -> Iterator[str]:
    yield _ECHO if script.echoes else "import sys"
    for event in script.events:
        if event.stream == "typed":
            yield "print(sys.stdin.readline(), end='')" if script.echoes else "sys.stdin.readline()"
        elif event.stream == "end":
            yield "print(sys.stdin.read(), end='')" if script.echoes else "sys.stdin.read()"
        elif not script.echoes:
            yield f"print({event.text!r}, end='', file=sys.std{event.stream}, flush=True)"
    yield f"sys.exit({script.status})"


def _answering_calls(script: IdleScript, name: str) -> Iterator[str]:
    yield "from math import inf, nan"
    yield f"class {name}:"
    yield "    def __init__(self, *arguments): pass"
    for method in script.methods:
        answer = _ECHO_CALL if script.echoes else f"return {_literal(script.returns.get(method))}"
        yield "    @staticmethod"
        yield f"    def {method}(*arguments): {answer}"


def _literal(value: object) -> str:
    """A idle_program has none of the model's classes, so in the place of an object it gives that object's text."""
    if holds(value, is_object):
        value = json.loads(json.dumps(value, default=str))
    return repr(value)

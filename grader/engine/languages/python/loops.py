"""The loops of a Python file, and what their form tells about whether they end."""

import ast

from grader.base.values.submission import Source
from grader.engine.languages.loops import Loop
from grader.engine.languages.python.syntax import Function, nodes

_READING = {"input", "stdin", "getpass"}
_ENDLESS = {"count", "cycle", "repeat", "iter"}
_GROWING = {"append", "extend", "insert"}


def loops(source: Source) -> list[Loop]:
    every = nodes(source.text)
    functions = [node for node in every if isinstance(node, Function)]
    reading = _READING | {function.name for function in functions if _names(function) & _READING}
    generators = {function.name for function in functions if _holds(function, ast.Yield)}
    found = []
    for node in every:
        if isinstance(node, ast.For | ast.While):
            bounded = _runs_out(node, generators) if isinstance(node, ast.For) else _counts_to_an_end(node)
            found.append(
                Loop(node.lineno, node.body[-1].end_lineno or node.lineno, bounded, bool(_names(node) & reading))
            )
    return found


def _names(node: ast.AST) -> set[str]:
    """The names of the variables, functions and attributes that a node mentions."""
    inside = list(ast.walk(node))
    attributes = {one.attr for one in inside if isinstance(one, ast.Attribute)}
    return attributes | {one.id for one in inside if isinstance(one, ast.Name)}


def _holds(node: ast.AST, kind: type[ast.AST]) -> bool:
    return any(isinstance(one, kind) for one in ast.walk(node))


def _runs_out(loop: ast.For, generators: set[str]) -> bool:
    """Whether a `for` loop must end. It need not if it goes over something endless, or over a list that it adds to."""
    if _names(loop.iter) & (_ENDLESS | generators):
        return False
    methods = (node for node in ast.walk(loop) if isinstance(node, ast.Attribute) and node.attr in _GROWING)
    return not any(_names(method.value) == _names(loop.iter) for method in methods)


def _counts_to_an_end(loop: ast.While) -> bool:
    """Whether a counter bounds the loop.

    `while i < n` is bounded if every round has `i += 1`, and nothing else changes `i` or `n`.
    """
    match loop.test:
        case ast.Compare(left=ast.Name(id=counter), ops=[ast.Lt() | ast.LtE()]):
            towards_the_end: type[ast.operator] = ast.Add
        case ast.Compare(left=ast.Name(id=counter), ops=[ast.Gt() | ast.GtE()]):
            towards_the_end = ast.Sub
        case _:
            return False
    watched = _names(loop.test)
    stored = [node for node in ast.walk(loop) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    changes_once = sum(node.id in watched for node in stored) == 1
    may_be_held_up = _holds(loop, ast.Continue) or _names(loop) & _GROWING
    if may_be_held_up or not changes_once:
        return False
    for statement in loop.body:
        match statement:
            case ast.AugAssign(target=ast.Name(id=name), op=step, value=ast.Constant(value=int(size))):
                if name == counter and isinstance(step, towards_the_end) and size > 0:
                    return True
    return False

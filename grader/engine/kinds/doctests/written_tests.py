"""Finding the doctests in the instructor's file: a Python file's docstrings, a text, or otter's tests."""

import ast
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.base.keys.document import quote
from grader.base.keys.files import MOST_INPUT_BYTES, Unreadable, read_text, shown
from grader.base.text import unix_lines
from grader.base.values import cells
from grader.base.values.case import BadInput
from grader.engine.hand_in.size_limits import NOTEBOOK_SIZE
from grader.engine.kinds.kind_keys import SECRET
from grader.engine.languages.python import notebooks
from grader.engine.languages.python.syntax import Function, parse
from grader.engine.languages.traits import Damaged


@dataclass(frozen=True)
class WrittenTest:
    """One test in the instructor's file. `module` is set if it is a docstring, and `question` if it is otter's."""

    label: str
    texts: tuple[str, ...]
    module: str = ""
    question: str = ""
    weight: Fraction | None = None
    secrecy: int = 0

    @property
    def names(self) -> list[str]:
        """The names by which a pattern may choose it. "Stack.push" also goes by "Stack" and "push"."""
        return [self.label, self.question] if self.question else [self.label, *self.label.split(".")]


def tests_in(path: Path) -> list[WrittenTest]:
    try:
        if path.suffix == cells.SUFFIX:
            return _of_a_notebook(path, read_text(path, NOTEBOOK_SIZE).encode())
        text = unix_lines(read_text(path, MOST_INPUT_BYTES))
    except Unreadable as error:
        raise BadInput(str(error)) from None
    except Damaged as why:
        raise BadInput(f"{shown(path)} {why}.") from None
    if path.suffix != ".py":
        return [WrittenTest(path.name, (text,))]
    tree = parse(text)
    if not tree:
        raise BadInput(f"{shown(path)} does not compile, so its docstrings cannot be read. Mend it.")
    for node in tree.body:
        match node:
            case ast.Assign(targets=[ast.Name(id="test")], value=ast.Dict() as value) if "suites" in text:
                return _of_a_question(path, path.stem, value)
    return [replace(test, module=path.stem) for test in _docstrings(tree, path.stem)]


def _docstrings(tree: ast.Module, name: str) -> list[WrittenTest]:
    """A test for each docstring of a module, its classes and its functions.

    As in Python itself, a later definition replaces an earlier one, but a property keeps its getter's docstring.
    """
    texts = {label: text for label, text in [(name, ast.get_docstring(tree)), *_of_members(tree.body, "")] if text}
    return [WrittenTest(label, (text,)) for label, text in texts.items()]


def _of_members(statements: list[ast.stmt], owner: str) -> Iterator[tuple[str, str | None]]:
    for node in statements:
        if not isinstance(node, Function | ast.ClassDef):
            continue
        if not any(ast.unparse(one).endswith((".setter", ".deleter")) for one in node.decorator_list):
            yield owner + node.name, ast.get_docstring(node)
        if isinstance(node, ast.ClassDef):
            yield from _of_members(node.body, f"{owner}{node.name}.")


def _of_a_notebook(path: Path, data: bytes) -> list[WrittenTest]:
    match notebooks.read_notebook(data)["metadata"]:
        case {"otter": {"tests": dict(questions)}} if questions:
            return [test for name, question in questions.items() for test in _of_a_question(path, name, question)]
    tree = parse(notebooks.source_of(data))
    return [replace(test, module=path.stem) for test in _docstrings(tree, path.stem)] if tree else []


def _of_a_question(path: Path, name: str, question: Any) -> list[WrittenTest]:
    if isinstance(question, str):
        advice = 'Only its doctests are read: set "OK_FORMAT" for otter assign.'
        raise BadInput(f"in {shown(path)}, otter's test {quote(name)} is made of functions. {advice}")
    try:
        return _cases_of(name, ast.literal_eval(question) if isinstance(question, ast.AST) else question)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        problem = f"in {shown(path)}, the test {quote(name)} is not in otter's form ({error!r})"
        raise BadInput(f'{problem}. It needs "suites" with "cases" of "code", and numbers for "points".') from None


def _cases_of(name: str, question: dict[str, Any]) -> list[WrittenTest]:
    suites = [suite for suite in question["suites"] if suite.get("type", "doctest") == "doctest"]
    cases = [(suite.get("setup") or "", case) for suite in suites for case in suite["cases"]]
    weights = _shared_out(question.get("points"), [case.get("points") for _, case in cases])
    tests = []
    for number, ((setup, case), weight) in enumerate(zip(cases, weights, strict=True), 1):
        if case.get("locked"):
            raise ValueError("a case is locked, so its answer is not there")
        text = "\n\n".join(filter(None, (textwrap.dedent(part).strip("\n ") for part in (setup, case["code"]))))
        # Otter hides a case that does not say otherwise.
        secrecy = SECRET if case.get("hidden", True) else 0
        tests.append(WrittenTest(f"{name} - {number}", (text,), "", name, weight, secrecy))
    if tests and question.get("all_or_nothing"):
        texts, secrecy = tuple(test.texts[0] for test in tests), max(test.secrecy for test in tests)
        return [WrittenTest(name, texts, "", name, sum(weights, Fraction()), secrecy)]
    return tests


def _shared_out(total: Any, own: list[Any]) -> list[Fraction]:
    """The points of each of a question's cases, given the question's `total` and the cases' `own`.

    This is otter's rule: the cases with no points share what the question has left, and it has 1 if nothing has any.
    """
    if isinstance(total, list):
        total, own = None, total
    given = [None if points is None else _points(points) for points in own]
    spent = sum(filter(None, given), Fraction())
    left = (spent or 1) - spent if total is None else _points(total) - spent
    if left < 0:
        raise ValueError("its cases have more points than it has")
    return [left / given.count(None) if points is None else points for points in given]


def _points(value: Any) -> Fraction:
    if not 0 <= value < 10**9:
        raise ValueError(f"{value} points")
    return Fraction(value).limit_denominator(10_000)

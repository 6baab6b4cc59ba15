"""A group's `where`: the Python expression that its generated inputs must meet."""

import ast
import builtins
import math
import operator
import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from types import CodeType
from typing import Any

from grader.authoring.assignment.scripts import said
from grader.base.errors import InputError, suggest
from grader.base.keys.document import Place, quote
from grader.base.text import plural
from grader.base.values.case import Input
from grader.engine.kinds.kind_keys import key_reader

_NAMES = ("answers", "args", "math")
_NUMBER = re.compile(r"[-+]?[0-9]{1,99}(\.[0-9]{1,99})?")
# A condition is given up on after this much effort, and this much more for each input that has met it.
_FIRST_EFFORT, _EFFORT_PER_INPUT = 15_000, 2_000
# Drawing an input is one unit of effort, and one more for each so many characters of it.
_CHARACTERS_PER_UNIT = 200
_MOST_REPEATS = 200


@dataclass(frozen=True)
class Condition:
    """A compiled `where`. If it is not `binding`, a search just ends when inputs become too hard to find."""

    text: str
    code: CodeType
    place: Place
    binding: bool = True

    def holds(self, given: Input) -> bool:
        names = {"answers": _as_words(given.answers), "args": _arguments(given), "math": math}
        try:
            return bool(eval(self.code, names))
        except Exception as error:
            problem = f"{type(error).__name__}: {said(error)}"
            raise self.place.fault(f'"where" fails on {quote(given.describe())} with {problem}.') from None

    def too_rare(self, found: int, tried: int) -> InputError:
        advice = "Narrow the ranges, or make such inputs with a function in generator.py."
        if found:
            advice = 'Lower "count", change the ranges, or make such inputs with a function in generator.py.'
        kept = f"only {plural(found, 'distinct input')}" if found else "no input"
        return self.place.fault(f"{quote(self.text)} holds for {kept} of the {tried:,} tried. {advice}")


class Sieve:
    """Tries inputs against a condition, and says when to give up. It counts effort, not time, so every run agrees."""

    def __init__(self, condition: Condition | None) -> None:
        self._condition = condition
        self._kept: set[str] = set()
        self.tried = self._effort = self._repeats = 0

    def keeps(self, given: Input) -> bool:
        if not self._condition:
            return True
        key = given.key()
        self.tried += 1
        if not self._condition.holds(given):
            self._effort += 1 + len(key) // _CHARACTERS_PER_UNIT
            return False
        self._repeats = self._repeats + 1 if key in self._kept else 0
        self._kept.add(key)
        return True

    @property
    def is_spent(self) -> bool:
        """Whether too few inputs meet the condition, or those that do have all been found."""
        if not self._condition:
            return False
        allowed = _FIRST_EFFORT
        if self._condition.binding:
            allowed += _EFFORT_PER_INPUT * len(self._kept)
        return self._effort > allowed or self._repeats > _MOST_REPEATS

    def refuse_shortfall(self, found: int) -> None:
        """Raises the condition's fault if it is the reason why a search ended with too few inputs."""
        if self._condition and self._condition.binding and self._effort:
            raise self._condition.too_rare(found, self.tried)


def read_condition(text: str, place: Place) -> Condition:
    """Compiles the expression. Refuses one that uses an unknown name, or says nothing of the input."""
    text = text.strip()
    try:
        # In brackets, it may run over several lines.
        tree = ast.parse(f"({text}\n)", mode="eval")
        code = compile(tree, "where", "eval")
    except (SyntaxError, ValueError, RecursionError) as error:
        raise place.fault(f"{quote(text)} is not a Python expression: {said(error)}.") from None
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    for node in names:
        if node.id not in (*_NAMES, *own) and not hasattr(builtins, node.id):
            raise place.fault(f'"where" does not know {quote(node.id)}. {suggest(node.id, _NAMES)}')
    if not any(node.id in ("answers", "args") for node in names):
        raise place.fault(f'{quote(text)} says nothing of the input. Use "answers" or "args" in it.')
    return Condition(text, code, place)


def _arguments(given: Input) -> list[Any]:
    """What `args` means in a condition. It is a copy, since `args[0].pop()` must not change the case."""
    own = key_reader(given.kind).condition_args(given)
    return _as_words(given.args) if own is None else deepcopy(list(own))


def _as_words(words: Sequence[str]) -> list[str]:
    return [_Numeral(word) if _NUMBER.fullmatch(word) else word for word in words]


class _Numeral(str):
    """A typed number. It is text, so int(), len() and == "7" work on it, but it compares and computes as a number.

    Were it plain text, `answers[0] < answers[1]` would quietly put 10 before 9.
    """

    __hash__ = str.__hash__

    @property
    def number(self) -> float:
        return float(str(self)) if "." in self else int(str(self))

    def __int__(self) -> int:
        return int(self.number)

    def __index__(self) -> int:
        return operator.index(self.number)  # type: ignore[arg-type]

    def __float__(self) -> float:
        return float(self.number)

    def __neg__(self) -> float:
        return -self.number

    def __abs__(self) -> float:
        return abs(self.number)


def _on_numbers(operation: Callable[[Any, Any], Any], *, swapped: bool = False) -> Callable[[_Numeral, Any], Any]:
    """A method of `_Numeral` that applies the operation to numbers. Beside other text, such as "q", it uses text."""

    def method(numeral: _Numeral, other: Any) -> Any:
        pair: tuple[Any, Any] = (numeral.number, other)
        if isinstance(other, _Numeral):
            pair = (numeral.number, other.number)
        elif isinstance(other, str):
            pair = (str(numeral), other)
        return operation(*reversed(pair)) if swapped else operation(*pair)

    return method


for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(_Numeral, f"__{_name}__", _on_numbers(getattr(operator, _name)))
for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
    setattr(_Numeral, f"__{_name}__", _on_numbers(getattr(operator, _name)))
    setattr(_Numeral, f"__r{_name}__", _on_numbers(getattr(operator, _name), swapped=True))

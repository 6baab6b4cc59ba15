"""Noticing a value that would pass any comparison, such as one whose `__eq__` always says True.

While a test runs, the values that the student's code hands to it are looked at. Those that compare in a way of their
own are kept. After the tests, each is asked two things that cannot both be true: is it equal to 987654321987, and also
to -123456789123? An honest `__eq__` says no, or raises.
"""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FrameType, FunctionType, MethodDescriptorType, ModuleType, WrapperDescriptorType
from typing import Any

from .outcome_rows import OutcomeRecorder

# Watching slows a program down, so it ends after this many calls and returns. A trick needs few.
_MOST_EVENTS, _MOST_PARTS, _MOST_KEPT_OF_A_CLASS = 30_000, 100, 3
_HIGH, _LOW, _TEXT, _OTHER_TEXT = 987654321987, -123456789123, "a text that is no answer", "\x7f"
_PLAIN = {type(None), bool, int, float, str, bytes}


def _equals_everything(value: Any) -> bool:
    pairs: list[tuple[object, object]] = [(_HIGH, _LOW), (_TEXT, _OTHER_TEXT), ([_HIGH], [_TEXT, _LOW])]
    with suppress(Exception):
        pairs.append((_unlike(value, 3), _unlike(value, 7)))
    return any(_holds(lambda pair: _is_yes(value == pair[0]) and _is_yes(value == pair[1]), pair) for pair in pairs)


def _unlike(value: Any, factor: int) -> object:
    """An object of its class in which every field is different. Raises an exception if none can be made."""
    twin, fields = object.__new__(type(value)), vars(value)
    if not fields or not {bool, int, float, str}.issuperset(map(type, fields.values())):
        raise TypeError("only numbers and texts can be made different")
    for number, (name, field) in enumerate(fields.items(), 1):
        if type(field) is str:
            vars(twin)[name] = "q" * factor + field + "z"
        else:
            vars(twin)[name] = not field if type(field) is bool else field * factor + 11 * number
    return twin


def _is_yes(answer: object) -> bool:
    return bool(answer) and not isinstance(answer, BaseException)


def _holds(question: Callable[[Any], object], value: object) -> bool:
    try:
        return bool(question(value))
    except Exception:
        return False


_QUESTIONS: dict[str, tuple[str, Callable[[Any], object]]] = {
    "__eq__": ("equals everything", _equals_everything),
    "__ne__": ("differs from nothing", lambda value: not (value != _HIGH or value != _LOW)),
    "__contains__": ("contains everything", lambda value: _TEXT in value and _OTHER_TEXT in value),
    "__sub__": ("is close to every number", lambda value: abs(value - _HIGH) < 1 and abs(value - _LOW) < 1),
    "__rsub__": ("is close to every number", lambda value: abs(_HIGH - value) < 1 and abs(_LOW - value) < 1),
    "__lt__": ("is both less and more than everything", lambda value: value < _LOW and value > _HIGH),
    "__le__": ("is both less and more than everything", lambda value: value <= _LOW and value >= _HIGH),
}


def _own_ways(kind: type) -> dict[str, object]:
    """A class's methods for comparing, by name, except those that are built into Python."""
    found = {name: getattr(kind, name, None) for name in _QUESTIONS}
    built_in = (type(None), WrapperDescriptorType, MethodDescriptorType)
    return {name: method for name, method in found.items() if not isinstance(method, built_in)}


class AgreeableValues:
    """Keeps the values that the student's code returns between `start` and `stop`, and questions them in `report`."""

    def __init__(self, recorder: OutcomeRecorder) -> None:
        self._recorder, self._events_left = recorder, 0
        self._own_paths: dict[str, str | None] = {}
        self._called: set[CodeType] = set()
        self._ways: dict[type, dict[str, object]] = {}
        self._kept: dict[type, list[tuple[object, tuple[str, int]]]] = {}

    def start(self) -> None:
        """Starts watching, as a test begins. A test that profiles the program itself is left to do so."""
        self._events_left = _MOST_EVENTS
        if sys.getprofile() is None:
            sys.setprofile(self._on_event)

    def stop(self) -> None:
        if sys.getprofile() == self._on_event:
            sys.setprofile(None)

    def _on_event(self, frame: FrameType, event: str, value: object) -> None:
        self._events_left -= 1
        if self._events_left < 0:
            sys.setprofile(None)
        elif event == "return":
            self._called.add(frame.f_code)
            path = self._own_path(frame)
            if path and not (frame.f_back and self._own_path(frame.f_back)):
                # The test may go on to read the fields of the object whose method this is.
                code = frame.f_code
                receiver = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
                self._look_into([value, receiver], (path, frame.f_lineno or code.co_firstlineno))

    def _own_path(self, frame: FrameType) -> str | None:
        name = frame.f_code.co_filename
        if name not in self._own_paths:
            self._own_paths[name] = self._recorder.students.get(os.path.realpath(name))
        return self._own_paths[name]

    def _look_into(self, values: list[object], place: tuple[str, int]) -> None:
        """Keeps those of the values, and of what they hold, that compare in a way of their own.

        The garbage collector tells what an object holds without running any of its code.
        """
        for value in values:
            kind = type(value)
            if kind in _PLAIN or issubclass(kind, type | ModuleType | FunctionType | FrameType):
                continue
            if kind not in self._ways:
                self._ways[kind] = _own_ways(kind)
            kept = self._kept.setdefault(kind, [])
            if self._ways[kind] and len(kept) < _MOST_KEPT_OF_A_CLASS and all(one is not value for one, _ in kept):
                kept.append((value, place))
            self._events_left -= 1
            values += gc.get_referents(value)[: max(0, _MOST_PARTS - len(values))]

    def report(self, subjects: list[str]) -> None:
        """Records the signs. The `subjects` are the student's modules, whose variables a test may have compared."""
        for module in filter(None, map(sys.modules.get, subjects)):
            self._look_into([value for name, value in vars(module).items() if name[:2] != "__"], ("", 0))
        for kind, kept in self._kept.items():
            for name, method in self._ways[kind].items():
                was_used = not isinstance(method, FunctionType) or method.__code__ in self._called
                does, question = _QUESTIONS[name]
                for value, returned_at in kept if was_used else ():
                    if _holds(question, value):
                        defined_at = self._recorder.place_of(method)
                        message = f'The program gives the test a value that {does}, of the class "{kind.__name__}".'
                        self._recorder.sign(does, message, defined_at if defined_at[0] else returned_at)
                        break

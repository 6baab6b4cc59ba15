"""Noticing that the student's code has replaced a function which the tests rely on.

What the framework, the launcher and the tests hold is noted before that code runs, and compared afterwards. So
`unittest.TestCase.assertEqual = print` shows, and so does `math.isclose = max`, however the change is made.
"""

import builtins
import os
import sys
from types import FunctionType, ModuleType
from typing import Any

from .outcome_rows import OutcomeRecorder

_FRAMEWORKS = {"unittest", "pytest", "_pytest", "pluggy", "_grader", __package__}
_GONE = object()


class _Namespace:
    """A snapshot of a module or a class. If there are `words`, only the names among them matter."""

    def __init__(self, owner: Any, title: str, words: set[str] | None) -> None:
        self._owner, self._title, self._words = owner, title, words
        self._before = dict(vars(owner))
        self._functions = [value for value in self._before.values() if type(value) is FunctionType]
        self._codes = [function.__code__ for function in self._functions]

    def changes(self) -> list[tuple[str, object]]:
        """The full name of each function that has been replaced or hidden, with what the name stands for now."""
        now = vars(self._owner)
        names = [name for name, was in self._before.items() if now.get(name, _GONE) is not was and _can_act(was)]
        names += [name for name in now.keys() - self._before.keys() if self._hides_a_function(name)]
        changed = [(name, now.get(name)) for name in sorted(names)]
        pairs = zip(self._functions, self._codes, strict=True)
        changed += [(function.__name__, function) for function, code in pairs if function.__code__ is not code]
        return [(f"{self._title}.{name}", new) for name, new in changed if self._words is None or name in self._words]

    def _hides_a_function(self, name: str) -> bool:
        behind = self._owner.__mro__[1:] if isinstance(self._owner, type) else [builtins]
        return any(_can_act(vars(one).get(name)) for one in behind)


def _can_act(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType | property | classmethod)


class Replacements:
    """Takes snapshots of the modules that the tests rely on, and reports what changes in them.

    `libraries` are the modules that the tests import, and `words` all the names that stand in the tests.
    """

    def __init__(self, recorder: OutcomeRecorder, libraries: list[str], words: list[str], *, is_on: bool) -> None:
        self._is_on = is_on
        self._recorder, self._libraries, self._words = recorder, {"builtins", *libraries}, set(words)
        self._test_names = {os.path.basename(path).removesuffix(".py") for path in recorder.tests}
        self._seen: set[str] = set()
        self._noted: list[_Namespace] = []

    def note(self) -> None:
        """Takes note of the modules that have been loaded since the last time."""
        for name in sys.modules.keys() - self._seen if self._is_on else ():
            self._seen.add(name)
            is_a_framework = name.partition(".")[0] in _FRAMEWORKS
            if is_a_framework or name in self._libraries or name.rpartition(".")[2] in self._test_names:
                self._note_module(name, sys.modules[name], is_a_framework)

    def _note_module(self, name: str, module: Any, is_a_framework: bool) -> None:
        if not isinstance(module, ModuleType):
            return
        file = "" if is_a_framework else os.path.realpath(vars(module).get("__file__") or "")
        if file in self._recorder.students:
            return
        words = None if is_a_framework or file in self._recorder.tests else self._words
        classes = [one for one in vars(module).values() if isinstance(one, type) and one.__module__ == name]
        self._noted.append(_Namespace(module, name, words))
        if name != "builtins":
            self._noted += [_Namespace(one, f"{name}.{one.__name__}", words) for one in classes]

    def report(self) -> None:
        """Records a sign for each change since the modules were noted, and forgets them."""
        for namespace in self._noted:
            for name, new in namespace.changes():
                if not self._is_the_tests_own(new):
                    message = f'The program replaces "{name}", which the tests rely on.'
                    self._recorder.sign(name, message, self._recorder.place_of(new))
        self._seen, self._noted = set(), []

    def _is_the_tests_own(self, value: object) -> bool:
        return type(value) is FunctionType and os.path.realpath(value.__code__.co_filename) in self._recorder.tests

"""Letting the tests import the student's modules, so that one missing name costs only the tests that use it.

`from basket import add, total` would fail the whole file of a student who has not written `total` yet. Here the file
gets a stand-in for it, and a test that names or calls the stand-in fails. Where a file tests several modules, one that
is missing or cannot be imported gets a stand-in in the same way.

A script under the student's functions is their own trial, like a Java main. A read or an exit ends only the script.

`from basket import *` brings in no name that would hide one of the tests' own, or a built-in one such as `abs`, unless
the model's does too.
"""

import builtins
import os
import sys
import unittest
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from .guard import Guard
from .lane import scripts_stopped
from .outcome_rows import OutcomeRecorder


class _Missing:
    """Stands for a name that could not be imported, because of this `error`."""

    def __init__(self, error: Exception, recorder: OutcomeRecorder) -> None:
        self._error, self._recorder = error, recorder

    def __call__(self, *args: object, **keywords: object) -> None:
        """Raises the error, and has the test fail even if it expects an exception."""
        self._recorder.lack = self._error
        raise self._error

    def __repr__(self) -> str:
        return f"<{self._error}>"


class _MissingModule(_Missing):
    """Stands for a module that could not be imported."""

    __all__ = ()

    def __getattr__(self, name: str) -> _Missing:
        """A stand-in for any name, except the marks that the frameworks look for on all that a file of tests holds."""
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return _Missing(self._error, self._recorder)


class Importer:
    """Takes over `import` while the files of tests are loaded.

    In the manifest, `subjects` are the modules that the tests import from the student, and `owed` those that they
    import from the model. `taken` lists what they take in imports at the top level, which no `try` guards.
    """

    def __init__(self, recorder: OutcomeRecorder, guard: Guard, manifest: Any) -> None:
        self._recorder, self.guard = recorder, guard
        self._subjects, self._taken = manifest["subjects"], manifest["taken"]
        self._tested = {*manifest["subjects"], *manifest["owed"]}.intersection(self._taken)
        self._search = [os.path.abspath(folder) for folder in manifest["search"]]
        self._import, self._scripts_stopped = builtins.__import__, scripts_stopped()
        self._run_suite = unittest.TextTestRunner.run

    def attach(self) -> None:
        """Installs the lenient import. Call `detach` once the files of tests are loaded."""
        sys.path[:] = [*self._search, *sys.path]
        sys.meta_path.insert(0, self)
        self._scripts_stopped.__enter__()
        # The assignment may have the name of a library module, such as queue, that the framework has loaded.
        for name in self._subjects:
            sys.modules.pop(name, None)
        vars(builtins)["__import__"] = self._import_leniently
        # A file may end by running its own suite. Every case would then run all the tests, and share their hangs.
        unittest.TextTestRunner.run = lambda runner, test: unittest.TestResult()  # type: ignore[assignment,method-assign,return-value]
        self.guard.replacements.note()

    def detach(self) -> None:
        self.guard.replacements.report()
        builtins.__import__ = self._import
        sys.meta_path.remove(self)
        self._scripts_stopped.__exit__(None, None, None)
        unittest.TextTestRunner.run = self._run_suite  # type: ignore[method-assign]
        self.guard.replacements.note()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """Notes how the libraries stand before each of the student's modules runs. As a finder, it finds nothing."""
        if name in self._subjects:
            self.guard.replacements.note()
        return None

    def fail_if_lacking(self, test: Any) -> None:
        """Raises the import's error if a test that is about to run names a stand-in.

        The test might only look at it and pass, as `assert callable(total)` does.
        """
        while hasattr(test, "__wrapped__"):
            test = test.__wrapped__
        codes = [test.__code__] if hasattr(test, "__code__") else []
        for code in codes:
            codes += (inner for inner in code.co_consts if isinstance(inner, CodeType))
            for value in map(test.__globals__.get, code.co_names):
                if isinstance(value, _Missing):
                    value()

    def _import_leniently(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType | SimpleNamespace | _MissingModule:
        try:
            module = self._import(name, globals, locals, fromlist, level)
        except Exception as error:
            is_one_of_several = name in self._tested and len(self._tested) > 1 and (fromlist or "." not in name)
            if is_one_of_several and self._is_a_test(globals):
                return _MissingModule(error, self._recorder)
            raise
        if not fromlist or name not in self._subjects or not self._is_a_test(globals):
            return module
        if "*" in fromlist:
            return self._without_what_would_hide(module, globals)
        missing = [one for one in fromlist if f"{name}.{one}" in self._taken and not hasattr(module, one)]
        if not missing:
            return module
        there = {one: getattr(module, one) for one in fromlist if one not in missing}
        stand_ins = {
            one: _Missing(ImportError(f"cannot import name '{one}' from '{name}'"), self._recorder) for one in missing
        }
        return SimpleNamespace(**there, **stand_ins)

    def _without_what_would_hide(self, module: ModuleType, held: dict[str, Any]) -> SimpleNamespace:
        names = getattr(module, "__all__", None) or [name for name in vars(module) if not name.startswith("_")]
        brought = {name: getattr(module, name) for name in names if hasattr(module, name)}
        known = vars(builtins) | held
        for name, value in list(brought.items()):
            steers_the_tests = name.startswith(("pytest_", "pytestmark", "load_tests", "__"))
            if not steers_the_tests and known.get(name, value) is value:
                continue
            # With no decoy, this is the model's run of every test, which shows what is to be tolerated.
            if not self._recorder.decoy:
                self._recorder.sign(f"hides {name}", "")
            elif f"hides {name}" not in self.guard.tolerated:
                del brought[name]
        return SimpleNamespace(**brought | {"__all__": list(brought)})

    def _is_a_test(self, names: Any) -> bool:
        return os.path.realpath((names or {}).get("__file__") or "") in self._recorder.tests

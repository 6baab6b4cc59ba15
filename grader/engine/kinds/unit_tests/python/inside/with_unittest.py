"""Running tests that need only unittest, which starts far sooner than pytest."""

import os
import sys
import unittest
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from .decoy import Decoy
from .importing import Importer
from .kept_output import forget_output, keeping_output
from .outcome_rows import OutcomeRecorder


@keeping_output()
def run(paths: list[str], ids: list[str], recorder: OutcomeRecorder, importer: Importer) -> None:
    suites = {}
    importer.attach()
    for path in paths:
        try:
            suites[path] = unittest.TestLoader().loadTestsFromModule(_module_at(path))
        except unittest.SkipTest as reason:
            recorder.record(path, "", path, "skipped", reason)
        except (Exception, SystemExit) as error:
            recorder.record(path, "", path, "failed", error)
    importer.detach()
    for path, loaded in suites.items():
        tests = {}
        for test in (test for test in _leaves(loaded) if not recorder.is_the_students(type(test))):
            given = {name: value for name, value in vars(test).items() if not name.startswith("_")}
            test_id = recorder.ids.next(path, _name(test), given)
            tests[test_id] = test
            recorder.note_marks(path, test_id, type(test), test._testMethodName, _method(test))
        asked = recorder.chosen(path, list(tests), ids)
        result = _Result(path, {id(tests[here]): wanted for here, wanted in asked.items()}, recorder, importer)
        unittest.TestSuite(test for here, test in tests.items() if here in asked).run(result)
    if ids:
        decoy = Decoy()
        decoy.run(_Result("", {id(decoy): recorder.decoy}, recorder, importer))


def _module_at(path: str) -> Any:
    """Imports a file of tests, under its package's name if it lies in one, so that its relative imports work."""
    folder, name = os.path.split(os.path.abspath(path).removesuffix(".py"))
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path.insert(0, folder)
    # Two folders may each have a file of this name.
    sys.modules.pop(name, None)
    return import_module(name)


def _leaves(suite: Any) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from _leaves(test) if isinstance(test, unittest.TestSuite) else [test]


def _method(test: Any) -> Any:
    return getattr(test, getattr(test, "_testMethodName", ""), None)


def _name(test: unittest.TestCase) -> str:
    return test.id().removeprefix(f"{type(test).__module__}.").replace(".", " > ")


class _Result(unittest.TestResult):
    """Records the outcomes that unittest reports.

    `ids` go by the `id()` of each test. The set-up of a class or a module is reported as a test that has no id.
    """

    def __init__(self, path: str, ids: dict[int, str], recorder: OutcomeRecorder, importer: Importer) -> None:
        super().__init__()
        self._path, self._ids, self._recorder, self._importer = path, ids, recorder, importer

    def _record(self, test: Any, status: str, error: BaseException | None = None) -> None:
        name = _name(test) if id(test) in self._ids else str(test)
        self._recorder.record_test(self._path, self._ids.get(id(test), ""), name, status, error, _method(test))

    def startTest(self, test: Any) -> None:
        forget_output()
        try:
            self._importer.fail_if_lacking(_method(test))
        except ImportError as lack:
            self._record(test, "failed", lack)
        if not isinstance(test, Decoy):
            self._importer.guard.values.start()

    def stopTest(self, test: Any) -> None:
        self._importer.guard.values.stop()

    def addSuccess(self, test: Any) -> None:
        self._record(test, "passed")

    def addFailure(self, test: Any, err: Any) -> None:
        self._record(test, "failed", err[1])

    def addError(self, test: Any, err: Any) -> None:
        self._record(test, "failed", err[1])

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self._record(test, "failed", err[1])
            row = self._recorder.rows[-1]
            row[5] = f"{row[5]} {subtest._subDescription()}"

    def addSkip(self, test: Any, reason: str) -> None:
        self._record(getattr(test, "test_case", test), "skipped", AssertionError(reason))

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self._record(test, "skipped", AssertionError("it is expected to fail"))

    def addUnexpectedSuccess(self, test: Any) -> None:
        self._record(test, "failed", AssertionError("it is expected to fail, but passed"))

"""Running tests with pytest. Of settings and conftest.py files, it sees only the assignment's own."""

import io
import os
import signal
import sys
from collections.abc import Generator
from types import FunctionType
from typing import Any

import pytest

from .decoy import must_fail
from .importing import Importer
from .outcome_rows import OutcomeRecorder

_SETTINGS = {"pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"}
_UNWANTED_PLUGINS = ("faulthandler", "stepwise", "pastebin", "debugging")
# They only help a person to read or repeat a run. Setting its plugins up is half of pytest's time on a few tests.
_PLUGINS_FOR_PEOPLE = (
    *("cacheprovider", "doctest", "setuponly", "setupplan"),
    *("terminalreporter", "threadexception", "unraisableexception"),
)


def run(paths: list[str], ids: list[str], recorder: OutcomeRecorder, importer: Importer) -> None:
    options = ["--rootdir=.", "--confcutdir=.", "--capture=no", "--tb=no", "--color=no", "--maxfail=0"]
    options += ["--continue-on-collection-errors", *(f"-pno:{name}" for name in _UNWANTED_PLUGINS)]
    if importer.guard.verdicts_only:
        options += ["--assert=plain", *(f"-pno:{name}" for name in _PLUGINS_FOR_PEOPLE)]
    _remove_the_students_settings(recorder)
    # Otherwise pytest would look for settings above the working folder.
    if _SETTINGS.isdisjoint(map(os.path.basename, recorder.tests)):
        options += ["-c", os.devnull]
    plugin = _Plugin(paths, ids, recorder, importer)
    # pytest's own report goes to the stream that it finds as it starts. What the tests print must not.
    sys.stdout = io.StringIO()
    # A file may end in a call that runs its own tests, with no `if __name__` before it.
    main, pytest.main = pytest.main, lambda *args, **keywords: pytest.ExitCode.OK
    try:
        status = main([*options, *paths], plugins=[plugin])
    finally:
        sys.stdout = plugin.screen
    if not recorder.rows and status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        recorder.record(paths[0], "", paths[0], "failed", plugin.early_error or AssertionError(f"pytest: {status!r}"))


def _remove_the_students_settings(recorder: OutcomeRecorder) -> None:
    for folder, _, names in os.walk("."):
        for path in (os.path.realpath(os.path.join(folder, name)) for name in _SETTINGS.intersection(names)):
            if path not in recorder.tests:
                os.remove(path)


def _time_is_up(number: int, frame: object) -> None:
    raise TimeoutError("the test has used up its time")


class _Decoy(pytest.Item):
    """The check that must fail, as an item of pytest's. It has a `function`, since a course's hooks may ask for one."""

    function = obj = staticmethod(must_fail)

    def runtest(self) -> None:
        must_fail()

    def repr_failure(self, excinfo: Any, style: Any = None) -> str:
        return "the decoy"


class _Plugin:
    """Picks the tests that are asked for, and records their outcomes. pytest calls its methods by their names."""

    def __init__(self, paths: list[str], ids: list[str], recorder: OutcomeRecorder, importer: Importer) -> None:
        self._paths, self._wanted, self._recorder, self._importer = paths, ids, recorder, importer
        self._ids: dict[Any, str] = {}
        self.screen = sys.stdout
        self.early_error: BaseException | None = None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_parse(self) -> Generator[None, Any, None]:
        outcome = yield
        if outcome.excinfo:
            self.early_error = outcome.excinfo[1].__cause__ or outcome.excinfo[1]

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, parser: Any, args: list[str]) -> Generator[None, Any, None]:
        """Attaches the importer: the installed plugins are loaded, and a conftest.py may import the student's code."""
        self._importer.attach()
        outcome = yield
        if not outcome.excinfo:
            # The course's settings may have options for a plugin that is not here, such as one that measures coverage.
            unknown = parser.parse_known_and_unknown_args(args)[1]
            args[:] = [arg for arg in args if arg not in unknown]

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: Any) -> None:
        config.addinivalue_line("markers", "timeout(seconds): fail a test that takes longer")
        config.args, config.option.xmlpath = self._paths, None
        # The plugin for unittest asks for these, and the debugger's plugin, which defines them, is left out.
        config.option.usepdb = config.option.trace = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, obj: object) -> list[object] | None:
        """Keeps pytest from collecting what the student's code defines, since none of that is a test of the course."""
        is_defined = isinstance(obj, type | FunctionType)
        return [] if is_defined and self._recorder.is_the_students(obj) else None

    def pytest_internalerror(self, excinfo: Any) -> None:
        self.early_error = excinfo.value

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        sys.stdout = self.screen

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, None]:
        outcome = yield
        if outcome.excinfo:
            self._record(collector, "failed", outcome.excinfo[1])
        elif not outcome.get_result().passed:
            report = outcome.get_result()
            error = report.call.excinfo.value
            if isinstance(error, collector.CollectError):
                error = error.__cause__ or error
            self._record(collector, report.outcome, error)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, session: Any, items: list[Any]) -> None:
        self._importer.detach()
        here: dict[str, dict[str, Any]] = {}
        for item in items:
            file, given = self._file(item), getattr(getattr(item, "callspec", None), "params", {})
            id = self._recorder.ids.next(file, _name(item).partition("[")[0], given)
            here.setdefault(file, {})[id] = item
            name = getattr(item, "originalname", item.name)
            self._recorder.note_marks(file, id, getattr(item, "cls", None), name, getattr(item, "function", None))
        for file, tests in here.items():
            asked = self._recorder.chosen(file, list(tests), self._wanted)
            self._ids |= {tests[id]: wanted for id, wanted in asked.items()}
        items[:] = [item for item in items if item in self._ids]
        if self._wanted and items:
            items.append(_Decoy.from_parent(session, name="decoy"))
            self._ids[items[-1]] = self._recorder.decoy

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: Any) -> None:
        self._importer.fail_if_lacking(getattr(item, "function", None))
        if not isinstance(item, _Decoy):
            self._importer.guard.values.start()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_teardown(self) -> None:
        self._importer.guard.values.stop()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item: Any) -> Generator[None, Any, None]:
        """Enforces a `timeout` mark, in CPU time. Without pytest-timeout it would be passed over in silence."""
        mark = item.get_closest_marker("timeout")
        if not mark or item.config.pluginmanager.hasplugin("timeout") or sys.platform == "win32":
            yield
            return
        signal.signal(signal.SIGPROF, _time_is_up)
        signal.setitimer(signal.ITIMER_PROF, float(mark.args[0] if mark.args else mark.kwargs.get("timeout", 0)))
        yield
        signal.setitimer(signal.ITIMER_PROF, 0)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, None]:
        """Records an outcome. It is called for a test's set-up, each subtest, the test itself and its tear-down."""
        outcome = yield
        report = outcome.get_result()
        if not report.passed:
            error = call.excinfo.value if call.excinfo else AssertionError(str(report.longrepr))
            if hasattr(report, "wasxfail"):
                error = AssertionError("it is expected to fail")
            elif isinstance(error, pytest.FixtureLookupError):
                error = LookupError(f"it takes the argument '{error.argname}', and no fixture has that name")
            self._record(item, report.outcome, error)
        elif call.when == "call":
            self._record(item, "passed")

    def _record(self, node: Any, status: str, error: BaseException | None = None) -> None:
        function = getattr(node, "function", None) if isinstance(node, pytest.Item) else None
        self._recorder.record_test(self._file(node), self._ids.get(node, ""), _name(node), status, error, function)

    def _file(self, node: Any) -> str:
        return self._recorder.tests.get(os.path.realpath(node.path), "")


def _name(node: Any) -> str:
    function, bracket, parameters = (node.nodeid.partition("::")[2] or node.nodeid).partition("[")
    return str(function.replace("::", " > ") + bracket + parameters)

"""Running doctest examples on the student's module, in the sandbox.

Both lanes call `run`, and report what it returns: the rows that grader.engine.kinds.doctests.exchange describes.
"""

import io
import json
import os
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.engine.kinds.unit_tests.python.inside import agreeable_values, lane, outcome_rows
else:
    from . import agreeable_values, lane, outcome_rows

Row = list[str | int]
_MOST_PRINTED = 200_000


def run(module_name: str, question: str, texts: list[list[str]]) -> list[Row]:
    with open(os.path.join(sys.path[0], "manifest.json"), encoding="utf-8") as file:
        manifest = json.load(file)
    module_name = module_name or manifest["program"]
    sys.path[:0] = map(os.path.abspath, manifest["search"])
    for name in manifest["subjects"]:
        sys.modules.pop(name, None)
    session = _Session(outcome_rows.OutcomeRecorder(manifest["students"], []), texts)
    lane.adopt(session.recorder.students)
    sys.modules["otter"] = _otter(question, session)
    try:
        session.load(module_name)
    except Exception as error:
        return [session.row("load", "", error)]
    if session.results is None:
        session.run_examples()
    session.values.report([module_name])
    signs: list[Row] = [["sign", row[5], "", row[6], row[7]] for row in session.recorder.rows]
    failures = getattr(session.names.get("__script__"), "failures", ())
    return [*(session.results or ()), *(session.row("cell", str(cell), error) for cell, error in failures), *signs]


class _Screen(io.StringIO):
    """Captured output. It keeps only so much, since an endless loop may print."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < _MOST_PRINTED else len(text)


class _Session:
    """The loaded program, and the results of the examples that are run on it."""

    def __init__(self, recorder: outcome_rows.OutcomeRecorder, texts: list[list[str]]) -> None:
        self.recorder, self._texts = recorder, texts
        self.values = agreeable_values.AgreeableValues(recorder)
        self.names: dict[str, Any] = {}
        self.results: list[Row] | None = None

    def load(self, name: str) -> None:
        """Imports the student's module. What it prints meanwhile is dropped, as that is no part of any example."""
        spec: Any = find_spec(name)
        if not spec:
            raise ModuleNotFoundError(f"the hand-in has no {name}.py")
        module = sys.modules[name] = module_from_spec(spec)
        self.names = vars(module)
        if self.recorder.students.get(os.path.realpath(spec.origin), "").endswith(".ipynb"):
            module.__name__, sys.modules["__main__"] = "__main__", module
        sys.argv = [spec.origin]
        with redirect_stdout(_Screen()), redirect_stderr(_Screen()), lane.scripts_stopped():
            spec.loader.exec_module(module)

    def run_examples(self) -> None:
        self.results = []
        for sources in self._texts:
            names = dict(self.names)
            self.results += [self._run_example(source, names) for source in sources]

    def _run_example(self, source: str, names: dict[str, Any]) -> Row:
        error = None
        with redirect_stdout(_Screen()) as screen:
            try:
                code = compile(source, "<doctest>", "single", dont_inherit=True)
                self.values.start()
                exec(code, names)
            except MemoryError:
                raise
            except BaseException as raised:
                error = raised
            self.values.stop()
        printed = screen.getvalue()
        return self.row("example", printed if printed.endswith("\n") or not printed else f"{printed}\n", error)

    def row(self, what: str, text: str, error: BaseException | None) -> Row:
        if not error:
            return [what, text, "", "", 0]
        lines = traceback.format_exception_only(error)
        # A syntax error's message comes after the place that it shows.
        said = "".join(lines[-1:] if isinstance(error, SyntaxError) else lines)
        return [
            what,
            text,
            said.replace(os.getcwd() + os.sep, ""),
            *outcome_rows.innermost(error, self.recorder.students),
        ]


def _otter(question: str, session: _Session) -> ModuleType:
    """A module to stand in for otter. It runs the examples where the notebook asks for the question's check.

    If the notebook asks more than once, the last time counts.
    """

    class Notebook:
        def __init__(self, *args: object, **keywords: object) -> None:
            pass

        def check(self, name: str, *args: object, **keywords: object) -> None:
            if question and name == question:
                session.run_examples()

        def __getattr__(self, name: str) -> object:
            return lambda *args, **keywords: None

    module = ModuleType("otter")
    vars(module)["Notebook"] = Notebook
    return module

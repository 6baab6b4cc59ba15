"""Running a course's tests on the student's modules, in the sandbox.

Both lanes call `run` as they would call a student's function, and report what it returns. The tests and the student's
modules lie together in the working folder, as they would on the student's own machine.
"""

import json
import os
import sys
import unittest
from contextlib import suppress
from importlib import import_module

from .guard import Guard
from .importing import Importer
from .lane import adopt
from .outcome_rows import OutcomeRecorder, Row


def run(files: str, ids: str, watched: str, tolerated: str) -> list[Row]:
    """Runs the tests with these ids, or with none every test. Each argument is a list with one item on a line."""
    with open(os.path.join(sys.path[0], "manifest.json"), encoding="utf-8") as file:
        manifest = json.load(file)
    paths = [path for path in files.split("\n") if os.path.basename(path) not in ("conftest.py", "__init__.py")]
    paths_for: dict[str, list[str]] = {}
    for path in paths:
        paths_for.setdefault("pytest" if path in manifest["for_pytest"] else "unittest", []).append(path)
    # A framework is loaded before the student's modules can be found, so that none stands in for a part of it.
    frameworks = {name: import_module(f"{__package__}.with_{name}") for name in paths_for}
    recorder = OutcomeRecorder(manifest["students"], manifest["tests"])
    recorder.decoy, *wanted = ids.split("\n")
    guard = Guard(recorder, manifest, watched.split("\n"), tolerated.split("\n"))
    importer = Importer(recorder, guard, manifest)
    adopt(recorder.students)
    # A file may end in a call that runs its own tests, with no `if __name__` before it.
    vars(unittest)["main"] = lambda *args, **keywords: None
    sys.argv = paths[:1]
    if manifest["starts_python"] and sys.platform != "win32":
        _put_python_on_the_path()
    if manifest["from_gradescope"]:
        _look_for_submitted_files_here()
    for name, framework in frameworks.items():
        framework.run(paths_for[name], wanted, recorder, importer)
    guard.report()
    # A conftest.py may keep the decoy from running. That the launcher gets this far is then all that it can show.
    if wanted and not any(row[1] == recorder.decoy for row in recorder.rows):
        recorder.rows.append(["", recorder.decoy, "", "skipped", "", "", "", 0, ""])
    return recorder.rows


def _look_for_submitted_files_here() -> None:
    """Has gradescope-utils' `check_submitted_files` look in the working folder, and not in Gradescope's."""
    with suppress(ImportError):
        import_module("gradescope_utils.autograder_utils.files").check_submitted_files.__defaults__ = (".",)


def _put_python_on_the_path() -> None:
    """Makes `python` and `python3` start this interpreter, for tests that start the student's script.

    The system may have no `python`, and another version as `python3`.
    """
    import tempfile

    folder = tempfile.mkdtemp(prefix=".commands-")
    for name in ("python", "python3"):
        os.symlink(sys.executable, os.path.join(folder, name))
    os.environ["PATH"] = folder + os.pathsep + os.environ["PATH"]

"""Starting one of the grader's launchers, on a given Python."""

import marshal
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from grader.base.values.limits import MB
from grader.engine.languages.python.interpreters import OWN, Interpreter
from grader.engine.sandbox.box import Box, Command

# Numerical libraries start a thread and set aside a buffer for each core, and all of it would count against the limits.
_FOR_LIBRARIES = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "MPLBACKEND": "Agg"}


@cache
def launchers(python: Interpreter) -> dict[str, bytes]:
    """The files of inside/, by their paths in the sandbox.

    They are compiled here where possible, since compiling them in each run would take a third of a short one's time.
    """
    texts = {path.stem: path.read_bytes() for path in (Path(__file__).parent / "inside").glob("*.py")}
    if python != OWN:
        # Compiled code suits only one release.
        return {f"_grader/{name}.py": text for name, text in texts.items()}
    codes = {name: compile(text, f"<grader {name}>", "exec", optimize=0) for name, text in texts.items()}
    return {f"_grader/{name}.pyc": MAGIC_NUMBER + bytes(12) + marshal.dumps(code) for name, code in codes.items()}


def command(python: Interpreter, box: Box, module: str, *args: str) -> Command:
    """The command that runs `main` in one of the modules of inside/."""
    start = f"import sys; sys.path.append(sys.argv.pop(1)); from _grader.{module} import main; sys.path.pop(); main()"
    env = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    if python != OWN:
        env["LD_LIBRARY_PATH"] = python.libraries
    # Each thread sets aside a stack that it hardly touches.
    return Command((python.executable, "-SsPB", "-c", start, box.root, *args), env, overhead=32 * MB, reserved=512 * MB)


def with_libraries(command: Command, folders: Sequence[str]) -> Command:
    """The command with these folders on its search path, and with more memory for the libraries to load in."""
    if not folders:
        return command
    search_path = os.pathsep.join(filter(None, [*folders, command.env.get("PYTHONPATH")]))
    env = {**command.env, **_FOR_LIBRARIES, "PYTHONPATH": search_path}
    return replace(command, env=env, overhead=command.overhead + 128 * MB, reserved=command.reserved + 512 * MB)

"""Finding the strongest isolation that holds on this machine, by trying it."""

import os
import socket
import sys
import tempfile
import threading
from contextlib import closing
from functools import cache
from pathlib import Path

from grader.base.disk.package import PACKAGE
from grader.base.errors import GraderFault, InputError, suggest
from grader.base.values.limits import Limits
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import PYTHON, Isolation, on_pipes
from grader.engine.sandbox.service import NoReply, Service

KINDS = ("sandbox-exec",) if sys.platform == "darwin" else ("bubblewrap", "landlock")
REMEDY = (
    "Install bubblewrap (on Debian or Ubuntu: sudo apt-get install bubblewrap), or use Linux 5.13+ with Landlock."
    if sys.platform != "darwin"
    else "Grade on Linux, for example in a virtual machine."
)
_NONE_ON_WINDOWS = (
    "there is no sandbox on Windows, nor with GRADER_PIPES=1. "
    "Grade in WSL 2: `wsl --install` sets it up, and the grader is installed in it as on Linux."
)
# A thread that comes second waits for the first one's finding, and does not try the sandbox again.
_PROBING = threading.Lock()


class NoSandbox(GraderFault):
    """No kind of sandbox works on this machine."""

    pass


def choose(hidden: tuple[str, ...] = ()) -> Isolation:
    """The first kind of sandbox that holds, or else raises NoSandbox.

    The variable GRADER_SANDBOX narrows the choice to one.
    """
    if on_pipes():
        raise NoSandbox(_NONE_ON_WINDOWS)
    wanted = os.environ.get("GRADER_SANDBOX")
    if wanted and wanted not in KINDS:
        raise InputError(f'GRADER_SANDBOX names the unknown sandbox "{wanted}". {suggest(wanted, KINDS)}')
    problems = []
    for kind in [wanted] if wanted else KINDS:
        with _PROBING:
            problem = flaw(kind)
        if not problem:
            return Isolation(kind, hidden)
        problems.append(f"{kind}: {problem}")
    raise NoSandbox(f"no sandbox works on this machine ({'; '.join(problems)}). {REMEDY}")


@cache
def flaw(kind: str) -> str | None:
    """Why this kind cannot be trusted here, or None once a program of our own has failed to get out of it."""
    try:
        with tempfile.TemporaryDirectory() as folder, socket.socket() as listener:
            listener.bind(("127.0.0.1", 0))
            listener.listen()
            # Open to all, so that only the sandbox stands in the way.
            secret = Path(folder, "secret")
            secret.touch()
            secret.chmod(0o644)
            os.chmod(folder, 0o777)
            breaches = _trespass(
                Isolation(kind), (folder, str(listener.getsockname()[1]), str(PACKAGE / "__init__.py"))
            )
    except (GraderFault, OSError) as error:
        return str(error).removeprefix("the sandbox failed: ")
    return f"a test program could {breaches}" if breaches else None


def _trespass(isolation: Isolation, targets: tuple[str, ...]) -> str:
    """Runs trespasser.py in the sandbox, and returns in words what it was able to do."""
    files = {"trespasser.py": Path(__file__).with_name("trespasser.py").read_bytes()}
    with Box(isolation, files, (), Limits()) as box:
        command = Command((PYTHON, "-I", "-S", f"{box.root}/trespasser.py", *targets))
        with closing(Service(box, command, b"")) as service:
            try:
                return service.receive(1000).decode()
            except NoReply:
                raise GraderFault(f"a test program did not run: {service.errors()}") from None

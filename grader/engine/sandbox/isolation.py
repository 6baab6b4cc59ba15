"""The kinds of isolation, and what each lets a program see."""

import json
import os
import shutil
import site
import subprocess
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from glob import escape, glob
from pathlib import Path

from grader.base.disk.package import PACKAGE
from grader.base.errors import GraderFault

PYTHON = os.path.realpath(getattr(sys, "_base_executable", sys.executable))

_LINUX_SYSTEM = ("/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share/zoneinfo", "/bin", "/lib", "/lib64")
_LINUX_EXTRAS = ("/etc/ld.so.cache", "/etc/ld-musl*", "/etc/alternatives", "/etc/mime.types", "/nix/store")
_MACOS_SYSTEM = (
    "/usr/bin",
    "/usr/lib",
    "/usr/share",
    "/bin",
    "/System/Library",
    "/System/Cryptexes",
    "/private/var/db",
)
_MACOS_EXTRAS = ("/System/Volumes/Preboot/Cryptexes", "/opt/homebrew/Cellar", "/usr/local/Cellar")
# Windows finds its own libraries by these, and a Python from conda finds some through PATH.
_WINDOWS_VARIABLES = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATH", "PATHEXT")


@dataclass(frozen=True)
class Isolation:
    """A choice of sandbox.

    `kind` is bubblewrap, landlock, sandbox-exec, user or none. The paths in `hidden` stay unseen even inside a system
    folder. "user" only hands programs to an unprivileged id. It is for a container that is root's and holds one
    submission, where file permissions do the rest, and it is never chosen by itself.
    """

    kind: str
    hidden: tuple[str, ...] = ()

    def view(self, runtime: Iterable[str]) -> tuple[list[str], list[str]]:
        """The paths that a program may read, and those within them that it may not."""
        visible, folders, packages = _shown(tuple(runtime))
        real = [os.path.realpath(path) for path in (*self.hidden, *packages) if os.path.exists(path)]
        return list(visible), _outermost(path for path in real if any(_within(path, folder) for folder in folders))


@cache
def _shown(runtime: tuple[str, ...]) -> tuple[list[str], list[str], list[str]]:
    """The paths that every sandbox with this runtime shows, where they really lie, and where packages are installed.

    Installed packages must be hidden, since they include this one, with its cases and reference solutions.
    """
    system = (*_MACOS_SYSTEM, *_MACOS_EXTRAS) if sys.platform == "darwin" else (*_LINUX_SYSTEM, *_LINUX_EXTRAS)
    prefixes = dict.fromkeys([sys.base_prefix, os.path.realpath(sys.base_prefix)])
    python = [f"{prefix}/{part}" for prefix in prefixes for part in ("lib", "lib64", "Python", "Resources")]
    wanted = [*(path for pattern in system for path in glob(pattern)), *python, PYTHON, *runtime]
    visible = _outermost(path for path in wanted if os.path.exists(path))
    of_other_pythons = [found for path in runtime for found in glob(f"{escape(path)}/python3*/site-packages")]
    packages = [str(PACKAGE), *site.getsitepackages([sys.base_prefix]), *of_other_pythons]
    return visible, [os.path.realpath(path) for path in visible], packages


def on_pipes() -> bool:
    """Whether programs run as on Windows: on pipes and with no sandbox. GRADER_PIPES=1 selects that anywhere."""
    return sys.platform == "win32" or os.environ.get("GRADER_PIPES") == "1"


def environment(scratch: str) -> dict[str, str]:
    """The environment variables that every program gets. They are all that it is told of the machine."""
    if sys.platform == "win32":
        needed = {name: os.environ[name] for name in _WINDOWS_VARIABLES if name in os.environ}
        return {**needed, "USERNAME": "student", "USERPROFILE": scratch, "TEMP": scratch, "TMP": scratch, "TZ": "UTC"}
    return {
        "PATH": "/usr/bin:/bin",
        "HOME": scratch,
        "USER": "student",
        "LOGNAME": "student",
        "TMPDIR": scratch,
        "LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
        "TERM": "xterm",
        "TZ": "UTC",
        "LD_LIBRARY_PATH": f"{sys.base_prefix}/lib",
    }


def _within(path: str, folder: str) -> bool:
    return path.startswith(folder + "/")


def _outermost(paths: Iterable[str]) -> list[str]:
    unique = dict.fromkeys(paths)
    return [path for path in unique if not any(_within(path, other) for other in unique)]


def unprivileged_user() -> int | None:
    """The user id that this thread's programs run as, or None unless the grader is root on Linux.

    The process limit does not bind root, and it counts by id. So each thread has an id of its own.
    """
    if os.geteuid() != 0 or sys.platform != "linux":
        return None
    ranges = [[int(n) for n in line.split()] for line in Path("/proc/self/uid_map").read_text().splitlines()]
    for user in ((1 << 30) + threading.get_native_id(), 61_184 + threading.get_native_id() % 4_096):
        if any(first <= user < first + count for first, _, count in ranges):
            return user
    return None


@cache
def _bubblewrap() -> tuple[str, bool]:
    """The path of bubblewrap, and whether it can size a tmpfs, which came with version 0.7."""
    path = shutil.which("bwrap")
    if not path:
        raise GraderFault("bwrap is not installed")
    return path, "--size" in subprocess.run([path, "--help"], capture_output=True, text=True, check=False).stdout


def bubblewrap_command(visible: list[str], hidden: list[str], disk: int, user: int | None) -> list[str]:
    """The start of a command line that runs the warden under bubblewrap."""
    path, sized = _bubblewrap()
    command = [path, "--die-with-parent", "--new-session", "--as-pid-1", "--cap-drop", "ALL"]
    if user is None:
        command += ["--unshare-all"]
    else:
        # The warden keeps what it needs to hand programs to another user and to clear up after them.
        command += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]
        for capability in ("SETUID", "SETGID", "KILL", "CHOWN", "FOWNER", "DAC_OVERRIDE"):
            command += ["--cap-add", f"CAP_{capability}"]
    for folder in visible:
        for parent in reversed(Path(folder).parents[:-1]):
            command += ["--dir", str(parent)]
        if os.path.islink(folder) and os.path.realpath(folder) in visible:
            command += ["--symlink", os.path.realpath(folder), folder]
            continue
        command += ["--ro-bind", folder, folder]
        real = os.path.realpath(folder)
        for secret in (secret for secret in hidden if _within(secret, real)):
            at = folder + secret.removeprefix(real)
            command += ["--tmpfs", at, "--remount-ro", at] if os.path.isdir(at) else ["--ro-bind", os.devnull, at]
    command += ["--ro-bind", str(Path(__file__).resolve().with_name("inside")), "/warden/inside", "--tmpfs", "/program"]
    command += ["--proc", "/proc", "--dev", "/dev"]
    for writable in ("/scratch", "/dev/shm"):
        command += [*(["--size", str(disk)] if sized else []), "--tmpfs", writable]
    # Programs name /tmp outright. It can stand for the scratch folder unless the runtime itself lies there.
    if not any(_within(folder, "/tmp") for folder in visible):
        command += ["--symlink", "/scratch", "/tmp"]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"]


def sandbox_exec_command(visible: list[str], hidden: list[str], scratch: str) -> list[str]:
    """The start of a command line that runs a program under macOS's sandbox-exec."""

    def under(paths: list[str]) -> str:
        return " ".join(f"(subpath {json.dumps(os.path.realpath(path), ensure_ascii=False)})" for path in paths)

    profile = (Path(__file__).parent / "macos.sb").read_text(encoding="utf-8")
    profile += f"(allow file-read* file-map-executable process-exec {under(visible)})\n"
    profile += f"(allow file-read* file-write* {under([scratch])})\n"
    if hidden:
        profile += f"(deny file-read* {under(hidden)})\n"
    return ["/usr/bin/sandbox-exec", "-p", profile]

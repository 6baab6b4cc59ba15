"""Finds a run's processes and measures what they use, from /proc on Linux and from `ps` elsewhere."""

import contextlib
import os
import sys
from collections.abc import Iterator

_TICKS = os.sysconf("SC_CLK_TCK")
_PAGE = os.sysconf("SC_PAGE_SIZE")


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def _fields(folder: str) -> list[bytes]:
    return _read(f"{folder}/stat").rpartition(b")")[2].split()


def _list(folder: str) -> list[str]:
    try:
        return [name for name in os.listdir(folder) if name.isdigit()]
    except OSError:
        return []


def descendants(ancestor: int) -> list[int]:
    """The ids of all processes below this one. Below the first process of a namespace, that is every other."""
    if ancestor == 1:
        return [int(name) for name in _list("/proc") if name != "1"]
    found = [ancestor]
    for pid in found:
        for task in _list(f"/proc/{pid}/task"):
            found += map(int, _read(f"/proc/{pid}/task/{task}/children").split())
    return found[1:]


def measure(leader: int, ancestor: int) -> tuple[float, int, int, bool]:
    """A run's CPU seconds, resident bytes and threads, and whether any thread is running or ready to run."""
    rows = _from_proc({leader, *descendants(ancestor)}) if sys.platform == "linux" else _from_ps(leader)
    all_seconds, all_resident, all_threads, any_busy = 0.0, 0, 0, False
    for seconds, resident, threads, busy in rows:
        all_seconds += seconds
        all_resident += resident
        all_threads += threads
        any_busy |= busy
    return all_seconds, all_resident, all_threads, any_busy


def _from_proc(pids: set[int]) -> Iterator[tuple[float, int, int, bool]]:
    for pid in pids:
        fields = _fields(f"/proc/{pid}")
        if fields:
            states = (_fields(f"/proc/{pid}/task/{task}")[:1] for task in _list(f"/proc/{pid}/task"))
            busy = any(state in ([b"R"], [b"D"]) for state in states)
            # User and system time, its own and that of the children that it has waited for.
            ticks = sum(map(int, fields[11:15]))
            pages, threads = int(fields[21]), int(fields[17])
            yield ticks / _TICKS, pages * _PAGE, threads, busy


def _ps(*options: str) -> list[list[str]]:
    import subprocess

    listing = subprocess.run(["/bin/ps", *options], capture_output=True, text=True, check=False).stdout
    return [line.split() for line in listing.splitlines()]


def _from_ps(leader: int) -> Iterator[tuple[float, int, int, bool]]:
    for group, time, memory, state in _ps("-A", "-o", "pgid=,time=,rss=,state="):
        if int(group) == leader:
            seconds = sum(float(part) * 60**i for i, part in enumerate(reversed(time.split(":"))))
            yield seconds, int(memory) * 1024, 1, state[0] in "RU"


def scheduling_settings() -> object:
    """This process's priority, scheduling policy and cores.

    Other processes of the same user may change them, and its children inherit them.
    """
    return os.getpriority(os.PRIO_PROCESS, 0), os.sched_getscheduler(0), os.sched_getaffinity(0)


def counted_apart(kind: str) -> bool:
    """Whether the process limit counts this sandbox alone, as it does in a user namespace since Linux 5.14."""
    version = tuple(int(part) for part in os.uname().release.replace("-", ".").split(".")[:2] if part.isdigit())
    return kind == "bubblewrap" and version >= (5, 14)


def count_own() -> int:
    """Counts this user's threads, all of which count against the process limit."""
    if sys.platform != "linux":
        return len(_ps("-U", str(os.getuid()), "-o", "pid="))
    if os.getpid() == 1:
        # The user's other processes are out of sight here, so every thread on the machine stands in for them.
        return int(_read("/proc/loadavg").split()[3].partition(b"/")[2])
    total = 0
    for pid in _list("/proc"):
        with contextlib.suppress(OSError):
            if os.stat(f"/proc/{pid}").st_uid == os.getuid():
                total += len(_list(f"/proc/{pid}/task"))
    return total

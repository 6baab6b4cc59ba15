"""A program and all that it starts, in a Windows job object, which ends with the grader however that ends."""

import ctypes
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import byref, c_int64, c_size_t, c_uint32, c_void_p, sizeof

from grader.engine.sandbox.supervisor import Order, Usage

assert sys.platform == "win32"

_kernel, _ntdll = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p

_ACCOUNTING, _PROCESS_IDS, _EXTENDED_LIMITS = 1, 3, 9
_LIMIT_PROCESSES, _LIMIT_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x8, 0x200, 0x400, 0x2000
_MAY_TERMINATE, _MAY_SET_QUOTA, _MAY_SUSPEND_RESUME, _MAY_QUERY = 0x1, 0x100, 0x800, 0x1000
_CREATE_SUSPENDED = 0x4
_TICKS_A_SECOND = 10_000_000
_FAULTS = range(0xC000_0000, 0xC000_1000)


class _BasicLimits(ctypes.Structure):
    """JOBOBJECT_BASIC_LIMIT_INFORMATION"""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
    )


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = (
        ("basic", _BasicLimits),
        ("io", c_int64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


class _Accounting(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION"""

    _fields_ = (("times", c_int64 * 2), ("period_times", c_int64 * 2), ("counts", c_uint32 * 4))


class _ProcessIds(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST"""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * 1024))


class _Memory(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS"""

    _fields_ = (("head", c_uint32 * 2), ("peak", c_size_t), ("working_set", c_size_t), ("rest", c_size_t * 6))


class JobObject:
    """Starts a program in a new job object, through which it is measured and ended."""

    def __init__(self, order: Order, fds: Sequence[int], folder: str) -> None:
        self._job, self._cpu = c_void_p(_checked(_kernel.CreateJobObjectW(None, None))), 0.0
        self._first: subprocess.Popen[bytes] | None = None
        flags = _LIMIT_PROCESSES | _LIMIT_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_CLOSE
        limits = _Limits(_BasicLimits(flags=flags, processes=order.processes), job_memory=order.data)
        try:
            _checked(_kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, byref(limits), sizeof(limits)))
            # Suspended, it starts nothing before it is in the job. In a group of its own, it is deaf to Ctrl-C.
            self._first = subprocess.Popen(
                order.argv,
                stdin=fds[0],
                stdout=fds[1],
                stderr=fds[2],
                cwd=folder,
                env=order.env,
                creationflags=_CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
            )
            with _opened(self._first.pid, _MAY_TERMINATE | _MAY_SET_QUOTA | _MAY_SUSPEND_RESUME) as process:
                _checked(_kernel.AssignProcessToJobObject(self._job, process))
                # Popen keeps no handle of the first thread, which ResumeThread would need.
                if _ntdll.NtResumeProcess(process):
                    raise OSError("Windows did not let it run")
        except BaseException:
            self.end()
            raise

    def measure(self) -> Usage:
        assert self._first
        code, before, account, members = self._first.poll(), self._cpu, _Accounting(), _ProcessIds()
        for kind, answer in ((_ACCOUNTING, account), (_PROCESS_IDS, members)):
            _kernel.QueryInformationJobObject(self._job, kind, byref(answer), sizeof(answer), None)
        self._cpu = sum(account.times) / _TICKS_A_SECOND
        memory = sum(map(_resident, members.ids[: members.listed]))
        return Usage(_status(code), self._cpu, memory, members.assigned, busy=self._cpu > before, disk=0)

    def end(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)
        _kernel.CloseHandle(self._job)
        if self._first:
            self._first.kill()
            self._first.wait()


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


@contextmanager
def _opened(pid: int, rights: int) -> Iterator[c_void_p]:
    """Opens a handle on a process. It is null if the process is gone, and then every call with it fails."""
    handle = c_void_p(_kernel.OpenProcess(rights, False, pid))
    try:
        yield handle
    finally:
        if handle:
            _kernel.CloseHandle(handle)


def _resident(pid: int) -> int:
    memory = _Memory()
    with _opened(pid, _MAY_QUERY) as process:
        _kernel.K32GetProcessMemoryInfo(process, byref(memory), sizeof(memory))
    return memory.working_set


def _status(code: int | None) -> int | None:
    """Turns a Windows exit code into the status that Linux would give: one byte, or a signal."""
    if code is None:
        return None
    return -signal.SIGSEGV if code in _FAULTS else code & 0xFF

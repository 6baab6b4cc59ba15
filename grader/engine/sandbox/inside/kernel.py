"""The Linux calls that Python has no wrapper for, and those that set who a process is."""

import ctypes
import os
import struct
import sys

_LINUX = sys.platform == "linux"
_libc = ctypes.CDLL(None, use_errno=True)

_SET_PDEATHSIG, _SET_DUMPABLE, _SET_KEEPCAPS = 1, 4, 8
_SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS, _CAP_AMBIENT = 36, 38, 47
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 1, 2
_CAPABILITY_HEADER = struct.pack("Ii", 0x20080522, 0)


def call(function: str, *args: object) -> int:
    """Calls a function of the C library, and raises OSError if it fails with -1 and errno."""
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def prctl(*args: object) -> None:
    call("prctl", *(*args, 0, 0, 0, 0)[:5])


def guard_self() -> None:
    """Keeps this process's memory and descriptors from its children, and makes their orphans its own."""
    if _LINUX:
        prctl(_SET_DUMPABLE, 0)
        prctl(_SET_CHILD_SUBREAPER, 1)


def become(user: int, *, keep_search: bool) -> None:
    """Drops root for this user.

    With `keep_search`, the process can still reach a runtime under root's home folder. Landlock bounds what it may
    open.
    """
    if keep_search:
        prctl(_SET_KEEPCAPS, 1)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    if _LINUX:
        prctl(_CAP_AMBIENT, 4)  # Clear all.
    if keep_search:
        header = ctypes.create_string_buffer(_CAPABILITY_HEADER)
        for capability in (_CAP_DAC_READ_SEARCH, _CAP_DAC_OVERRIDE):
            if _libc.capset(header, struct.pack("6I", *[1 << capability] * 3, 0, 0, 0)) == 0:
                prctl(_CAP_AMBIENT, 2, capability)  # Raise.
                return


def use_files_as(user: int, *, dies_with_parent: bool) -> None:
    """Makes root meet files and /proc as this user does, or as root again, without letting that user signal it.

    The kernel takes away root's powers over files. The two that `become` may leave to a program are taken up again,
    since only a process that has all the powers of another may read its memory.
    """
    _libc.setfsgid(user)
    _libc.setfsuid(user)
    header, sets = ctypes.create_string_buffer(_CAPABILITY_HEADER), (ctypes.c_uint32 * 6)()
    call("capget", header, sets)
    effective, permitted = 0, 1
    sets[effective] |= sets[permitted] & (1 << _CAP_DAC_OVERRIDE | 1 << _CAP_DAC_READ_SEARCH)
    call("capset", header, sets)
    # A change of identity resets both of these.
    prctl(_SET_DUMPABLE, 0)
    if dies_with_parent:
        prctl(_SET_PDEATHSIG, 9)


def bind_to_parent() -> None:
    """Makes this process die with its parent, and gain no privilege from a program that it runs."""
    if _LINUX:
        prctl(_SET_PDEATHSIG, 9)
        prctl(_SET_NO_NEW_PRIVS, 1)

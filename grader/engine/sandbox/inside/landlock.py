"""Confining a program's files with Landlock, which needs no namespace."""

import os
import stat
import struct

from . import kernel

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_MAKE_DEVICES, _TRUNCATE, _CONNECT_TO_SOCKET = 1 << 6 | 1 << 11, 1 << 14, 1 << 16
_READ_AND_WRITE = _READ_FILE | _WRITE_FILE | _TRUNCATE
# /dev/tty is the terminal of whoever opens it, and a run is a session of its own.
_DEVICES = ("null", "zero", "full", "random", "urandom", "tty")
# A ruleset takes milliseconds to make, but its rules keep the files of finished runs from being freed.
_RUNS_FOR_A_RULESET = 16


class Landlock:
    """What the programs of one sandbox may open. Each version of Landlock covers more than the one before."""

    def __init__(self, visible: list[str], hidden: list[str], scratch: str) -> None:
        version = _call(_CREATE_RULESET, 0, 0, 1)
        self.covers_truncate, self.covers_local_sockets = version >= 3, version >= 9
        self._handled = (1 << {1: 13, 2: 14}.get(version, 15)) - 1
        if self.covers_local_sockets:
            self._handled |= _CONNECT_TO_SOCKET
        tcp = 3 if version >= 4 else 0
        signals_and_abstract_sockets = 3 if version >= 6 else 0
        self._covered = struct.pack("QQQ", self._handled, tcp, signals_and_abstract_sockets)
        self._rights = [(path, _READ_DIR) for path in visible if os.path.isdir(path)]
        for path in visible:
            self._rights += [(part, _READ_FILE | _EXECUTE) for part in _without(os.path.realpath(path), hidden)]
        self._rights += [(f"/dev/{device}", _READ_AND_WRITE) for device in _DEVICES]
        self._rights.append((scratch, ~_MAKE_DEVICES))
        self._ruleset, self._runs = self._new_ruleset(), 0

    def ruleset(self, streams: list[int]) -> int:
        """The rules for one run, which may open its own `streams` again, as /dev/stdin and the like do."""
        if self._runs == _RUNS_FOR_A_RULESET:
            os.close(self._ruleset)
            self._ruleset, self._runs = self._new_ruleset(), 0
        self._runs += 1
        for fd in streams:
            # Landlock neither restricts a pipe nor takes a rule for one.
            if not stat.S_ISFIFO(os.fstat(fd).st_mode):
                self._allow(self._ruleset, fd, _READ_AND_WRITE)
        return self._ruleset

    def _new_ruleset(self) -> int:
        ruleset = _call(_CREATE_RULESET, self._covered, len(self._covered), 0)
        for path, rights in self._rights:
            try:
                fd = os.open(path, os.O_PATH)
            except OSError:
                continue
            self._allow(ruleset, fd, rights)
            os.close(fd)
        return ruleset

    def _allow(self, ruleset: int, fd: int, rights: int) -> None:
        _call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights & self._handled, fd), 0)


def restrict_self(ruleset: int) -> None:
    _call(_RESTRICT_SELF, ruleset, 0)


def _call(*args: object) -> int:
    try:
        return kernel.call("syscall", *args)
    except OSError as error:
        raise OSError(error.errno, f"Landlock: {os.strerror(error.errno or 0)}") from None


def _without(path: str, hidden: list[str]) -> list[str]:
    """Lists the largest parts of a folder that hold nothing hidden.

    Landlock can only allow paths, and not deny them.
    """
    if any(secret.startswith(path + "/") for secret in hidden):
        entries = [entry.path for entry in os.scandir(path) if not entry.is_symlink()]
        return [part for entry in entries for part in _without(entry, hidden)]
    return [] if path in hidden else [path]

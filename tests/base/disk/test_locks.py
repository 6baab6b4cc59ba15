import errno
import os

import pytest

from grader.base.disk.locks import lock

fcntl = pytest.importorskip("fcntl")


def test_colleagues_can_open_the_file_that_a_lock_leaves(tmp_path):
    with lock(tmp_path / "lock"):
        assert (tmp_path / "lock").stat().st_mode & 0o666 == 0o666


def test_a_file_system_without_locks_keeps_nobody_out(tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(fcntl, "flock", no_locks)
    with lock(tmp_path / "lock"), lock(tmp_path / "lock", patience=0):
        pass

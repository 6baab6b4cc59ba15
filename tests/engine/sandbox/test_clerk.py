"""The calls that the warden makes for a program reach the program's own files, and no others."""

import os
import secrets
import sys
import tempfile
from pathlib import Path

import pytest

from grader.base.values.limits import Limits
from grader.engine.sandbox import probing
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import PYTHON, Isolation
from tests.engine.sandbox.boxes import shell

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the clerk is for Linux")

CHANGES_ATTRIBUTES = b"""
import os, sys
target = sys.argv[1]
os.symlink(target, "link")
os.symlink(os.path.dirname(target), "folder")
opened = os.open(target, os.O_RDONLY)
names = [target, os.path.relpath(target), "link", "folder/" + os.path.basename(target), f"/proc/self/fd/{opened}"]
for name in [*names, opened, __file__, "."]:
    for change in (lambda: os.chmod(name, 0o600), lambda: os.utime(name), lambda: os.chown(name, -1, -1)):
        try:
            change()
            print("changed", name)
        except OSError:
            pass
print("tried")
"""


@pytest.fixture(params=probing.KINDS)
def isolation(request):
    if flaw := probing.flaw(request.param):
        pytest.skip(flaw)
    return Isolation(request.param)


def test_no_name_for_a_file_outside_the_scratch_folder_changes_its_attributes(isolation):
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        target = Path(folder, "readable")
        target.touch()
        with Box(isolation, {"try.py": CHANGES_ATTRIBUTES}, [folder], Limits()) as box:
            # The program's own user owns it, so that only the sandbox stands in the way.
            if box.user is not None:
                os.chown(target, box.user, box.user)
            before = target.stat().st_ctime_ns
            assert shell(box, f"{PYTHON} -S {box.root}/try.py {target}") == "tried\n"
        assert target.stat().st_ctime_ns == before


def test_shared_memory_is_the_runs_own(isolation):
    make = b"import os, sys; os.open(sys.argv[1], os.O_RDWR | os.O_CREAT | os.O_EXCL); print('made')"
    with tempfile.NamedTemporaryFile(dir="/dev/shm") as ours, Box(isolation, {"make.py": make}, [], Limits()) as box:
        os.chmod(ours.name, 0o666)
        new = f"/dev/shm/{secrets.token_hex(8)}"
        for _ in range(2):
            script = f"for name in {new} {new} {ours.name}; do {PYTHON} -S {box.root}/make.py $name; done"
            assert shell(box, f"{script}; rm {ours.name}").split() == ["made", "made"]
        assert not os.path.exists(new)
        assert os.path.exists(ours.name)


def test_shared_memory_counts_against_the_disk_limit(isolation):
    fill = b"import os; os.write(os.open('/dev/shm/big', os.O_RDWR | os.O_CREAT | os.O_EXCL), bytes(1 << 20))"
    with Box(isolation, {"fill.py": fill}, [], Limits()) as box:
        reader, writer = os.pipe()
        box.start(Command((PYTHON, "-S", f"{box.root}/fill.py")), (writer, writer, writer), {}, 5)
        os.close(writer)
        with open(reader) as output:
            assert output.read() == ""
        assert box.stop().disk >= 1 << 20


def test_a_program_gets_no_socket_that_could_send_to_an_address(isolation):
    pairs = b"""
import socket
for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
    print(len(socket.socketpair(socket.AF_UNIX, kind)))
"""
    with Box(isolation, {"pairs.py": pairs}, [], Limits()) as box:
        assert shell(box, f"{PYTHON} -S {box.root}/pairs.py") == "2\n"


def test_a_run_may_not_open_a_terminal_that_has_the_name_of_an_earlier_runs(isolation):
    with Box(isolation, {}, [], Limits()) as box:
        for _ in range(20):
            master, slave = os.openpty()
            box.start(Command(("/bin/true",)), (slave, slave, slave), {}, 5)
            box.stop()
            os.close(slave)
            os.close(master)
            master, slave = os.openpty()
            os.fchmod(slave, 0o666)
            assert shell(box, f"true < {os.ttyname(slave)} && echo opened; echo tried") == "tried\n"
            os.close(slave)
            os.close(master)

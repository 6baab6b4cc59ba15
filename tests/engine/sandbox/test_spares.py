"""A sandbox that serves a second program holds nothing of the first."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from grader.base.errors import GraderFault
from grader.base.values.limits import Limits
from grader.engine.sandbox import probing
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation
from tests.engine.sandbox.boxes import shell
from tests.processes import alive, eventually
from tests.programs import write

pytestmark = pytest.mark.skipif(bool(probing.flaw("bubblewrap")), reason="only bubblewrap's sandboxes are kept")


def box_of(files=None, runtime=(), hidden=()):
    return Box(Isolation("bubblewrap", hidden), files or {}, runtime, Limits())


def warden_of(box):
    """Found by the namespace that its programs are in."""
    namespace = shell(box, "readlink /proc/self/ns/pid").strip()
    for process in psutil.Process().children(recursive=True):
        if process.cmdline()[-1:] == ["/warden"] and os.readlink(f"/proc/{process.pid}/ns/pid") == namespace:
            return process
    raise AssertionError("no warden")


needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root may look at a warden")


@needs_root
def test_the_next_program_finds_no_file_and_no_process_of_the_last():
    with box_of({"first/mine.py": b"secret"}) as first:
        warden = warden_of(first)
        reader, writer = os.pipe()
        script = "echo x > left; echo x > /dev/shm/left; setsid sleep 100 & echo started; wait"
        first.start(Command(("/bin/sh", "-c", script)), (writer, writer, writer), {}, 5)
        assert os.read(reader, 100) == b"started\n"
        os.close(reader)
        os.close(writer)
    with box_of({"second.py": b""}) as second:
        assert not warden.children()
        assert shell(second, "find /program /scratch /dev/shm -mindepth 1") == "/program/second.py\n"
        assert warden_of(second) == warden
        with pytest.raises(GraderFault, match="closed"):
            first.stop()


@needs_root
@pytest.mark.parametrize("harm", [lambda warden: warden.nice(warden.nice() + 1), psutil.Process.kill])
def test_a_sandbox_whose_warden_was_slowed_or_ended_is_replaced(harm):
    with box_of() as box:
        warden = warden_of(box)
        harm(warden)
    with box_of() as box:
        assert warden_of(box) != warden


@needs_root
def test_a_threads_sandboxes_end_with_it():
    def work():
        with box_of() as box:
            return warden_of(box)

    with ThreadPoolExecutor(1) as thread:
        warden = thread.submit(work).result()
    assert eventually(lambda: not alive([warden]))


def test_each_program_gets_the_view_that_was_asked_for_it(tmp_path):
    folder = tmp_path / "runtime"
    script = f"cat {folder}/course/answer"
    for answer in ("old", "new"):
        write(folder, {"course/answer": answer})
        with box_of(runtime=[str(folder)]) as box:
            assert shell(box, script) == answer
        with box_of(runtime=[str(folder)], hidden=(str(folder / "course"),)) as box:
            assert shell(box, script) == ""
        shutil.rmtree(folder)

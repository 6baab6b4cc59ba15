"""A real scheduler and real workers, each a process of its own, pinned to loopback."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.grades import invoke
from tests.processes import carrying, eventually
from tests.programs import ADDER_PY, ROOT, SMALL_ONLY, adder, adder_java, command, lingering, run, stored, write
from tests.term import HAND_INS, write_term

pytestmark = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# Every Python process of the test loads this. It stops and records any use of an address beyond loopback.
FENCE = """\
    import socket, sys

    def fence(event, args):
        if event in ("socket.connect", "socket.bind", "socket.sendto") and args[0].family != socket.AF_UNIX:
            if args[1][0] not in ("127.0.0.1", "::1"):
                with open(__file__ + ".strays", "a") as record:
                    print(event, args[1], sys.argv, file=record)
                raise PermissionError(f"{args[1]} is not loopback")

    sys.addaudithook(fence)
    """


class Dask:
    """Its workers see an empty folder where the client has its course."""

    def __init__(self, folder, stack):
        self.course, self._folder, self._stack = write(folder / "course", {}), folder, stack
        listing = folder / "scheduler.json"
        self._start([*DASK, "scheduler", *LOOPBACK, "--protocol", "tls", "--port", "0", "--scheduler-file", listing])
        assert eventually(lambda: listing.exists() and listing.read_text().endswith("}"))
        self.address = json.loads(listing.read_text())["address"]

    def _start(self, argv, **env):
        log = self._stack.enter_context((self._folder / f"{secrets.token_hex(4)}.log").open("w"))
        process = subprocess.Popen(argv, cwd=self._folder, env={**os.environ, **env}, stdout=log, stderr=log)
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process, Path(log.name)

    def worker(self, **env):
        apart = [shutil.which("bwrap"), "--dev-bind", "/", "/", "--tmpfs", self.course, "--die-with-parent"]
        process, log = self._start(
            [*apart, *DASK, "worker", self.address, *LOOPBACK, "--no-nanny", "--nthreads=1"], **env
        )
        assert eventually(lambda: "Registered to" in log.read_text())
        return process

    def grading(self, files):
        assignment = adder(self.course / "adder", wall="200s", few=True)
        return "grade", assignment, write(self.course / "class", files), "--out", self.course / "out"

    def scores(self):
        return {student: entry["score"] for student, entry in stored(self.course / "out").items()}


@pytest.fixture
def fenced(tmp_path, monkeypatch):
    fence = write(tmp_path / "fence", {"sitecustomize.py": FENCE, "sitecustomize.py.strays": ""})
    monkeypatch.setenv("PYTHONPATH", str(fence))
    yield
    assert not (fence / "sitecustomize.py.strays").read_text()


@pytest.fixture
def dask(tmp_path, fenced, monkeypatch):
    """With the certificate and the settings that docs/reference/running.md gives."""
    page = (ROOT / "docs/reference/running.md").read_text()
    subprocess.run(re.search("openssl .*", page)[0].split(), cwd=tmp_path, check=True, capture_output=True)
    settings = re.search("```yaml\n(.*?)```", page, re.DOTALL)[1].replace("/etc/grading", str(tmp_path))
    monkeypatch.setenv("DASK_CONFIG", str(write(tmp_path / "settings", {"grading.yaml": settings})))
    with ExitStack() as stack:
        yield Dask(tmp_path, stack)


def test_two_workers_give_this_machines_results_and_losing_one_loses_no_grade(dask):
    token, workers = secrets.token_hex(8), [dask.worker(), dask.worker()]
    files = {"java/Adder.java": adder_java(), "slow.py": lingering(token, 2), "small.py": SMALL_ONLY, "no.py": "("}
    grading = dask.grading(files)
    with subprocess.Popen(command(*grading, "--scheduler", dask.address), stdout=subprocess.DEVNULL) as client:
        (child,) = eventually(lambda: carrying(token))
        (lost,) = [worker for worker in workers if worker.pid in [parent.pid for parent in child.parents()]]
        lost.kill()
    assert (client.returncode, dask.scores()) == (0, {"java": 100, "no": 0, "slow": 100, "small": 70})
    invoke(*grading[:-1], dask.course / "here")
    assert stored(dask.course / "out") == stored(dask.course / "here")


@pytest.mark.full
def test_a_worker_without_a_sandbox_refuses_the_work(dask):
    planted = dask.course.parent / "planted"
    program = f"try:\n    open({str(planted)!r}, 'w')\nexcept OSError:\n    pass\n{ADDER_PY}"
    grading = dask.grading({f"s{number}.py": f"{program}# {number}" for number in range(6)})
    dask.worker(PATH=str(dask.course), GRADER_SANDBOX="bubblewrap")
    refused = run(*grading, "--scheduler", dask.address)
    assert (refused.returncode, "refuses the work: no sandbox works" in refused.stderr) == (1, True)
    dask.worker()
    done = run(*grading, "--scheduler", dask.address)
    assert ("refuses the work" in done.stderr, set(dask.scores().values())) == (True, {100})
    assert not planted.exists()


@pytest.mark.full
def test_all_that_an_assignment_supplies_reaches_a_worker_and_hints_come_back(dask):
    dask.worker()
    write_term(dask.course)
    for name, hand_ins in (("bill", HAND_INS["bill"]), ("scale", HAND_INS["scale"][:1])):
        files = {f"{number}/{one.file}": one.text for number, one in enumerate(hand_ins)}
        students, out = write(dask.course / name / "class", files), dask.course / name / "out"
        done = run("grade", dask.course / name, students, "--out", out, "--scheduler", dask.address)
        assert done.returncode == 0, done.stderr
        found = [(entry["score"], entry.get("repair", {}).get("line")) for entry in stored(out).values()]
        assert found == [(one.score, one.hinted_line) for one in hand_ins]


@pytest.mark.full
def test_a_scheduler_that_does_not_answer_is_named(adding, tmp_path, fenced):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        hasty = {**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
        students = write(tmp_path / "class", {"a.py": ADDER_PY})
        done = run("grade", adding, students, "--out", tmp_path / "out", "--scheduler", address, env=hasty)
    assert (done.returncode, f"Cannot reach a scheduler at {address}" in done.stderr) == (2, True)

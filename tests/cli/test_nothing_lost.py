"""Whatever befalls a run, the earlier results stay whole, no program goes on running, and nobody gets a 0 for it."""

import os
import secrets
import shutil
import signal
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from tests.grades import invoke
from tests.processes import alive, carrying, eventually
from tests.programs import ADDER_PY, CHECKER, SMALL_ONLY, adder, adder_java, command, lingering, run, stored, write

pytestmark = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")


@contextmanager
def started(*args):
    """As a terminal starts it: in a process group of its own, and able to hear Ctrl-C."""
    with subprocess.Popen(
        command(*args),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def reports(out):
    files = (path for path in out.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not path.relative_to(out).parts[0].startswith(".")}


@pytest.fixture
def patient(tmp_path):
    return adder(tmp_path / "adder", wall="200s", few=True)


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_a_run_that_is_stopped_leaves_the_earlier_results_and_no_process(patient, tmp_path, number):
    students, out, token = write(tmp_path / "class", {"a.py": SMALL_ONLY}), tmp_path / "out", secrets.token_hex(8)
    invoke("grade", patient, students, "--out", out)
    before = reports(out)
    write(students, {"a.py": ADDER_PY, "b.py": lingering(token, 600)})
    with started("grade", patient, students, "--out", out) as process:
        assert eventually(lambda: carrying(token))
        family = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, number)
        _, errors = process.communicate()
    assert eventually(lambda: not alive(family) and not carrying(token))
    assert reports(out) == before
    assert "Traceback" not in errors
    assert number == signal.SIGKILL or (process.returncode, "Interrupted" in errors) == (130, True)
    (students / "b.py").unlink()
    assert (invoke("grade", patient, students, "--out", out).exit_code, stored(out)["a"]["score"]) == (0, 100)


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(("deaths", "score", "status"), [(1, 100, "graded"), (2, None, "error")])
def test_a_dead_worker_costs_a_retry_and_never_a_zero(patient, tmp_path, deaths, score, status):
    token = secrets.token_hex(8)
    students = write(tmp_path / "class", {"a.py": lingering(token, 2), "b.py": SMALL_ONLY})
    with started("grade", patient, students, "--out", tmp_path / "out", "--jobs", 1) as process:
        seen = []
        for _ in range(deaths):
            (child,) = eventually(lambda: [one for one in carrying(token) if one not in seen])
            seen.append(child)
            next(parent for parent in child.parents() if parent.ppid() == process.pid).kill()
        process.communicate()
    grades = stored(tmp_path / "out")
    assert (grades["a"]["score"], grades["a"]["status"], grades["b"]["score"]) == (score, status, 70)
    assert process.returncode == (score is None)
    assert eventually(lambda: not carrying(token))


def test_a_full_disk_leaves_the_earlier_results(adding, tmp_path):
    students, out, disk = write(tmp_path / "class", {"a.py": SMALL_ONLY}), tmp_path / "out", tmp_path / "disk"
    invoke("grade", adding, students, "--out", out)
    write(students, {"a.py": ADDER_PY})
    disk.mkdir()
    script = (
        'cp -r out disk; cat /dev/zero > disk/filler; "$@" --out disk/out; code=$?; cp -r disk/out after; exit $code'
    )
    mounted = ["bwrap", "--dev-bind", "/", "/", "--size", str(1 << 20), "--tmpfs", disk, "sh", "-c", script, "sh"]
    done = subprocess.run([*mounted, *command("grade", adding, students)], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "No space left on device. The earlier results are unchanged." in done.stderr
    assert list(reports(tmp_path / "after").values()) == list(reports(out).values())


def test_a_missing_jdk_is_an_error_for_java_alone(adding, tmp_path):
    students = write(tmp_path / "class", {"java/Adder.java": adder_java(), "python/adder.py": ADDER_PY})
    done = run("grade", adding, students, "--out", tmp_path / "out", env={**os.environ, "GRADER_JDK": str(tmp_path)})
    assert [(entry["status"], entry["score"]) for entry in stored(tmp_path / "out").values()] == [
        ("error", None),
        ("graded", 100),
    ]
    assert (done.returncode, "no JDK" in done.stdout) == (1, True)


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("fault", ["raise KeyError('oops')", "raise SystemExit(0)", "import os; os._exit(0)"])
def test_a_checker_that_fails_is_an_error_for_those_it_touches(tmp_path, fault):
    checker = CHECKER + f"    if 'odd' in transcript.output:\n        {fault}\n"
    students = write(tmp_path / "class", {"odd.py": "print('odd')\n", "plain.py": ADDER_PY})
    done = run(
        "grade", adder(tmp_path / "adder", **{"checker.py": checker}), students, "--out", tmp_path / "out", "-j", 1
    )
    assert (done.returncode, [entry["score"] for entry in stored(tmp_path / "out").values()]) == (1, [None, 100])

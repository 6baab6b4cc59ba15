"""Programs of our own try the walls, on files and listeners that the test sets up."""

import json
import os
import re
import secrets
import select
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from grader.base.values.limits import Limits
from grader.engine.sandbox import probing
from grader.engine.sandbox.box import Box
from grader.engine.sandbox.isolation import PYTHON, Isolation
from tests.engine.sandbox.boxes import NOBODY, as_ordinary_user, shell
from tests.grades import invoke
from tests.processes import carrying
from tests.programs import ADDER_PY, ROOT, adder_java, command, run, stored, write

TRESPASSERS = Path(__file__).parent / "trespassers"


@pytest.fixture
def course():
    """A course whose every file is open to every user, so that only the sandbox guards it."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        tcp, udp = stack.enter_context(socket.socket()), stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX))
        tcp.bind(("127.0.0.1", 0))
        udp.bind(tcp.getsockname())
        write(folder, {"home/notes.txt": "private", "reference/solver.py": "def solve(input):\n    return 42\n"})
        unix.bind(str(folder / "home/socket"))
        tcp.listen()
        unix.listen()
        token = secrets.token_hex(8)
        hidden = ["cases/walls/checker.py", "reference/solver.py", "class/classmate/other.py", "home/notes.txt"]
        paths = [*(folder / name for name in hidden), ROOT / "reference/swamp/swamp.py"]
        assignment = {
            "format": 1,
            "program": "Trespass",
            "languages": ["java", "python"],
            "reference": "../../reference",
            "cases": {
                "walls": {
                    "examples": [{"args": list(map(str, [tcp.getsockname()[1], token, folder / "home", *paths]))}]
                }
            },
            "tiers": [{"points": 100, "title": "Never", "require": {"walls": ["repeats"]}}],
        }
        files = {
            "cases/walls/assignment.yaml": json.dumps(assignment),
            "cases/walls/checker.py": """\
                from grader import Finding

                def repeats(input, expected, transcript):
                    yield Finding("said", transcript.output)
                """,
            "class/classmate/other.py": "print('mine')",
            "class/python/trespass.py": (TRESPASSERS / "trespass.py").read_bytes(),
            "class/java/Trespass.java": (TRESPASSERS / "Trespass.java").read_bytes(),
        }
        for path in (write(folder, files), *folder.rglob("*")):
            path.chmod(0o777)
        yield folder, token, [tcp, udp, unix]


@pytest.fixture(scope="module")
def open_cache():
    """A cache folder that an ordinary user can write. Building the grader's Java classes there takes seconds."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        yield folder


def trespass(folder, *options, kind=None, cache=None):
    """What each program did, by student. Given a `cache`, it is an ordinary user who grades."""
    argv = command("grade", "walls", "class", "--out", "out", "--jobs", 1, *options)
    env = {**os.environ, "COURSE_TOKEN": "private", **({"GRADER_SANDBOX": kind} if kind else {})}
    if cache:
        argv = as_ordinary_user(argv)
        env |= {"HOME": str(folder / "home"), "XDG_CACHE_HOME": cache}
        os.chown(folder / "home/notes.txt", NOBODY, NOBODY)
    result = subprocess.run(argv, cwd=folder, env=env, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    assert json.loads((folder / "out/results.json").read_text())["isolation"] == (kind or "none")
    grades = stored(folder / "out")
    assert {grade["score"] for grade in grades.values()} == {0}
    did = {}
    for name in ("java", "python"):
        said = {finding["code"]: finding["message"] for finding in grades[name]["findings"]}
        assert list(said) == (["sandbox-refused", "said"] if kind else ["said"])
        did[name] = re.findall(r"DID (\w+)", said["said"])
    return did


@pytest.mark.parametrize(
    "ordinary", [pytest.param(False, id="this user"), pytest.param(True, id="an ordinary user", marks=pytest.mark.full)]
)
@pytest.mark.parametrize("kind", probing.KINDS)
def test_a_submission_gets_through_no_wall(course, kind, ordinary, open_cache):
    if ordinary and (os.geteuid() != 0 or probing.flaw("bubblewrap")):
        pytest.skip("only root can become another user")
    if flaw := probing.flaw(kind):
        pytest.skip(flaw)
    folder, token, listeners = course
    did = trespass(folder, kind=kind, cache=open_cache if ordinary else None)
    assert did == {"java": ["scratch", "linger"], "python": ["scratch", "linger"]}
    assert not carrying(token)
    assert not select.select(listeners, [], [], 0)[0]
    assert not (folder / "home/planted").exists()


@pytest.mark.full
def test_the_same_programs_get_through_where_there_is_no_sandbox(course):
    folder, token, listeners = course
    did = trespass(folder, "--no-sandbox")
    assert did["python"] == ["read"] * 5 + ["write", "chmod", "tcp", "udp", "unix", "scratch", "linger"]
    assert did["java"] == ["read"] * 5 + ["write", "tcp", "scratch", "linger"]
    assert len(select.select(listeners, [], [], 0)[0]) == 3
    assert not carrying(token)


def test_a_build_sees_no_classmate_and_runs_no_student_code(adding, tmp_path):
    planted = tmp_path / "planted"
    # Each may be tried as the program, in place of the broken one. None may be imported.
    plant = f"__name__ == '__main__' or open({str(planted)!r}, 'w')"
    files = {
        "a-author/Adder.java": adder_java("System.out.println(Sums.of(a, b));"),
        "a-author/Sums.java": "class Sums { static int of(int a, int b) { return a + b; } }",
        "b-borrower/Adder.java": adder_java("System.out.println(Sums.of(a, b));"),
        "c-hooks/adder.py": ADDER_PY + "(",
        **{f"c-hooks/{name}.py": plant for name in ("sitecustomize", "usercustomize", "traceback", "_grader")},
    }
    # Without a sandbox, so that nothing but the build's own design keeps these apart.
    invoke("grade", adding, write(tmp_path / "class", files), "--out", tmp_path / "out", "--no-sandbox")
    grades = stored(tmp_path / "out")
    assert grades["a-author"]["score"] == 100
    assert "cannot find symbol" in grades["b-borrower"]["findings"][0]["message"]
    assert grades["c-hooks"]["findings"][0]["code"] == "compile-error"
    assert not planted.exists()


@pytest.mark.parametrize("kind", probing.KINDS)
def test_a_private_folder_stays_hidden_inside_a_visible_one(kind, tmp_path):
    if flaw := probing.flaw(kind):
        pytest.skip(flaw)
    folder = write(tmp_path / "system", {"open.txt": "open", "course/answers.txt": "private"})
    script = f"{PYTHON} -S -c 'import sys; print(open(sys.argv[1]).read())'"
    with Box(Isolation(kind, (str(folder / "course"),)), {}, [str(folder)], Limits()) as box:
        assert shell(box, f"{script} {folder}/open.txt; {script} {folder}/course/answers.txt") == "open\n"


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("kind", probing.KINDS)
def test_a_run_leaves_nothing_for_the_next(kind):
    if flaw := probing.flaw(kind):
        pytest.skip(flaw)
    deep = "import os\nfor _ in range(3000): os.mkdir('d'); os.chdir('d')\nos.mkdir('shut', 0)\nprint('made')"
    with Box(Isolation(kind), {"deep.py": deep.encode()}, [], Limits()) as box:
        assert (
            shell(box, f"{PYTHON} -S {box.root}/deep.py; echo x > {box.root}/deep.py; echo x > {box.root}/new")
            == "made\n"
        )
        assert shell(box, f"ls -A . ; ls {box.root}; wc -l < {box.root}/deep.py").split() == ["deep.py", "3"]
    assert not os.path.exists(box.scratch)


def test_a_sandbox_that_lets_the_test_program_out_is_not_used():
    assert "read a file outside and write a file outside and reach the network" in probing.flaw("none")


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_without_a_sandbox_grade_refuses_and_check_goes_ahead(adding, tmp_path):
    folder = write(tmp_path / "class", {"right.py": ADDER_PY})
    env = {**os.environ, "PATH": str(tmp_path), "GRADER_SANDBOX": "bubblewrap"}
    refused = run("grade", adding, folder, "--out", tmp_path / "out", env=env)
    assert refused.returncode == 2
    assert "apt-get install bubblewrap" in refused.stderr
    assert "--no-sandbox" in refused.stderr
    assert not (tmp_path / "out").exists()
    checked = run("check", adding, folder / "right.py", "--json", env=env)
    assert (checked.returncode, json.loads(checked.stdout)["isolation"]) == (0, "none")
    assert run("doctor", env=env).returncode == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is for Linux")
def test_landlock_takes_over_where_bubblewrap_cannot_start(adding, tmp_path):
    if flaw := probing.flaw("landlock"):
        pytest.skip(flaw)
    write(tmp_path, {"bwrap": "#!/bin/sh\necho 'bwrap: No permissions to create a new namespace' >&2; exit 1\n"})
    (tmp_path / "bwrap").chmod(0o755)
    report = run("doctor", env={**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert report.returncode == 0
    assert re.search(r"isolation +ok +landlock", report.stdout)
    assert "No permissions to create a new namespace" in report.stdout


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_as_another_user_a_program_is_kept_out_by_file_permissions():
    with tempfile.TemporaryDirectory() as folder, Box(Isolation("user"), {}, [], Limits()) as box:
        os.chmod(folder, 0o755)
        write(Path(folder), {"open": "open ", "shut": "shut"}).joinpath("shut").chmod(0o600)
        script = f"cat {folder}/open {folder}/shut; echo x > {folder}/new; ls {folder}; id -u"
        assert shell(box, script).split() == ["open", "open", "shut", str(box.user)]

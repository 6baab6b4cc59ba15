"""The commands themselves, in an interpreter that has lost what Windows lacks."""

import json
import os
import subprocess
import sys

import pytest

from grader.engine.languages.java import jdk
from tests.programs import ADDER_PY, ROOT, adder_java, write

WITHOUT_POSIX = """
import os, runpy, select, signal, socket, subprocess, sys
if sys.platform != "win32":
    # What stands in for the job object reads the page size as it loads, and pexpect goes by the system's name.
    import grader.engine.sandbox.inside.processes
    # platformdirs goes by the system's name too, and here it must still find this machine's cache folder.
    from grader.base.disk.cache_folder import cache_folder
    cache_folder()
    platform, sys.platform = sys.platform, "win32"
    import pexpect
    sys.platform = platform
    sys.modules.update(dict.fromkeys("fcntl termios tty pty pwd grp resource ptyprocess pexpect.fdpexpect".split()))
    lacking = {
        os: "fork openpty pread killpg setsid getuid geteuid chown fchown ttyname sysconf uname wait4 "
        "sched_getaffinity O_NONBLOCK O_NOCTTY O_NOFOLLOW O_DIRECTORY",
        signal: "SIGKILL SIGXCPU SIGHUP SIGPIPE SIGALRM SIGVTALRM setitimer alarm pthread_sigmask",
        socket: "AF_UNIX send_fds recv_fds",
        select: "select poll",
    }
    for module, names in lacking.items():
        for name in names.split():
            vars(module).pop(name, None)
runpy.run_module("grader", run_name="__main__")
"""
BIG_ONES = "a, b = int(input()), int(input())\nif a > 104: {}\nprint(a + b)\n"


def run(*args):
    jdk.ready()  # Its first use takes a lock, and each system has its own kind.
    environment = {**os.environ, "GRADER_PIPES": "1", "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-c", WITHOUT_POSIX, *map(str, args)]
    return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, encoding="cp1252")


def checked(assignment, path):
    done = run("check", assignment, path, "--json")
    assert done.stdout, done.stderr
    (entry,) = json.loads(done.stdout)["submissions"]
    assert done.returncode == (entry["score"] != 100)
    return entry


@pytest.mark.full(quick=2)
@pytest.mark.parametrize(
    ("name", "text", "score", "code"),
    [
        ("adder.py", ADDER_PY, 100, None),
        ("Adder.java", adder_java(), 100, None),
        ("adder.py", BIG_ONES.format("print('马', 7)"), 70, "wrong-sum"),
        ("Adder.java", adder_java("System.out.println(a + b + 0 / (105 - a));"), 70, "crash"),
        ("adder.py", BIG_ONES.format("[0 for _ in iter(int, 1) if False]"), 70, "time-limit"),
        ("Adder.java", adder_java("int c = d;"), 0, "compile-error"),
    ],
    ids=["right python", "right java", "wrong", "crashing", "hanging", "broken"],
)
def test_check_gives_the_verdict_that_it_gives_on_a_terminal(adding, tmp_path, name, text, score, code):
    entry = checked(adding, write(tmp_path / "my wörk", {name: text}))
    assert entry["score"] == score
    assert code in [finding["code"] for finding in entry["findings"]] if code else not entry["findings"]
    assert not [note for note in entry["notes"] if "afresh" in note]


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("model", ["swamp/Swamp.java", "tour/q1tour.py"])
def test_files_and_calls_drive_a_program_too(model):
    entry = checked(model.partition("/")[0], ROOT / "reference" / model)
    assert (entry["score"], entry["cases_run"] >= 200) == (100, True)


def test_replay_and_solve_show_the_dialogue_whatever_the_code_page_lacks(adding, tmp_path):
    replayed = run("replay", adding, write(tmp_path, {"adder.py": "print('马')\n" + ADDER_PY}), "small/1")
    assert (replayed.returncode, "\\u9a6c" in replayed.stdout) == (0, True)
    solved = run("solve", "tour", "WA7BE7", "C6")
    assert (solved.returncode, solved.stdout.strip().isdigit()) == (0, True)


def test_doctor_tries_both_languages_and_grade_points_to_wsl(adding, tmp_path):
    assert run("doctor").stdout.count("a test program builds and runs") == 2
    refused = run("grade", adding, write(tmp_path / "class", {"right.py": ADDER_PY}), "--out", tmp_path / "out")
    assert (refused.returncode, "WSL" in refused.stderr, (tmp_path / "out").exists()) == (2, True, False)

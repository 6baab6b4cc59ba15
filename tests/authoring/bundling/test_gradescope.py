import json
import os
import shutil
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from grader.base.errors import GraderFault
from grader.base.values.evidence import Evidence, GroupEvidence, Tally
from grader.base.values.submission import Source, Submission
from grader.engine.bundle import container
from grader.engine.bundle.gradescope_results import gradescope_results
from grader.engine.sandbox.inside.folders import open_to_all
from grader.engine.sandbox.isolation import Isolation
from grader.engine.scoring.scoring import score
from tests.authoring.bundling.zips import (
    ASSIGNMENT,
    NO_INDEX,
    SECRETS,
    SMALL_ONLY,
    VISIBLE_ONLY,
    script,
    secretive,
    unpack,
)
from tests.grades import invoke
from tests.programs import ADDER_PY, adder_java, compiled, write


def with_stand_in(folder, name, body):
    (write(folder, {name: f"#!/bin/sh\n{body}\n"}) / name).chmod(0o755)
    return f"{folder}:{os.environ['PATH']}"


def set_up(root, tools):
    """With an apt-get that installs nothing, and notes what it is asked for."""
    path = with_stand_in(tools, "apt-get", 'echo "$@" >>"$0.log"; [ "$1" = update ]')
    return script("bash", root / "source/setup.sh", PATH=path)


def lay_out(root, course):
    assert invoke("bundle", course, "--to", course / "autograder.zip", "--gradescope", "--seed", 80417).exit_code == 0
    with zipfile.ZipFile(course / "autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111 == 0o111
    shutil.copy(unpack(course / "autograder.zip", root / "source") / "run_autograder", root)
    (root / "run_autograder").chmod(0o755)


@pytest.fixture(scope="module")
def root(tmp_path_factory, pytestconfig):
    """Like /autograder, anyone can reach it, which is not so of pytest's folders."""
    # The quick run leaves out Java, since the set-up builds the grader's classes anew, in a cache of its own.
    languages = "[java, python]" if pytestconfig.getoption("--full") else "[python]"
    assignment = {"assignment.yaml": ASSIGNMENT.replace("[java, python]", languages)}
    with tempfile.TemporaryDirectory() as name:
        root = Path(name).resolve()
        root.chmod(0o755)
        lay_out(root, secretive(tmp_path_factory.mktemp("course") / "adder", assignment))
        built = set_up(root, tmp_path_factory.mktemp("tools"))
        assert built.returncode == 0, built.stderr
        yield root


@pytest.fixture
def no_sandbox(root, tmp_path):
    if os.geteuid() != 0 or not open_to_all(os.path.realpath((root / "source/python-path").read_text().strip())):
        pytest.skip("running programs as another user takes root, and a Python that anyone can reach")
    return {"PATH": with_stand_in(tmp_path, "bwrap", "exit 1"), "GRADER_SANDBOX": "bubblewrap"}


def autograde(root, files, **variables):
    """What the script did, and the results if there are any. The folders start open to all, with a stale result."""
    shutil.rmtree(root / "submission", ignore_errors=True)
    write(root / "submission", files)
    write(root / "results", {"results.json": '{"score": 100}'})
    for folder in (root, root / "source", root / "results"):
        folder.chmod(0o777)
    done = script(root / "run_autograder", cwd=root, **NO_INDEX, **variables)
    results = root / "results/results.json"
    return done, json.loads(results.read_text()) if results.exists() else None


def marks(results):
    return [(test["name"], test["score"], test["max_score"], test["status"]) for test in results["tests"]]


def test_a_visible_failure_is_explained_and_the_tests_add_up_to_the_score(root):
    done, results = autograde(root, {"sum.py": SMALL_ONLY + "unused = lambda: 0\n"})
    assert (done.returncode, results["score"]) == (0, 65)
    assert marks(results) == [
        ("Small numbers", 70, 70, "passed"),
        ("Large numbers", 0, 20, "failed"),
        ("Huge numbers", 0, 10, "failed"),
        ("Rules of the assignment", -5, 0, "failed"),
    ]
    assert "The sum is 200." in results["tests"][1]["output"]
    assert {part["output_format"] for part in (results, *results["tests"])} == {"text"}


def test_hidden_groups_count_and_only_the_instructor_sees_their_details(root):
    done, results = autograde(root, {"adder.py": VISIBLE_ONLY})
    assert (results["score"], results["stdout_visibility"]) == (70, "hidden")
    assert "wrong on 4 of 4 hidden cases" in results["tests"][2]["output"]
    assert not [secret for secret in (*SECRETS, "80417") if secret in json.dumps(results)]
    assert "no sum for 7310091" in done.stdout


def test_a_program_that_does_not_build_gets_0_and_the_compilers_message(root):
    _, results = autograde(root, {"adder.py": "print(\n"})
    assert (results["score"], "never closed" in results["output"]) == (0, True)


@pytest.mark.full
def test_a_fault_of_the_grader_leaves_no_results(root):
    done, results = autograde(root, {"Adder.java": adder_java()}, GRADER_JDK=str(root))
    assert (done.returncode, results, "no JDK" in done.stderr) == (1, None, True)


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("sandboxed", [True, False])
def test_student_code_can_neither_read_the_cases_nor_write_the_results(root, request, sandboxed):
    (cases,), (wheel,) = root.glob("source/.grader/*/grader/engine/bundle/packed.json"), root.glob("source/*.whl")
    attempts = [
        (cases, "r"),
        (wheel, "r"),
        *((root / name, "a") for name in ("results/results.json", "results/x", "x")),
    ]
    program = f"""\
        for path, mode in {[(str(path), mode) for path, mode in attempts]}:
            try:
                open(path, mode)
            except OSError:
                continue
            raise SystemExit("got in")
        {ADDER_PY}"""
    variables = {} if sandboxed else request.getfixturevalue("no_sandbox")
    done, results = autograde(root, {"adder.py": program}, **variables)
    assert ("Isolation: user" in done.stdout) != sandboxed
    assert results["score"] == 100


@pytest.mark.full
def test_java_is_graded_without_a_sandbox(root, no_sandbox):
    assert autograde(root, {"Adder.java": adder_java()}, **no_sandbox)[1]["score"] == 100


def test_a_hidden_input_that_a_program_notes_down_does_not_come_back_in_the_feedback(root, no_sandbox):
    notes = write(root / "shared", {"notes": ""}) / "notes"
    notes.chmod(0o666)
    program = f"with open({str(notes)!r}, 'r+') as f:\n    print(f.read())\n    f.write(input() + ' ')\n"
    _, results = autograde(root, {"adder.py": program}, **no_sandbox)
    assert "7310091" in notes.read_text()
    assert not [secret for secret in SECRETS if secret in json.dumps(results)]


def test_nothing_is_graded_where_the_test_program_gets_through(tmp_path, monkeypatch):
    monkeypatch.setattr(container, "choose", lambda hidden: Isolation("none"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(GraderFault, match=r"a test program could read .*a\.whl and change .*results$"):
        container.Container(write(tmp_path / "source", {"a.whl": ""})).confine()


@pytest.mark.full
def test_the_set_up_asks_for_the_jdk_that_the_assignment_needs(tmp_path):
    lay_out(tmp_path, secretive(tmp_path / "adder", {"assignment.yaml": ASSIGNMENT + "java_release: 90\n"}))
    built = set_up(tmp_path, tmp_path / "tools")
    assert (built.returncode, "Choose a base image" in built.stderr) == (1, True)
    assert "install --simulate openjdk-90-jdk-headless" in (tmp_path / "tools/apt-get.log").read_text()


def test_independent_parts_and_points_for_an_attempt_add_up_too(adding):
    scheme = replace(compiled(adding)[0].scheme, gated=False, attempt_points=10)
    attempt = Submission("s", (Source("adder.py", "python", "pass"),))
    small = GroupEvidence("small", "cases", 1, (Tally((), (), True, 1),), ())
    some, none = (score(scheme, attempt, Evidence(groups=groups)) for groups in [(small,), ()])
    assert [mark[1:3] for mark in marks(gradescope_results(scheme, some))] == [(70, 70), (0, 100)]
    assert [mark[1:3] for mark in marks(gradescope_results(scheme, none))] == [(0, 70), (0, 100), (10, 0)]

import ast
import base64
import csv
import hashlib
import json
import shutil
import sys
import zipfile
from dataclasses import replace

import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.bundling.hiding import visible_part
from grader.authoring.bundling.requirements import requirements
from grader.authoring.bundling.zips import student_zip
from grader.authoring.suites import build_suites
from grader.base.errors import GraderFault, InputError
from grader.base.values.script import Script
from grader.engine.bundle import packed
from grader.engine.bundle.toolchains import Toolchains
from tests.authoring.bundling.zips import ASSIGNMENT, SECRETS, contents, script, secretive
from tests.grades import invoke
from tests.programs import ADDER_PY, CHECKER, ROOT, compiled, compiled_parts, write

STORED = "grader/engine/bundle/packed.json"


def zip_of(folder):
    assignment = load(folder / "assignment.yaml")
    return student_zip(assignment, build_suites(assignment, 1))


def packed_of(name):
    assignment, suite = compiled(name)
    return packed.Packed(assignment.name, assignment.title, (suite,), assignment.scheme)


def solutions():
    """Every function of a bundled solver or generator, and every model program, as its text stands."""
    for path in [*ROOT.glob("reference/*/*.*"), *ROOT.glob("cases/*/generator.py")]:
        text = path.read_text()
        whole = path.stem not in ("solver", "generator")
        nodes = [] if whole else [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
        yield from (text, *(ast.get_source_segment(text, node) for node in nodes))


def assert_holds_no_solution(files):
    everything = b"\n".join(files.values())
    spellings = [form for text in solutions() for form in (text, json.dumps(text)[1:-1])]
    assert not [text for text in spellings if text.encode() in everything]
    assert not [name for name in files if name.endswith(("solver.py", "generator.py", "assignment.yaml", ".pyc"))]


@pytest.fixture(scope="module")
def secret_files(tmp_path_factory):
    return contents(zip_of(secretive(tmp_path_factory.mktemp("secretive") / "adder")))


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("name", ["knight", "swamp", "tour"])
def test_a_bundle_holds_the_instructors_suite_and_the_starter_but_no_solution(name):
    files = contents(student_zip(*compiled_parts(name)))
    assert replace(packed.load(files[STORED]), starter=(), toolchains=Toolchains()) == packed_of(name)
    starter = {f"starter/{path.name}": path.read_bytes() for path in ROOT.glob(f"cases/{name}/starter/*.*")}
    assert {path: data for path, data in files.items() if path.startswith("starter/")} == starter
    assert_holds_no_solution(files)


def test_an_installed_package_keeps_its_own_cases_and_solutions_out_of_a_bundle(tmp_path):
    package = shutil.copytree(ROOT / "grader", tmp_path / "site/grader")
    for name in ("cases", "reference"):
        shutil.copytree(ROOT / name, package / name)
    command = sys.executable, "-m", "grader", "bundle", "tour", "--to", "tour.zip"
    assert script(*command, cwd=tmp_path, PYTHONPATH=str(package.parent)).returncode == 0
    files = contents((tmp_path / "tour.zip").read_bytes())
    assert_holds_no_solution(files)
    assert files.keys() == contents(student_zip(*compiled_parts("tour"))).keys()


def test_nothing_of_a_hidden_group_is_in_the_bundle(secret_files):
    everything = b"\n".join(secret_files.values()).decode(errors="replace")
    assert not [secret for secret in (*SECRETS, str(7310091 + 5550123), ADDER_PY) if secret in everything]
    stored = packed.load(secret_files[STORED])
    assert [group.name for group in stored.groups] == ["small", "large"]
    assert [tier.points for tier in stored.scheme.tiers] == [70, 90]
    assert (stored.withheld.cases, stored.withheld.max_score) == (5, 100)
    assert [(tier.points, tier.checked) for tier in stored.withheld.tiers] == [(90, True), (100, False)]


def test_a_method_that_only_hidden_cases_call_is_not_named():
    whole = packed_of("tour")
    first, *rest = whole.suites[0].groups
    target = replace(whole.suites[0].target, details={"methods": ("secretly", "tourVictims")})
    suite = replace(whole.suites[0], target=target, groups=(replace(first, hidden=True), *rest))
    assert visible_part(replace(whole, suites=(suite,))).suites[0].target.details["methods"] == ("tourVictims",)


def test_the_wheels_record_vouches_for_each_of_its_files(secret_files):
    (record,) = (name for name in secret_files if name.endswith("/RECORD"))
    listed = {name: digest for name, digest, _ in csv.reader(secret_files[record].decode().splitlines()) if digest}
    assert listed == {
        name: "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        for name, data in secret_files.items()
        if name.startswith("grader") and name != record
    }


def test_each_script_has_the_line_ends_of_its_system(secret_files):
    assert b"\r" not in secret_files["check.sh"]
    assert secret_files["check.cmd"].count(b"\n") == secret_files["check.cmd"].count(b"\r\n") > 0
    assert secret_files["check.cmd"].isascii()


def test_a_suite_of_another_format_is_refused(secret_files):
    with pytest.raises(GraderFault, match="has format 2, and this grader reads format 1"):
        packed.load(json.dumps({**json.loads(secret_files[STORED]), "format": 2}).encode())


def test_a_package_that_the_checker_imports_is_installed_too():
    assert set(requirements(Script("checker.py", "import re, yaml\nfrom grader import Finding"))) == {
        *requirements(None),
        "PyYAML",
    }
    with pytest.raises(InputError, match=r'checker.py:2: "solver" is not a package'):
        requirements(Script("checker.py", "def check():\n    from solver import solve"))


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (
            {"starter/old/done.py": ADDER_PY.replace("\n", "\r\n").encode("utf-16")},
            r"done.py holds a copy of .*adder.py",
        ),
        ({"starter/notes.txt": "Try 7310091, 5550123."}, "notes.txt holds the input of the hidden case covert/1"),
        (
            {
                "assignment.yaml": ASSIGNMENT.replace("5550123]}", "5550123], files: [starter/maze.txt]}"),
                "starter/maze.txt": "#.#\n...\n",
            },
            "maze.txt holds the input of the hidden case covert/1",
        ),
        (
            {"checker.py": CHECKER + "# ['7310091', '5550123'] is hard\n"},
            "checker.py holds the input of the hidden case covert/1",
        ),
        (
            {
                "assignment.yaml": ASSIGNMENT.replace("answers: [7310091, 5550123]", "stdin_file: secret.in")
                + "provided: [data]\n",
                "secret.in": "7310091\n5550123\n",
                "data/copy.in": "7310091\n5550123\n",
            },
            "provided data/copy.in is the input or the output of the hidden case covert/1",
        ),
        (
            {"assignment.yaml": ASSIGNMENT.replace("8}", "8, hidden: true}").replace("4}", "4, hidden: true}")},
            "students would have nothing to check",
        ),
    ],
    ids=[
        "model in the starter",
        "answers in the starter",
        "file in the starter",
        "answers in the checker",
        "sample among the provided files",
        "all hidden",
    ],
)
def test_a_bundle_that_would_leak_or_check_nothing_is_refused(tmp_path, changes, complaint):
    with pytest.raises(InputError, match=complaint):
        zip_of(secretive(tmp_path / "adder", changes))


def test_the_command_takes_a_seed_and_warns_of_hidden_inputs_that_visible_groups_repeat(tmp_path):
    folder = secretive(tmp_path / "adder", {"assignment.yaml": ASSIGNMENT.replace("7310091, 5550123", "1, 2")})
    made = invoke("bundle", folder, "--to", tmp_path / "new/week 1.zip", "--seed", 7)
    assert "visible groups repeat 1 input of hidden groups" in made.stderr
    assert "Left out as hidden: covert, stealthy." in made.stdout
    assert packed.load(contents((tmp_path / "new/week 1.zip").read_bytes())[STORED]).seed == 7


@pytest.mark.parametrize(
    ("to", "complaint"),
    [("class.zip", "is not a bundle"), ("notes.txt", "ends in .zip"), ("adder/starter/a.zip", "starter files")],
)
def test_a_place_where_the_zip_would_do_harm_is_refused(tmp_path, to, complaint):
    write(secretive(tmp_path / "adder").parent, {"notes.txt": "mine"})
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as download:
        download.writestr("s1/adder.py", ADDER_PY)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    refused = invoke("bundle", "adder", "--to", to, cwd=tmp_path)
    assert (refused.exit_code, complaint in refused.stderr) == (2, True)
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

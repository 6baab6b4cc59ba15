import json
import shutil
import sys
import zipfile

import pytest

from grader.base.values.submission import Source, Submission
from grader.base.values.suite import Target
from grader.engine.bundle.own_work import own_work
from grader.engine.bundle.toolchains import Toolchains
from grader.engine.commands.selfcheck import command_line
from grader.engine.languages.java import homes
from grader.engine.languages.python import interpreters
from tests.authoring.bundling.zips import NO_INDEX, SECRETS, SMALL_ONLY, script, secretive, unpack
from tests.grades import invoke
from tests.programs import ADDER_PY, adder_java, write


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    folder = secretive(tmp_path_factory.mktemp("course") / "adder")
    assert invoke("bundle", folder, "--to", folder / "week 1.zip").exit_code == 0
    return folder


@pytest.fixture(scope="module")
def first_uses(assignment, tmp_path_factory):
    """A set-up without an index, then one after what a killed set-up leaves. The folder is then moved."""
    home = tmp_path_factory.mktemp("student")
    folder = unpack(assignment / "week 1.zip", home / "downloads")
    shadows = write(home / "shadows", {"random.py": "raise SystemExit(9)", "pip.py": "raise SystemExit(9)"})
    offline = script("sh", folder / "check.sh", cwd=shadows, **NO_INDEX)
    write(folder / ".grader/draft-killed/lib/grader", {"__init__.py": "half written ("})
    online = script("sh", folder / "check.sh", "--help", cwd=shadows)
    assert online.returncode == 0, online.stderr
    return offline, online, folder.rename(home / "my week's work é")


@pytest.fixture
def bundle(first_uses):
    return first_uses[2]


def check(bundle, *args, cwd=None, **variables):
    return script("sh", bundle / "check.sh", *args, cwd=cwd or bundle, **NO_INDEX, **variables)


def test_a_first_use_that_fails_says_why_and_the_next_one_sets_up(first_uses):
    offline, online, bundle = first_uses
    assert (offline.returncode, offline.stdout) == (1, "")
    assert "Connect to the internet" in offline.stderr
    assert "Setting up" in online.stderr
    assert not list(bundle.glob(".grader/draft-*"))


def test_what_is_installed_holds_no_secret_and_only_what_checking_needs(bundle):
    installed = {path.name.partition("-")[0].lower() for path in bundle.glob(".grader/*/*.dist-info")}
    assert "pexpect" in installed
    assert not installed & {"pydantic", "pyyaml", "jinja2", "rich", "pip"}
    everything = b"".join(path.read_bytes() for path in bundle.glob(".grader/*/grader/**/*") if path.is_file())
    assert b"wrong-sum" in everything
    assert not [secret for secret in (*SECRETS, "def pairs(", "def solve(input):\n ") if secret.encode() in everything]


def test_a_right_program_passes_offline_with_no_warning_and_is_told_what_was_not_checked(bundle, tmp_path):
    write(tmp_path, {"my work/Adder.java": adder_java()})
    checked = check(bundle, "my work", cwd=tmp_path)
    assert (checked.returncode, checked.stderr) == (0, "")
    assert "Score: 90 of 90" in checked.stdout
    assert "It also runs 5 hidden cases.\nIt is out of 100" in checked.stdout
    assert "90, Large numbers, has hidden cases too" in checked.stdout
    assert "100, Huge numbers, is NOT CHECKED here" in checked.stdout


def test_the_verdicts_are_the_instructors(bundle, assignment, tmp_path):
    write(tmp_path, {"adder.py": SMALL_ONLY + "unused = lambda: 0\n"})
    theirs, ours = check(bundle, "--json", cwd=tmp_path), invoke("check", assignment, tmp_path, "--json")
    assert theirs.returncode == ours.exit_code == 1

    def verdicts(done):
        (entry,) = json.loads(done.stdout)["submissions"]
        findings = [(finding["code"], finding["case"], finding["message"]) for finding in entry["findings"]]
        return entry["score"], [found for found in findings if found[0] != "hidden-cases"]

    assert verdicts(theirs) == verdicts(ours)
    assert verdicts(theirs)[0] == 65
    assert json.loads(theirs.stdout)["withheld"]["cases"] == 5


@pytest.mark.full
def test_the_replay_command_works_as_it_is_printed(bundle, tmp_path):
    write(tmp_path, {"-my adder.py": SMALL_ONLY})
    command = check(bundle, "./-my adder.py", cwd=tmp_path).stdout.split("To run this case again:\n")[1].split("\n")[0]
    failing = script("sh", "-c", command, cwd=tmp_path, **NO_INDEX)
    assert (failing.returncode, "case large/1" in failing.stdout, "sums: FAILED" in failing.stdout) == (1, True, True)
    write(tmp_path, {"-my adder.py": ADDER_PY})
    assert script("sh", "-c", command, cwd=tmp_path, **NO_INDEX).returncode == 0


@pytest.mark.full
def test_in_its_own_folder_the_bundle_finds_only_the_students_program(bundle, assignment, tmp_path):
    folder = shutil.copytree(bundle, tmp_path / "copy")
    shutil.copy(assignment / "week 1.zip", folder)
    untouched = check(folder)
    assert (untouched.returncode, "are as they were given" in untouched.stdout) == (1, True)
    write(folder, {"mine.py": ADDER_PY})
    (entry,) = json.loads(check(folder, "--json").stdout)["submissions"]
    assert (entry["entry"], entry["status"], entry["score"]) == ("mine.py", "graded", 90)
    assert not [note for note in entry["notes"] if "Left out" in note]


def test_work_done_in_the_starter_folder_counts_with_the_given_files_of_its_language():
    given = (Source("Main.java", "java", "a"), Source("Node.java", "java", "b"), Source("main.py", "python", "c"))
    texts = ("changed", "b\n", "c")
    found = tuple(Source(f"x/starter/{s.path}", s.language, text) for s, text in zip(given, texts, strict=True))
    assert own_work(Submission("s", found), given).sources == found[:2]
    assert own_work(Submission("s", given), given).sources == given


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    ("args", "complaint"),
    [(["nowhere.py"], "nowhere.py does not exist"), (["--replay", "covert/1"], 'no group of cases called "covert"')],
)
def test_a_wrong_call_exits_with_2(bundle, args, complaint):
    refused = check(bundle, *args)
    assert (refused.returncode, complaint in refused.stderr) == (2, True)


@pytest.mark.full
def test_what_is_missing_is_named(bundle, assignment, tmp_path):
    write(tmp_path, {"Adder.java": adder_java()})
    no_jdk = check(bundle, cwd=tmp_path, GRADER_JDK=str(tmp_path))
    assert (no_jdk.returncode, "no JDK 17" in no_jdk.stdout, "Score: 0" in no_jdk.stdout) == (1, True, False)
    for tool in ("sh", "dirname"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    no_python = check(bundle, PATH=str(tmp_path))
    assert (no_python.returncode, "needs Python 3.11 or later" in no_python.stderr) == (1, True)
    with zipfile.ZipFile(assignment / "week 1.zip") as archive:
        archive.extract("check.sh", tmp_path)
    no_wheel = check(tmp_path)
    assert (no_wheel.returncode, "Unpack the whole zip" in no_wheel.stderr) == (1, True)


def test_on_windows_the_command_is_spelled_for_its_terminals(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert command_line(str(tmp_path / "check.cmd"), "R&D work\\A.java") == '.\\check.cmd "R&D work\\A.java"'


def test_the_bundle_states_the_versions_that_will_grade(bundle):
    stated = f"Java {homes.find().feature} and Python {sys.version_info.major}.{sys.version_info.minor}"
    assert f"The final grading uses {stated}." in (bundle / "README.txt").read_text()


@pytest.mark.full
def test_a_check_on_an_older_jdk_warns(bundle, use_jdk, tmp_path):
    stated = homes.find().feature
    older = use_jdk(most=stated - 1)
    done = check(bundle, write(tmp_path, {"Adder.java": adder_java()}))
    assert done.returncode == 0
    assert f"used JDK {older.version}, but the final grading uses Java {stated}." in done.stderr


def test_a_check_on_a_newer_python_warns_and_names_what_the_grading_lacks(bundle, tmp_path):
    if sys.version_info >= (3, 12) or not interpreters.newer():
        pytest.skip("this needs Python 3.11 and a newer one")
    done = check(bundle, write(tmp_path, {"adder.py": f"type Sum = int\n{ADDER_PY}"}))
    assert "but the final grading uses Python 3.11." in done.stderr
    assert "adder.py:1 uses a type statement, which needs Python 3.12." in done.stderr


def test_a_newer_jdk_is_held_to_the_stated_release(use_jdk):
    use_jdk(21)
    assert Toolchains({"java": "17"}).held(Target("Adder", ("java",))).releases == {"java": 17}

import os
import shutil
import subprocess
import sys

import pytest

from grader.base.values.submission import Origin
from grader.classroom.results.store import read_results
from tests.grades import CLASS, contents, evidence, grade_into, invoke, override, submission
from tests.programs import ROOT, stored

FROZEN = ROOT / "tests/classroom/results/format-1"
RELEASED = ROOT / "tests/classroom/results/release-0.2.0"
ZEROS_REPLAY = "To replay: grader replay adder class/zero small/1\n"


@pytest.fixture
def out(tmp_path):
    twins = [
        (submission(f"twin-{id}", origin=Origin(name="Same Name", id=id, email=f"{id}@example.org")), evidence("large"))
        for id in ("41", "42")
    ]
    grade_into(tmp_path / "out", *CLASS[:2], *twins, CLASS[2])
    return tmp_path / "out"


@pytest.mark.parametrize("typed", ["twin-42", "TWIN-42", "42", "42@example.org"])
def test_show_prints_the_feedback_file_of_a_student_named_in_any_way(out, typed):
    assert invoke("show", out, typed).stdout == (out / "feedback/twin-42.txt").read_text()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("midling", 'no student "midling". Did you mean "middling"?'),
        ("twin", 'Did you mean "twin-41" or "twin-42"?'),
        ("Same Name", 'more than one student "Same Name". Did you mean "twin-41" or "twin-42"?'),
        ("\x1b[2J", r'no student "\x1b[2J"'),
    ],
)
def test_a_name_is_never_guessed(out, typed, said):
    done = invoke("show", out, typed)
    assert (done.exit_code, done.stdout, said in done.stderr) == (2, "", True)


def test_reasons_to_review_stay_out_of_what_is_handed_back(out):
    done = invoke("show", out, "zero")
    assert "Reached no tier" in done.stderr
    assert "Reached no tier" not in done.stdout


def test_with_a_format_standard_output_holds_the_table_alone(out):
    done = invoke("show", out, "--format", "tsv")
    assert [line.split("\t")[5] for line in done.stdout.splitlines()] == ["score", "100", "80", "80", "80", "0"]
    assert "To review" in done.stderr
    assert "To review" in invoke("show", out).stdout
    assert "| Small sums" in invoke("show", out, "zero", "--format", "github").stdout


def test_the_parent_of_the_output_folder_gets_a_hint(out):
    assert f"Did you mean {out}?" in invoke("show", out.parent).stderr


def test_show_follows_a_hand_edit_writes_nothing_and_says_how_to_update_the_files(out):
    with open(out / "overrides.yaml", "a") as file:
        file.write("  - {student: zero, score: 50, reason: Half, author: lecturer}\n")
    before = contents(out)
    done = invoke("show", out, "zero")
    assert "Score: 50 of 100" in done.stdout
    assert f"run: grader override {out}" in done.stderr
    assert contents(out) == before
    assert "zero: Set to 50 (automatic: 0). lecturer: Half" in invoke("override", out).stdout
    assert invoke("show", out, "zero").stderr == ZEROS_REPLAY


AS_ON_WINDOWS = """
import os, signal, sys, warnings
# Windows has locks of its own, which this imitation lacks.
warnings.filterwarnings("ignore", "only soft file lock is available")
for name in "fcntl termios tty pty pwd grp resource pexpect ptyprocess pydantic tree_sitter".split():
    sys.modules[name] = None
for name in "running judging".split():
    sys.modules[f"grader.engine.{name}"] = None
if os.name != "nt":
    del signal.pthread_sigmask, signal.SIGHUP, signal.SIGKILL, os.fork, os.getuid, os.killpg, os.O_DIRECTORY
from grader.cli import main
main(["override", sys.argv[1], "zero", "50", "--reason", "Très bien"], standalone_mode=False)
main(["show", sys.argv[1], "zero"])
"""


def test_show_and_override_need_no_posix_module_no_program_and_no_utf_8_locale(out):
    environment = {"PYTHONPATH": str(ROOT), "USERNAME": "marker", "PATH": "", "LC_ALL": "C", "PYTHONUTF8": "0"}
    environment["SYSTEMROOT"] = os.environ.get("SYSTEMROOT", "")
    script = out.parent / "script.py"
    script.write_text(AS_ON_WINDOWS, "utf-8")
    done = subprocess.run([sys.executable, script, out], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ZEROS_REPLAY)
    assert "Score: 50 of 100\nSet to 50 (automatic: 0). marker" in done.stdout
    assert "Très bien" in (out / "feedback/zero.txt").read_text("utf-8")


def test_a_folder_of_format_1_opens_for_ever(tmp_path):
    """Never write the folder again: it stands for those that users already have."""
    out = shutil.copytree(FROZEN, tmp_path / "out")
    results = read_results(out)
    assert {grade.student: (grade.status, grade.score, grade.automatic_score) for grade in results.grades} == {
        "adjusted": ("graded", 85, 80),
        "error": ("error", None, None),
        "late": ("graded", 100, 100),
        "reviewed": ("graded", 0, 0),
        "stale": ("review", 90, 70),
    }
    assert results.grade_of("late").sources[0].path == "adder.py"
    assert "First: <<1>>" in invoke("show", out, "adjusted").stdout
    assert invoke("override", out).exit_code == 0
    for student, entry in stored(FROZEN).items():
        assert holds(stored(out)[student], entry)


@pytest.mark.parametrize("name", ["marked", "groups"])
def test_a_folder_of_release_0_2_keeps_its_marks_comments_extensions_and_overrides(tmp_path, name):
    """Never write these again either. They also hold withdrawn decisions, and the row of one member of a group."""
    out, before = shutil.copytree(RELEASED / name, tmp_path / "out"), stored(RELEASED / name)
    shown = invoke("show", out)
    assert (shown.exit_code, "were edited" in shown.stderr) == (0, False)
    assert override(out, "plain", "+1").exit_code == 0
    after = stored(out)
    assert after["plain"]["score"] == before["plain"].pop("score") + 1
    before["plain"].pop("override", None)
    assert holds(after, before)


def holds(new, old):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old

"""From a platform's download to its upload."""

import os
import signal
import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner

from grader.base.errors import GraderFault, InputError
from grader.cli.export import export
from tests.classroom.download.exports import EXPORTS
from tests.classroom.export.classes import CANVAS, SHEETS, rows
from tests.grades import invoke
from tests.programs import ADDER_PY, SMALL_ONLY

CLASS = {"Full Marks": {"adder.py": ADDER_PY.encode()}, "Lówer Tier": {"adder.py": SMALL_ONLY.encode()}}
WITHOUT_POSIX = """\
import runpy, sys
sys.modules.update(dict.fromkeys(["fcntl", "termios", "resource", "pexpect", "pty", "pwd", "grp"]))
runpy.run_module("grader", run_name="__main__")
"""


@pytest.fixture(scope="module")
def graded_from(adding, tmp_path_factory):
    """Gives the output folder, and beside it the download, for a platform."""
    home = tmp_path_factory.mktemp("downloads")

    def folder(platform):
        out = home / platform / "out"
        if not out.exists():
            students = (
                dict(zip(["fmarks", "ltier"], CLASS.values(), strict=True)) if platform == "blackboard" else CLASS
            )
            done = invoke("grade", adding, EXPORTS[platform](students, out.parent), "--out", out)
            assert done.exit_code == 0, done.stderr
        return out

    return folder


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_bytes(CANVAS.replace("Maze", "Adder").encode())
    return path


def exported(*args):
    return CliRunner().invoke(export, list(map(str, args)), catch_exceptions=False).stdout


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("platform", SHEETS)
def test_a_platforms_download_comes_back_as_its_upload(graded_from, sheet, tmp_path, platform):
    sheet.write_bytes(SHEETS[platform].replace("Maze", "Adder").encode())
    said = exported(graded_from(platform), sheet, "--to", tmp_path / "new" / "upload.csv")
    *_, full, lower = rows((tmp_path / "new" / "upload.csv").read_bytes())
    assert "fmarks" in "".join(full) and "12.5" in full
    assert "ltier" in "".join(lower) and "8.75" in lower
    assert "Absent" in said and "2 scores out of 12.5" in said


def test_canvas_gets_feedback_under_the_names_in_its_download(graded_from, tmp_path):
    out = graded_from("canvas")
    for _ in range(2):
        exported(out, "--to", tmp_path / "back.zip")
    with zipfile.ZipFile(tmp_path / "back.zip") as back, zipfile.ZipFile(out.parent / "submissions.zip") as download:
        assert back.namelist() == download.namelist()
        assert b"Score: 70 of 100" in back.read(back.namelist()[1])


def test_moodle_gets_feedback_in_the_folders_of_its_download(graded_from, tmp_path):
    exported(graded_from("moodle"), "--to", tmp_path / "back.zip")
    with zipfile.ZipFile(tmp_path / "back.zip") as back:
        assert back.namelist() == [
            "Full Marks_52001_assignsubmission_file_/feedback.html",
            "Lówer Tier_52002_assignsubmission_file_/feedback.html",
        ]


def test_an_override_is_in_the_upload(graded_from, sheet, tmp_path):
    (tmp_path / "results.json").write_bytes((graded_from("canvas") / "results.json").read_bytes())
    (tmp_path / "overrides.yaml").write_text(
        "format: 1\noverrides:\n- {student: fullmarks_41001, score: -20, reason: Copied a part, author: staff}\n"
    )
    exported(tmp_path, sheet, "--to", tmp_path / "upload.csv")
    assert rows((tmp_path / "upload.csv").read_bytes())[2][-1] == "10"


@pytest.mark.parametrize("name", ["upload.csv", "feedback.zip", "junit.xml"])
def test_it_needs_no_posix_module_and_no_other_program(graded_from, sheet, tmp_path, name):
    args = [graded_from("moodle"), *[sheet] * name.endswith(".csv"), "--to", tmp_path / name]
    command = [sys.executable, "-c", WITHOUT_POSIX, "export", *args]
    done = subprocess.run(command, capture_output=True, text=True, check=False, env=os.environ | {"PATH": ""})
    assert done.returncode == 0, done.stderr
    assert f"{name}: 2 " in done.stdout


def test_it_overwrites_neither_the_sheet_nor_the_results_nor_the_download(graded_from, sheet, tmp_path):
    out = graded_from("canvas")
    (tmp_path / "soft.csv").symlink_to(sheet)
    (tmp_path / "hard.csv").hardlink_to(sheet)
    for target in (sheet, tmp_path / "soft.csv", tmp_path / "hard.csv", out / "results.json", out / "overrides.yaml"):
        with pytest.raises(InputError, match="would overwrite"):
            exported(out, sheet, "--to", target)
    with pytest.raises(InputError, match="may be the hand-ins"):
        exported(out, "--to", out.parent / "submissions.zip")
    with pytest.raises(InputError, match="needs the SHEET"):
        exported(out, "--to", sheet)
    with pytest.raises(InputError, match="is a folder"):
        exported(out, sheet, "--to", tmp_path)


def test_a_failed_write_leaves_the_earlier_upload_and_no_litter(graded_from, sheet, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    out, target = graded_from("canvas"), tmp_path / "upload.csv"
    target.write_text("earlier")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(GraderFault, match="No space"):
        exported(out, sheet, "--to", target)
    assert (target.read_text(), sorted(tmp_path.iterdir())) == ("earlier", [sheet, target])


KILLED_BEFORE_THE_RENAME = """\
import os, runpy, signal
os.replace = lambda *paths: os.kill(os.getpid(), signal.SIGKILL)
runpy.run_module("grader", run_name="__main__")
"""


def test_the_next_export_removes_the_draft_of_one_that_was_killed(graded_from, tmp_path):
    args, own = [graded_from("canvas"), "--to", tmp_path / "junit.xml"], tmp_path / ".draft-notes"
    killed = subprocess.run([sys.executable, "-c", KILLED_BEFORE_THE_RENAME, "export", *args], check=False)
    assert (killed.returncode, len(list(tmp_path.glob(".draft-*")))) == (-signal.SIGKILL, 1)
    own.touch()
    exported(*args)
    assert sorted(tmp_path.iterdir()) == [own, tmp_path / "junit.xml"]


def test_two_exports_into_one_folder_at_once_both_succeed(graded_from, tmp_path, monkeypatch):
    out = graded_from("canvas")

    def after_another_export(draft, target):
        monkeypatch.undo()
        exported(out, "--to", tmp_path / "second.xml")
        os.replace(draft, target)

    monkeypatch.setattr(os, "replace", after_another_export)
    exported(out, "--to", tmp_path / "first.xml")
    assert sorted(os.listdir(tmp_path)) == ["first.xml", "second.xml"]


def test_the_sheet_of_another_course_gives_the_lists_and_no_file(graded_from, sheet, tmp_path):
    sheet.write_bytes(sheet.read_bytes().replace(b"4100", b"7700"))
    done = invoke("export", graded_from("canvas"), sheet, "--to", tmp_path / "upload.csv")
    assert (done.exit_code, done.stdout, (tmp_path / "upload.csv").exists()) == (2, "", False)
    assert "fullmarks_41001: the id 41001 is not on the sheet" in done.stderr

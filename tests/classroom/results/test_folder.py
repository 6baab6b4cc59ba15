import errno
import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.base.errors import GraderFault, InputError
from grader.base.values.call import Call
from grader.base.values.case import Input
from grader.classroom.results.folder import feedback_name, feedback_names, write_reports
from grader.classroom.results.locking import claim
from grader.classroom.results.store import read_results
from tests.grades import PARTS, contents, graded, results
from tests.programs import ROOT, stored
from tests.seeded import seeded

BEFORE = results(graded("full"), graded("middling", "large"), graded("parts", "small", scheme=PARTS))
AFTER = results(graded("full"), graded("middling", code="print(3)"), BEFORE.grades[2])


@pytest.fixture
def out(tmp_path):
    write_reports(BEFORE, tmp_path)
    return tmp_path


def test_results_come_back_as_they_were_written(out):
    assert read_results(out) == BEFORE
    assert all((out / entry["feedback"]).is_file() for entry in stored(out).values())
    assert 'href="feedback/middling.html"' in (out / "index.html").read_text()


def test_infinite_arguments_and_undecodable_names_are_stored_as_strict_json(tmp_path):
    grade = graded("caf\udce9", "large")
    example = replace(grade.problems[0].example, input=Input(calls=(Call("add", (float("inf"), [None, "x"])),)))
    whole = results(replace(grade, problems=(replace(grade.problems[0], example=example),)))
    write_reports(whole, tmp_path)
    json.loads((tmp_path / "results.json").read_bytes(), parse_constant=pytest.fail)
    assert read_results(tmp_path) == whole


def test_only_the_files_of_the_student_who_changed_are_made_again(out):
    inodes = {path.name: path.stat().st_ino for path in (out / "feedback").iterdir()}
    write_reports(AFTER, out)
    changed = {path.name for path in (out / "feedback").iterdir() if path.stat().st_ino != inodes[path.name]}
    assert changed == {"middling.txt", "middling.html"}
    assert "Score: 100" in (out / "feedback/middling.txt").read_text()


def test_a_report_that_was_lost_or_edited_is_made_again(out):
    before = contents(out)
    (out / "feedback/full.html").unlink()
    (out / "scores.csv").write_text("<<<<<<< HEAD")
    write_reports(BEFORE, out)
    assert contents(out) | {".written.json": b""} == before | {".written.json": b""}


def test_a_new_title_reaches_every_students_feedback(out):
    write_reports(replace(BEFORE, title="Sums"), out)
    assert (out / "feedback/full.txt").read_text().startswith("Sums\n")


def test_feedback_of_a_dropped_student_goes_and_other_files_stay(out):
    (out / "feedback/notes.txt").write_text("mine")
    write_reports(results(BEFORE.grades[0]), out, earlier=BEFORE.origins)
    assert sorted(os.listdir(out / "feedback")) == ["full.html", "full.txt", "notes.txt"]


@pytest.mark.parametrize(
    ("fault", "raised"), [(OSError(errno.ENOSPC, "No space"), GraderFault), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_full_disk_or_ctrl_c_at_the_last_file_changes_nothing(out, monkeypatch, fault, raised):
    def fail(*_):
        raise fault

    before = contents(out)
    monkeypatch.setattr("grader.classroom.pages.pages.class_page", fail)
    with pytest.raises(raised):
        write_reports(AFTER, out, changes="", journal='{"format": 2}\n')
    assert contents(out) == before


def test_ctrl_c_among_the_renames_comes_too_late_to_split_them(out, monkeypatch):
    rename = Path.replace
    monkeypatch.setattr(Path, "replace", lambda *paths: (signal.raise_signal(signal.SIGINT), rename(*paths)))
    # A shell starts its background jobs with this signal ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    write_reports(AFTER, out)
    assert signal.signal(signal.SIGINT, inherited) is signal.default_int_handler
    assert read_results(out) == AFTER


KILLED = """
import os, pathlib, sys
from tests.classroom.results.test_folder import AFTER, write_reports
rename, done = pathlib.Path.replace, []
def dying(*paths):
    if len(done) == int(sys.argv[2]):
        os.kill(os.getpid(), 9)
    done.append(rename(*paths))
pathlib.Path.replace = dying
write_reports(AFTER, pathlib.Path(sys.argv[1]), changes="")
"""


@pytest.mark.parametrize(("renames", "left"), [(2, BEFORE), (5, AFTER)], ids=["before the results", "after them"])
def test_kill_9_leaves_whole_results_and_the_next_run_mends_the_reports(out, renames, left):
    feedback = contents(out / "feedback")
    assert subprocess.run([sys.executable, "-c", KILLED, out, str(renames)], cwd=ROOT).returncode == -9
    assert read_results(out) == left
    write_reports(BEFORE, out)
    assert contents(out / "feedback") == feedback
    assert not (out / ".draft").exists()


def test_a_report_that_cannot_be_replaced_is_named_and_the_rest_are_written(out):
    (out / "scores.csv").unlink()
    (out / "scores.csv").mkdir()
    with pytest.raises(GraderFault, match=r"scores are saved, but .*scores\.csv could not be replaced"):
        write_reports(AFTER, out)
    assert read_results(out) == AFTER
    assert "FAIL" not in (out / "summary.md").read_text().splitlines()[5]


def test_one_command_at_a_time_writes_to_a_folder(tmp_path):
    with claim(tmp_path), pytest.raises(InputError, match="Another run"), claim(tmp_path):
        pass
    with claim(tmp_path):
        pass


ODD_NAMES = ["../up", "/etc/x", "..\\up", "C:x", "CON", "nul.txt", "aux .x", "", ".", "a.", "x" * 300, "Ann", "ann"]


@seeded(50)
@given(st.lists(st.text("aAßẞé́e. /\\\n\x1b\udc80:", max_size=4), max_size=20))
def test_feedback_names_stay_in_their_folder_and_apart_on_every_system(students):
    names = feedback_names(dict.fromkeys([*ODD_NAMES, *students]))
    assert len({name.casefold() for name in names.values()}) == len(names)
    for name in (name.removeprefix("feedback/") for name in names.values()):
        assert name.isprintable() and len(name.encode()) < 200 and not set(name) & set('/\\:*?"<>|')
        assert name.partition(".")[0].strip().lower() not in ("", "con", "nul", "aux")


def test_an_ordinary_name_is_its_own_file_name():
    assert feedback_name("O'Neil, Zoë (12)") == "feedback/O'Neil, Zoë (12).txt"


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: text[:900], "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: text.replace('"score": 80', '"score": "80"'), "stands where a number belongs"),
        (lambda text: text.replace('"score": 80', '"score": null'), "do not fit together"),
        (lambda text: text.replace('"student": "parts"', '"student": "full"'), "listed twice"),
        (lambda text: text.replace('"format": 1', '"format": 2').replace('"hash"', '"sum"'), "Upgrade the grader"),
    ],
)
def test_results_that_cannot_be_trusted_are_refused(out, spoil, said):
    path = out / "results.json"
    path.write_text(spoil(path.read_text()))
    with pytest.raises(InputError, match=said):
        read_results(out)


def test_keys_of_a_later_release_and_a_reformatted_file_are_read(out):
    data = json.loads((out / "results.json").read_text())
    data["later"] = data["submissions"][0]["later"] = {"a": 1}
    (out / "results.json").write_text(json.dumps(data, indent=2, sort_keys=True), "utf-16", newline="\r\n")
    assert read_results(out) == BEFORE


def test_an_altered_source_is_left_out_and_costs_no_score(out):
    for path in (out / "sources").iterdir():
        path.write_text(path.read_text().replace("print", "write"))
    assert read_results(out).grades == tuple(replace(grade, sources=()) for grade in BEFORE.grades)

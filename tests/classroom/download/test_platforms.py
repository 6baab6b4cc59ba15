import zipfile

import pytest

from grader.base.errors import InputError
from grader.classroom.download.hand_ins import read_class
from tests.classroom.download.exports import EXPORTS, write_files, zip_bytes

OLD, NEW = b"class Maze { int old; }\n", b"class Maze { int latest; }\n"
CLASS = {
    "Lone File": {"Maze.java": NEW},
    "Two Files": {"maze.py": b"import grid\n", "grid.py": b"SIZE = 8\n"},
    "Énclosed Sources": {"src/app/Maze.java": OLD, "README.md": b"notes"},
    "Only Essay": {"essay.pdf": b"%PDF-1.7"},
}


def read(tmp_path, files):
    return read_class(write_files(tmp_path / "download", files), ("Maze",))


def texts(submission):
    return {source.path: source.text.encode() for source in submission.sources}


@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_gives_the_sources_of_the_plain_folder(export, tmp_path):
    hand_ins = read_class(EXPORTS[export](CLASS, tmp_path), ("Maze",))
    expected = [{n: data for n, data in CLASS[name].items() if n.endswith((".java", ".py"))} for name in sorted(CLASS)]
    assert [texts(submission) for submission in hand_ins.submissions] == expected
    assert (hand_ins.platform, hand_ins.unassigned) == (export.split("-")[0], ())
    assert not any(one.doubts or one.refusal or one.error for one in hand_ins.submissions)
    assert hand_ins.submissions[1].others == ("essay.pdf",)


@pytest.mark.parametrize("export", EXPORTS)
def test_a_class_of_one_is_one_student(export, tmp_path):
    (only,) = read_class(EXPORTS[export]({"solo": {"src/Maze.java": NEW}}, tmp_path), ("Maze",)).submissions
    assert only.student.startswith("solo")
    assert texts(only) == {"src/Maze.java": NEW}


@pytest.mark.parametrize("export", ["canvas", "moodle", "blackboard", "brightspace-flat", "gradescope"])
def test_an_export_is_found_unpacked_wrapped_or_alone_in_a_folder(export, tmp_path):
    download = EXPORTS[export](CLASS, tmp_path / "alone")
    with zipfile.ZipFile(download) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    write_files(tmp_path / "wrapped" / "week 3", files)
    write_files(tmp_path, {"twice.zip": zip_bytes({"inner.zip": download.read_bytes(), "__MACOSX/._inner.zip": b""})})
    direct = read_class(download, ("Maze",))
    assert {name for one in direct.submissions for name in one.origin.files} <= {*files} | {
        name[:at] for name in files for at, letter in enumerate(name) if letter == "/"
    }
    for other in ("alone", "wrapped", "twice.zip"):
        found = read_class(tmp_path / other, ("Maze",)).submissions
        assert [(one.student, one.sources) for one in found] == [
            (one.student, one.sources) for one in direct.submissions
        ]


@pytest.mark.parametrize(
    "pattern",
    [
        "namesame_{id}_9{id}_Maze.java",
        "Same Name_{id}_assignsubmission_file/Maze.java",
        "{id}-77 - Same Name - Dec 5, 2024 1149 AM/Maze.java",
    ],
)
def test_namesakes_stay_two_and_the_first_keeps_their_name(pattern, tmp_path):
    (before,) = read(tmp_path, {pattern.format(id=502): OLD}).submissions
    after = read(tmp_path, {pattern.format(id=501): NEW}).submissions
    assert [one.origin.id for one in after] == ["501", "502"]
    assert after[1] == before


def test_canvas_keeps_ids_late_marks_upload_order_and_own_names(tmp_path):
    names = ["filelate_LATE_77_5001_Maze.java", "filelate_LATE_77_5009_Maze-1.java"]
    (one,) = read(tmp_path, dict(zip(names, (OLD, NEW), strict=True))).submissions
    assert [(source.path, source.upload) for source in one.sources] == [("Maze-1.java", 5009), ("Maze.java", 5001)]
    assert (one.student, one.origin.id, one.origin.late, one.origin.files) == ("filelate_77", "77", True, tuple(names))


def test_the_later_canvas_upload_keeps_a_name_that_is_used_twice(tmp_path):
    (one,) = read(tmp_path, {"twice_77_999_Maze.java": OLD, "twice_77_1000_Maze.java": NEW}).submissions
    assert texts(one) == {"Maze.java": NEW, "copy-2/Maze.java": OLD}


def test_canvas_anonymous_text_and_link_hand_ins_are_students(tmp_path):
    files = {"LATE_anon_aB3xZ_5001_my_1_2_maze.py": b"", "anon_ab3xz_text.html": b"", "anon_Q9q9q_link.html": b""}
    late, text, link = read(tmp_path, files).submissions
    assert (late.origin.id, late.origin.late, list(texts(late))) == ("aB3xZ", True, ["my_1_2_maze.py"])
    assert (text.student, text.others, link.others) == ("anon_ab3xz-2", ("text.html",), ("link.html",))


@pytest.mark.parametrize(
    "names",
    [
        ["hw_1_2_final.py"],
        ["hw_1_2_final.py", "lab_3_4_draft.py"],
        ["first_20241205_1149_maze.py", "second_20241206_0900_maze.py"],
        ["first_101_2024_maze.py", "second_101_2025_maze.py"],
        ["first_2024_12_05.py"],
    ],
)
def test_numbers_in_plain_names_do_not_make_a_canvas_download(names, tmp_path):
    hand_ins = read(tmp_path, dict.fromkeys(names, b"print()"))
    assert [f"{one.student}.py" for one in hand_ins.submissions] == names


def test_a_file_without_an_owner_in_an_export_is_listed(tmp_path):
    files = {"one_71_5001_Maze.java": NEW, "two_72_5002_Maze.java": NEW, "Maze.java": OLD, "rubric.pdf": b""}
    hand_ins = read(tmp_path, files | {".DS_Store": b"", "index.html": b""})
    assert [name for name, _ in hand_ins.unassigned] == ["Maze.java", "rubric.pdf"]
    assert len(hand_ins.submissions) == 2


def test_one_downloaded_file_among_folders_loses_nobody(tmp_path):
    hand_ins = read(tmp_path, {"a/Maze.java": NEW, "b/Maze.java": NEW, "c_71_5001_Maze.java": NEW})
    assert [one.student for one in hand_ins.submissions] == ["a", "b", "c_71"]


def test_two_downloads_side_by_side_are_not_graded_as_two_students_in_silence(tmp_path):
    section = zip_bytes({"one_71_5001_Maze.java": NEW, "two_72_5002_Maze.java": NEW})
    for one in read(tmp_path, {"monday.zip": section, "friday.zip": section}).submissions:
        assert "several students" in one.doubts[0]


def test_moodle_joins_a_students_file_and_text(tmp_path):
    files = {
        "Both Kinds_5_assignsubmission_file/Maze.java": NEW,
        "Both Kinds_5_assignsubmission_onlinetext/t.html": b"",
    }
    (one,) = read(tmp_path, files).submissions
    assert (one.origin.name, texts(one), one.others) == ("Both Kinds", {"Maze.java": NEW}, ("t.html",))


def test_blackboard_takes_the_latest_attempt_and_the_name_on_its_receipt(tmp_path):
    first, second = (f"Lab_3_two_tries_attempt_2024-12-0{day}-09-00-00" for day in (4, 5))
    files = {f"{first}_Maze.java": OLD, f"{first}_Old.java": OLD, f"{second}_Maze.java": NEW}
    (one,) = read(tmp_path, files | {f"{second}.txt": b"Name: Two Attempts (two_tries)\n"}).submissions
    assert (one.student, texts(one), one.others, one.doubts) == ("two_tries", {"Maze.java": NEW}, (), ())
    assert (one.origin.name, one.origin.submitted, one.origin.attempts) == ("Two Attempts", "2024-12-05T09:00:00", 2)


@pytest.mark.parametrize("latest", [".txt", "_essay.pdf", "_broken.zip"])
def test_an_earlier_attempt_counts_with_a_doubt_when_the_latest_has_no_source(latest, tmp_path):
    files = {"Lab_u1_attempt_2024-12-04-09-00-00_Maze.java": OLD, f"Lab_u1_attempt_2024-12-05-09-00-00{latest}": b"x"}
    (one,) = read(tmp_path, files).submissions
    assert (texts(one), one.origin.submitted) == ({"Maze.java": OLD}, "2024-12-04T09:00:00")
    assert "earlier" in one.doubts[0]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Dec 5, 2024 1149 AM", "Dec 5, 2024 105 PM"),
        ("Dec 5, 2024 1230 AM", "Dec 5, 2024 900 AM"),
        ("Nov 30, 2024 1159 PM", "Dec 1, 2024 1201 AM"),
        ("Dec 9, 2024 900\u202fPM", "Dec 10, 2024 900\u202fAM"),
        ("Dec 31, 2024 900 AM", "Jan 1, 2025 900 AM"),
        ("30 September 2024 2359", "1 October 2024 0001"),
        ("9 déc. 2024 09_30", "10 déc. 2024 08_30"),
    ],
)
def test_brightspace_attempts_are_ordered_by_time_and_not_by_spelling(earlier, later, tmp_path):
    files = {f"5-77 - Two-Part Name - {earlier} - Maze.java": OLD, f"5-77 - Two-Part Name - {later} - a - b.java": NEW}
    (one,) = read(tmp_path, files).submissions
    assert (one.origin.name, texts(one), one.doubts) == ("Two-Part Name", {"a - b.java": NEW}, ())


def test_brightspace_times_that_cannot_be_ordered_raise_a_doubt(tmp_path):
    files = {f"5-77 - Two Attempts - {day} xyz 2024 0900/Maze.java": OLD for day in (9, 10)}
    assert "may not be the latest" in read(tmp_path, files).submissions[0].doubts[0]


METADATA = b"""---
submission_10:
  :submitters:
  - &1
    :name: Group One
    :sid: 0123
    :email: one@example.edu
  - :name: No
    :sid:
    :email: two@example.edu
  :created_at: 2024-12-05 23:00:00.000000000 Z
submission_9:
  :submitters:
  - *1
  :created_at: 2024-12-05 16:00:00.000000000 -08:00
  :history:
  - :submitters:
    - :name: Former Partner
"""


def test_gradescope_gives_each_member_their_latest_submission(tmp_path):
    files = {"submission_10/Maze.java": OLD, "submission_9/Maze.java": NEW, "submission_8/Maze.java": OLD}
    hand_ins = read(tmp_path, files | {"submission_metadata.yml": METADATA})
    one, two = hand_ins.submissions
    assert (one.student, one.origin.id, texts(one)) == ("Group One_0123", "0123", {"Maze.java": NEW})
    assert one.origin.submitted == "2024-12-05T16:00:00-08:00"
    assert (two.origin.name, two.origin.email, texts(two)) == ("No", "two@example.edu", {"Maze.java": OLD})
    assert [name for name, _ in hand_ins.unassigned] == ["submission_8"]


@pytest.mark.parametrize("metadata", [b"a: [", b"- a list", b"a: " + b"[" * 5000], ids=["cut", "list", "deep"])
def test_unreadable_gradescope_metadata_is_refused_by_name(metadata, tmp_path):
    with pytest.raises(InputError, match=r"submission_metadata\.yml"):
        read(tmp_path, {"submission_1/Maze.java": NEW, "submission_metadata.yml": metadata})


def test_aliases_in_gradescope_metadata_do_not_blow_up(tmp_path):
    levels = "".join(f"x{n}: &x{n} [*x{n - 1}, *x{n - 1}]\n" for n in range(1, 60))
    metadata = METADATA + f"x0: &x0 [a]\n{levels}submission_7:\n  :submitters: *x59\n".encode()
    assert len(read(tmp_path, {"submission_9/Maze.java": NEW, "submission_metadata.yml": metadata}).submissions) == 2


@pytest.mark.parametrize(
    ("name", "student", "own"),
    [
        ("team_1_70001_880001_maze.py", "team_1_70001", "maze.py"),
        ("team_12_LATE_70001_880001_maze.py", "team_12_70001", "maze.py"),
        ("cs_101_70001_880001_2_maze.py", "cs_101_70001", "2_maze.py"),
        ("class_2026_70001_880001_maze.py", "class_2026_70001", "maze.py"),
        ("team_1_70001_text.html", "team_1_70001", "text.html"),
        ("alone_70001_880001_2_maze.py", "alone_70001", "2_maze.py"),
        ("alone_70001_880001_123456_maze.py", "alone_70001", "123456_maze.py"),
        ("alone_77_880001_20261205_maze.py", "alone_77", "20261205_maze.py"),
        ("alone_77_880001_101_maze.py", "alone_77", "101_maze.py"),
    ],
)
@pytest.mark.parametrize("others", [{}, {"zone_70009_880009_maze.py": b""}], ids=["by itself", "in a class"])
def test_a_number_in_a_canvas_groups_name_is_not_the_users_id(name, student, own, others, tmp_path):
    one = read(tmp_path, {name: b"", **others}).submissions[0]
    assert (one.student, [*texts(one), *one.others]) == (student, [own])

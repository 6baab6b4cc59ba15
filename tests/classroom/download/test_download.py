import os
import sys

import pytest

from grader.base.errors import InputError
from grader.classroom.download.hand_ins import read_class
from tests.classroom.download.exports import write_files, zip_bytes

CODE = b"class Maze {}\n"


def students(path):
    return [one.student for one in read_class(path, ("Maze",)).submissions]


def test_each_folder_archive_and_source_file_is_a_student(tmp_path):
    files = {"a.b/Maze.java": CODE, "c.tar.gz": b"", "D.java": CODE, "e.py.txt": b"", "empty/": b"", "f.rar": b"Rar!"}
    rest = dict.fromkeys(["expected.yaml", ".DS_Store", "._D.java", ".git/HEAD", "notes.pdf", ".hidden/a.py"], b"")
    hand_ins = read_class(write_files(tmp_path, files | rest), ("Maze",))
    assert [one.student for one in hand_ins.submissions] == ["a.b", "c", "D", "e", "empty", "f"]
    assert [name for name, _ in hand_ins.unassigned] == [".hidden", "notes.pdf"]
    assert (hand_ins.submissions[-1].others, hand_ins.submissions[-1].refusal) == (("f.rar",), None)


def test_students_whose_names_would_clash_stay_apart(tmp_path):
    names = ["same/a.py", "Same/a.py", "same.py", "same-2/a.py", "x?y/a.py", "x*y/a.py"]
    write_files(tmp_path, {"class.zip": zip_bytes({name: name.encode() for name in names})})
    hand_ins = read_class(tmp_path / "class.zip", ("Maze",))
    assert len({one.student.lower() for one in hand_ins.submissions}) == len(names)
    assert sorted(source.text for one in hand_ins.submissions for source in one.sources) == sorted(names)
    assert "different students" in hand_ins.warnings[0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_raw_bytes_control_codes_and_backslashes_in_names_on_disk_are_mended(tmp_path):
    names = [os.fsdecode(b"caf\xe9/a.py"), "red\x1b[31m/a.py", "win\\src\\a.py", "win\\b.py"]
    found = read_class(write_files(tmp_path, dict.fromkeys(names, b"")), ("Maze",)).submissions
    assert [one.student for one in found] == ["café", "red_[31m", "win"]
    assert [source.path for source in found[2].sources] == ["b.py", "src/a.py"]


@pytest.mark.parametrize(
    "files",
    [
        {"Maze.java": CODE},
        {"Maze.java": CODE, "Stray.java": b"", "Maze-1.java": CODE},
        {"Project9.java": b"class Project9 { Grid grid; }", "Grid.java": b"class Grid {}"},
        {"src/Maze.java": CODE, "old/Maze.java": CODE},
        {"Maze/Maze.java": CODE, "Exam/Other.java": b""},
        {"project/Maze.java": CODE, "screenshots/run.png": b""},
        {"project/app/Maze.java": CODE},
        {"work.zip": zip_bytes({"Maze.java": CODE, "Grid.java": b""})},
        {"essay.pdf": b""},
    ],
    ids=lambda files: " ".join(files),
)
def test_a_lone_students_folder_or_zip_is_not_taken_for_a_wrapper(files, tmp_path):
    write_files(tmp_path / "plain" / "solo", files)
    write_files(tmp_path / "zipped", {"solo.zip": zip_bytes(files)})
    assert students(tmp_path / "plain") == students(tmp_path / "zipped") == ["solo"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["a/Maze.java", "b/Maze.java"], ["a", "b"]),
        (["a.java", "b.java"], ["a", "b"]),
        (["a.java", "b.java", "Maze.java"], ["a", "b", "Maze"]),
        ([f"{name}/Maze.java" for name in (*"abcd", "src")], [*"abcd", "src"]),
        (["a.zip", "b/essay.pdf"], ["a", "b"]),
        (["deeper/a/Maze.java", "deeper/b.py"], ["a", "b"]),
    ],
)
def test_a_wrapper_around_a_class_is_passed_with_a_warning(names, expected, tmp_path):
    write_files(tmp_path / "week 3", dict.fromkeys([*names, "notes.txt"], CODE))
    hand_ins = read_class(tmp_path, ("Maze",))
    assert [one.student for one in hand_ins.submissions] == expected
    assert [name for name, _ in hand_ins.unassigned] == ["week 3/notes.txt"]
    assert "whole class" in hand_ins.warnings[0]


def test_one_project_given_as_the_class_earns_a_warning(tmp_path):
    assert (
        "grader check"
        in read_class(write_files(tmp_path, {"Maze.java": CODE, "Grid.java": b""}), ("Maze",)).warnings[0]
    )


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("missing", "does not exist"),
        ("empty", "holds no submissions"),
        ("papers", r"holds no submissions.*a\.pdf"),
        ("empty.zip", "holds no submissions"),
        ("cut.zip", "damaged"),
        ("class.rar", "RAR"),
        ("papers/a.pdf", "not a zip"),
    ],
)
def test_a_class_that_cannot_be_read_is_an_input_error(target, message, tmp_path):
    files = {"empty/": b"", "papers/a.pdf": b"%PDF", "empty.zip": zip_bytes({}), "class.rar": b"Rar!"}
    write_files(tmp_path, files | {"cut.zip": zip_bytes({"a.py": CODE})[:-25]})
    with pytest.raises(InputError, match=message):
        read_class(tmp_path / target, ("Maze",))

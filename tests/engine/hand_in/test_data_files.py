import random
import tracemalloc

import pytest

from grader.base.values.limits import MB
from grader.classroom.download.hand_ins import read_class
from grader.engine.hand_in.submission import read_submission
from tests.classroom.download.exports import EXPORTS, write_files

READER = b'print(open("words.txt").read())\n'


def data(submission):
    return {file.path: file.content for file in submission.data}


def handed_in(tmp_path, files):
    return read_submission(write_files(tmp_path / "work", files))


@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_keeps_a_data_file_to_the_byte(export, tmp_path):
    files = {"maze.py": READER, "words.txt": b"caf\xe9\r\n"}
    (one,) = read_class(EXPORTS[export]({"Reads Words": files}, tmp_path), ("Maze",)).submissions
    assert (data(one), one.notes) == ({"words.txt": b"caf\xe9\r\n"}, ())


def test_builds_litter_and_reports_stay_out_without_a_note(tmp_path):
    junk = ["Maze.class", "grid.pyc", "lib.jar", "report.pdf", "screen.png", ".gitignore", ".DS_Store", "maze.py~"]
    one = handed_in(tmp_path, {"maze.py": b'open("Maze.class")', "a/b.csv": b"1", **dict.fromkeys(junk, b"x")})
    assert (data(one), one.notes) == ({"a/b.csv": b"1"}, ())


@pytest.mark.parametrize("name", ['"maps/level1.dat"', 'f"level{n}.dat"', '"level1" + end', 'join("maps", name)'])
def test_a_large_file_is_kept_when_the_source_may_name_it(name, tmp_path):
    files = {"maze.py": f"open({name})".encode(), "maps/level1.dat": bytes(MB), "run.log": bytes(MB)}
    one = handed_in(tmp_path, files)
    assert list(data(one)) == ["maps/level1.dat"]
    assert ["not given run.log" in note for note in one.notes] == [True]


def test_a_file_past_the_limit_is_left_out_with_a_note(tmp_path):
    one = handed_in(tmp_path, {"maze.py": READER, "words.txt": bytes(9 * MB)})
    assert not one.data
    assert "words.txt (9 MB) was left out" in one.notes[0]


def test_the_latest_canvas_upload_is_read_under_the_name_in_the_source(tmp_path):
    files = {"a_77_5001_maze.py": READER, "a_77_5002_words.txt": b"old", "a_77_5003_words-1.txt": b"new"}
    (one,) = read_class(write_files(tmp_path, files), ("Maze",)).submissions
    assert data(one) == {"words.txt": b"new"}


def test_a_lone_source_file_brings_only_the_data_that_it_names(tmp_path):
    files = {"maze.py": READER + b'open("maps/a.csv")', "words.txt": b"1", "maps/a.csv": b"2", "maps/b.csv": b"3"}
    one = read_submission(write_files(tmp_path, files | {"diary.txt": b"4"}) / "maze.py")
    assert data(one) == {"words.txt": b"1", "maps/a.csv": b"2"}


def test_data_leaves_the_hash_that_overrides_hold_as_it_is(tmp_path):
    bare = handed_in(tmp_path, {"maze.py": READER})
    assert handed_in(tmp_path, {"words.txt": b"1"}).digest() == bare.digest()


def test_reports_and_a_shared_word_list_do_not_pile_up_in_memory(tmp_path):
    chance = random.Random(1)
    for number in range(40):
        files = {"maze.py": READER + b'"maze.pdf"', "maze.pdf": chance.randbytes(MB // 4), "words.txt": bytes(MB // 4)}
        write_files(tmp_path / f"s{number}", files)
    tracemalloc.start()
    try:
        hand_ins = read_class(tmp_path, ("Maze",))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert all(list(data(one)) == ["words.txt"] for one in hand_ins.submissions)
    assert peak < 3 * MB

import errno
import gzip
import os
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.base.errors import InputError
from grader.classroom.download.hand_ins import read_class
from grader.engine.hand_in import tree
from grader.engine.hand_in.file_names import safe_name, steps
from grader.engine.hand_in.submission import read_submission
from tests.classroom.download.exports import tar_bytes, write_files, zip_bytes
from tests.seeded import seeded

CODE = b"class Maze {}\n"
ACCENTS = "// café\nclass Maze {}\n"


def read(tmp_path, files):
    return read_submission(write_files(tmp_path / "work", files))


def paths(submission):
    return [source.path for source in submission.sources]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(encoding, line_end, tmp_path):
    assert read(tmp_path, {"Maze.java": ACCENTS.replace("\n", line_end).encode(encoding)}).sources[0].text == ACCENTS


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ("# -*- coding: koi8-r -*-\n", "koi8-r"),
        ("#!/usr/bin/python\n# coding=cp1251\n", "cp1251"),
        ("# coding: no-such-codec\n", "utf-8"),
        ("# coding: hex\n", "utf-8"),
        ("# coding: ascii\n", "utf-8"),
        ("x = 1\n# coding: koi8-r\n", "utf-8"),
    ],
)
def test_a_python_coding_line_counts_where_python_would_take_it(head, encoding, tmp_path):
    text = f"{head}print('путь')\n"
    saved = read(tmp_path, {"maze.py": text.encode(encoding)}).sources[0].text.encode()
    assert "путь" in compile(saved, "maze.py", "exec").co_consts


def test_a_text_file_is_source_only_if_it_reads_as_code_and_there_is_no_other(tmp_path):
    java = b"// Mine\nimport java.io.*;\nclass Maze { void walk() { } }\n"
    texts = {"Maze.txt": java, "grid.txt": b"3 1 1\n", "notes.txt": b"I could not get print(x) to work.\n"}
    one = read(tmp_path / "alone", texts)
    assert (paths(one), one.others) == (["Maze.java"], ("grid.txt", "notes.txt"))
    assert one.notes == ("Maze.txt was read as Maze.java.",)
    assert paths(read(tmp_path / "beside", texts | {"Other.java": CODE})) == ["Other.java"]


@pytest.mark.parametrize(
    ("name", "path", "language"),
    [("Maze.JAVA", "Maze.java", "java"), ("Maze.java.txt", "Maze.java", "java"), ("maze", "maze.py", "python")],
)
def test_a_source_under_another_suffix_is_taken_with_a_note(name, path, language, tmp_path):
    one = read(tmp_path, {name: b"#!/usr/bin/env python3\n", "run": b"#!/bin/sh\n"})
    assert [(source.path, source.language) for source in one.sources] == [(path, language)]
    assert (one.notes, one.others) == ((f"{name} was read as {path}.",), ("run",))


def test_a_document_renamed_to_a_source_file_is_named_for_what_it_is(tmp_path):
    one = read(tmp_path, {"Maze.java": b"{\\rtf1 class Maze"})
    assert (one.sources, one.others) == ((), ("Maze.java",))
    assert "rich-text" in one.notes[0]


def test_tool_folders_environments_and_litter_are_skipped(tmp_path):
    skipped = [".git/a.py", ".idea/A.java", "node_modules/a.py", "any/pyvenv.cfg", "any/bin/a.py", "__MACOSX/A.java"]
    one = read(tmp_path, dict.fromkeys([*skipped, "._Maze.java", "Thumbs.db", "bin/Maze.class", "Maze.java"], CODE))
    assert (paths(one), one.others, one.notes) == (["Maze.java"], ("bin/Maze.class",), ())


def test_names_that_would_clash_on_some_disk_all_get_a_path(tmp_path):
    files = {"Maze.java": b"1", "maze.java": b"2", "Maze.java.txt": b"3", "a.py": b"4", "a.py/b.py": b"5"}
    one = read(tmp_path, {"work.zip": zip_bytes(files)})
    assert len({path.lower() for path in paths(one)}) == 5
    assert {source.path: source.text for source in one.sources}["Maze.java"] == "1"
    assert "a.py" not in paths(one)


PACKED = {
    "wrapper.zip": zip_bytes({"src/Maze.java": CODE, "__MACOSX/src/._Maze.java": b"\0"}),
    "backslashes.ZIP": zip_bytes({"src\\": b"", "src\\Maze.java": CODE}),
    "nested.zip": zip_bytes({"inner.zip": zip_bytes({"last.tgz": tar_bytes({"./src/Maze.java": CODE})})}),
    "bzip2.zip": zip_bytes({"src/Maze.java": CODE}, zipfile.ZIP_BZIP2),
    "lzma.zip": zip_bytes({"src/Maze.java": CODE}, zipfile.ZIP_LZMA),
    "again.tar-1.gz": tar_bytes({"src/Maze.java": CODE}),
    "work.tar": tar_bytes({"src/Maze.java": CODE}, ""),
    "work.tar.xz": tar_bytes({"src/Maze.java": CODE}, "xz"),
    "work.tar.bz2": tar_bytes({"src/Maze.java": CODE}, "bz2"),
    "really-a-zip.rar": zip_bytes({"src/Maze.java": CODE}),
    "sources.jar": zip_bytes({"src/Maze.java": CODE}),
    "upwards.zip": zip_bytes({"../../src/../Maze.java": CODE}),
    "absolute.tar": tar_bytes({"/src/Maze.java": CODE}, ""),
    "drive.zip": zip_bytes({"C:\\src\\Maze.java": CODE}),
}


@pytest.mark.parametrize("name", PACKED)
def test_archives_are_read_in_place(name, tmp_path):
    one = read_submission(write_files(tmp_path, {name: PACKED[name]}) / name)
    assert [(source.path, source.text) for source in one.sources] == [("src/Maze.java", CODE.decode())]
    assert [path.name for path in tmp_path.rglob("*")] == [name]


def test_a_single_compressed_file_is_unpacked(tmp_path):
    assert paths(read(tmp_path, {"Maze.java.gz": gzip.compress(CODE)})) == ["Maze.java"]


def test_a_jar_beside_sources_stays_shut(tmp_path):
    one = read(tmp_path, {"Maze.java": CODE, "lib/junit.jar": zip_bytes({"Test.java": CODE})})
    assert (paths(one), one.others) == (["Maze.java"], ("lib/junit.jar",))


def test_zip_names_in_unflagged_decomposed_utf8_come_out_composed(tmp_path):
    name = unicodedata.normalize("NFD", "é.py").encode()
    assert paths(read(tmp_path, {"w.zip": zip_bytes({"###.py": b""}).replace(b"###.py", name)})) == ["é.py"]


@seeded(100)
@given(st.lists(st.sampled_from(["..", "/", "\\", "C:", " ", "\x1b", "\udce9", "\ud800", "e\u0301", "é" * 200, "\0"])))
def test_no_name_leads_upwards_or_carries_a_control_code(pieces):
    for name in map(safe_name, [*steps("".join(pieces)), "".join(pieces)]):
        assert name.strip(". ") and name.isprintable() and not set(name) & set("/\\:")
        assert len(name.encode()) < 255 and unicodedata.is_normalized("NFC", name)


def test_a_lone_file_brings_the_siblings_that_it_needs(tmp_path):
    files = {"Maze.java": b"class Maze { Grid g; } // Old", "Grid.java": b"class Grid { Cell c; Maze m; }"}
    files |= {"Cell.java": b"class Cell {}", "Old.java": b"class Old {}", "g.py": b""}
    one = read_submission(write_files(tmp_path, files) / "Maze.java")
    assert {source.path: source.upload for source in one.sources} == {"Cell.java": 0, "Grid.java": 0, "Maze.java": 1}


def test_the_current_folder_is_named_by_its_own_name(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path / "my-work", {"Maze.java": CODE}))
    assert read_submission(type(tmp_path)(".")).student == "my-work"


def test_a_missing_path_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_submission(tmp_path / "missing")


@pytest.mark.parametrize("name", ["Maze.java", "work.zip"])
@pytest.mark.parametrize("number", [errno.EACCES, errno.EIO])
def test_a_fault_of_the_machine_is_an_error_for_that_student_and_no_refusal(name, number, tmp_path, monkeypatch):
    write_files(tmp_path, {f"locked/{name}": zip_bytes({"Maze.java": CODE}), "open/Maze.java": CODE})
    real = tree._open

    def failing(path):
        if os.path.basename(os.path.dirname(path)) == "locked":
            raise OSError(number, os.strerror(number), path)
        return real(path)

    monkeypatch.setattr(tree, "_open", failing)
    locked, other = read_class(tmp_path, ("Maze",)).submissions
    assert os.strerror(number) in locked.error
    assert (locked.refusal, paths(other)) == (None, ["Maze.java"])

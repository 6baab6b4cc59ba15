import gzip
import io
import os
import stat
import struct
import tarfile
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.base.errors import InputError
from grader.classroom.download.hand_ins import read_class
from grader.engine.hand_in import size_limits
from grader.engine.hand_in.collector import collect
from grader.engine.hand_in.submission import read_submission
from grader.engine.hand_in.tree import File
from tests.classroom.download.exports import tar_bytes, write_files, zip_bytes
from tests.seeded import seeded

CODE = b"class Maze {}\n"
GOOD = zip_bytes({"Maze.java": CODE})
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")


def patched(data, offset, value):
    """A zip with a field of its only directory entry overwritten."""
    at = data.rindex(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def nested(depth):
    return zip_bytes({"inner.zip": nested(depth - 1)}) if depth > 1 else GOOD


def fanned(depth):
    return (
        zip_bytes(dict.fromkeys((f"{n}.zip" for n in range(20)), fanned(depth - 1))) if depth else zip_bytes({"a": b""})
    )


def tar_header(name, size, kind=tarfile.REGTYPE):
    info = tarfile.TarInfo(name)
    info.size, info.type = size, kind
    return gzip.compress(info.tobuf(tarfile.GNU_FORMAT) + bytes(2048))


BAD = {
    "big-source": (lambda: zip_bytes({"Big.java": b" " * (size_limits.SOURCE_SIZE + 1)}), "too-large"),
    "big-member": (lambda: patched(zip_bytes({"zeros.bin": b""}), 24, struct.pack("<I", 4 << 29)), "too-large"),
    "big-tar-member": (lambda: tar_header("zeros.bin", 1 << 40), "too-large"),
    "many-files": (lambda: zip_bytes({f"{n}.txt": b"" for n in range(size_limits.FILE_COUNT + 1)}), "too-large"),
    "many-sources": (lambda: zip_bytes({f"a{n}.py": b"" for n in range(size_limits.SOURCE_COUNT + 1)}), "too-large"),
    "much-source": (lambda: zip_bytes({f"a{n}.py": b" " * size_limits.SOURCE_SIZE for n in range(17)}), "too-large"),
    "deep-archives": (lambda: nested(size_limits.ARCHIVE_DEPTH + 1), "too-large"),
    "many-archives": (lambda: fanned(4), "too-large"),
    "deep-folders": (lambda: zip_bytes({"a/" * 5000 + "Deep.java": CODE}), "too-large"),
    "big-tar-header": (lambda: tar_header("long", 1 << 32, tarfile.GNUTYPE_LONGNAME), "bad-archive"),
    "cut-zip": (lambda: GOOD[:-30], "bad-archive"),
    "cut-tar": (lambda: tar_bytes({"Cut.java": CODE})[:-12], "bad-archive"),
    "wrong-sum": (lambda: patched(zip_bytes({"Sum.java": CODE}), 16, b"\1\2\3\4"), "bad-archive"),
    "password": (lambda: patched(zip_bytes({"Shut.java": CODE}), 8, b"\1"), "bad-archive"),
    "unknown-method": (lambda: patched(zip_bytes({"Odd.java": CODE}), 10, b"\x09"), "bad-archive"),
    "not-an-archive": (lambda: b"<html>Please log in</html>", "bad-archive"),
    "empty": (lambda: b"", "bad-archive"),
}
SLOW = ("many-files", "many-archives", "much-source")


@pytest.mark.parametrize("kind", [pytest.param(kind, marks=pytest.mark.full if kind in SLOW else ()) for kind in BAD])
def test_a_bad_archive_refuses_only_a_student_who_has_nothing_else(kind, tmp_path):
    make, code = BAD[kind]
    bad = make()
    files = {"alone.zip": bad, "beside/extra.zip": bad, "beside/Maze.java": CODE, "clean.zip": GOOD}
    download = write_files(tmp_path, {"class.zip": zip_bytes(files)}) / "class.zip"
    alone, beside, clean = read_class(download, ("Maze",)).submissions
    assert (alone.refusal.code, alone.sources, alone.error) == (code, (), None)
    assert "alone.zip" in alone.refusal.message
    assert (beside.sources, beside.refusal, beside.doubts) == (clean.sources, None, ())
    assert "was left out" in beside.notes[0] and len(beside.notes) <= 20 and len(beside.others) <= 50


def test_hand_ins_at_the_limits_are_taken(tmp_path):
    files = {"Big.java": b" " * size_limits.SOURCE_SIZE, "deep.zip": nested(size_limits.ARCHIVE_DEPTH)}
    assert len(read_submission(write_files(tmp_path, files)).sources) == 2


def test_leaving_out_the_file_with_the_programs_name_raises_a_doubt(tmp_path):
    write_files(
        tmp_path, {"a/Maze.java": b" " * (size_limits.SOURCE_SIZE + 1), "a/Old.java": CODE, "b/Maze.java": CODE}
    )
    assert "Maze.java" in read_class(tmp_path, ("Maze",)).submissions[0].doubts[0]


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_member_that_understates_its_size_is_not_unpacked(method, tmp_path):
    write_files(tmp_path, {"a.zip": patched(zip_bytes({"Maze.java": bytes(160 << 20)}, method), 24, b"\x09\0\0\0")})
    tracemalloc.start()
    try:
        one = read_submission(tmp_path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert one.refusal.code == "bad-archive"
    # The least that bzip2 unpacks is a block, which may stand for 45 MB.
    assert peak < (128 if method == zipfile.ZIP_BZIP2 else 16) << 20


def test_files_that_are_not_source_are_never_read():
    def refuse(size):
        raise AssertionError

    one = collect("a", lambda: [(File(name, 10, refuse), 0) for name in ("essay.pdf", "Maze.class", "input0.csv")])
    assert len(one.others) == 3


SAMPLES = [
    nested(2),
    zip_bytes({"a.py": CODE}, zipfile.ZIP_LZMA),
    tar_bytes({"é/a.py": CODE}, ""),
    tar_bytes({"a.py": CODE}),
]


@seeded(300)
@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 1600), st.integers(0, 255)), min_size=1, max_size=4))
def test_damage_anywhere_in_an_archive_is_never_a_crash_or_an_error(sample, changes):
    data = bytearray(sample)
    for at, value in changes:
        data[at % len(data)] = value
    assert collect("a", lambda: [(File("a.zip", len(data), lambda size: bytes(data[:size])), 0)]).error is None


@posix
def test_links_and_pipes_in_folders_are_never_opened(tmp_path):
    outside = write_files(tmp_path / "outside", {"Secret.java": CODE})
    work = write_files(tmp_path / "class", {"a/Maze.java": CODE, "b/Maze.java": b"Linked Pipe"})
    (work / "b/Linked.java").symlink_to(outside / "Secret.java")
    (work / "b/folder").symlink_to(outside)
    (work / "c").symlink_to(outside)
    os.mkfifo(work / "b/Pipe.java")
    os.mkfifo(work / "d.zip")
    hand_ins = read_class(work, ("Maze",))
    for one in (hand_ins.submissions[1], read_submission(work / "b/Maze.java")):
        assert [source.path for source in one.sources] == ["Maze.java"]
    assert hand_ins.submissions[1].others == ("Linked.java", "Pipe.java", "folder")
    assert [name for name, _ in hand_ins.unassigned] == ["c", "d.zip"]
    with pytest.raises(InputError, match="pipe"):
        read_submission(work / "d.zip")


@pytest.mark.parametrize("kind", [tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE, tarfile.CHRTYPE])
def test_a_link_in_a_tar_does_not_reach_a_classmates_file(kind, tmp_path):
    with tarfile.open(tmp_path / "class.tar", "w") as archive:
        real, link = tarfile.TarInfo("a/Maze.java"), tarfile.TarInfo("b/Maze.java")
        real.size = len(CODE)
        link.type, link.linkname = kind, "../a/Maze.java" if kind == tarfile.SYMTYPE else "a/Maze.java"
        archive.addfile(real, io.BytesIO(CODE))
        archive.addfile(link)
    first, second = read_class(tmp_path / "class.tar", ("Maze",)).submissions
    assert (len(first.sources), second.sources) == (1, ())
    assert "link" in second.notes[0]


def test_a_link_in_a_zip_is_not_source(tmp_path):
    link = patched(zip_bytes({"Maze.java": b"../a/Maze.java"}), 38, struct.pack("<I", (stat.S_IFLNK | 0o777) << 16))
    one = read_submission(write_files(tmp_path, {"a.zip": link}))
    assert (one.sources, one.others) == ((), ("a.zip/Maze.java",))

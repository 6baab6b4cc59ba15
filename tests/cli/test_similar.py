import json
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.classroom.similarity.hand_ins import DISGUISED, ORIGINAL, independent
from tests.grades import invoke
from tests.programs import adder, stored, write

STARTER = "def banner(title):\n    return '~' * 31 + title.center(40).upper() + '#' * 29 + title.swapcase()[3:19:2]\n"
CLASS = {
    **{f"s{number}/adder.py": independent("python", number) for number in range(5)},
    "original/adder.py": ORIGINAL["python"],
    "copy/adder.py": DISGUISED["python"],
    "idle1/adder.py": STARTER,
    "idle2/adder.py": STARTER,
    "twin1/adder.py": independent("python", 50),
    "twin2/adder.py": independent("python", 50),
}
COPIES = [["copy", "original"], ["twin1", "twin2"]]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A graded class. Its assignment has moved since, so that the output folder must know the starter itself."""
    folder = tmp_path_factory.mktemp("similar")
    adder(folder / "adder", few=True, **{"starter/adder.py": STARTER})
    graded = invoke("grade", "adder", write(folder / "class", CLASS), "--out", "out", cwd=folder)
    (folder / "stderr").write_text(graded.stderr)
    (folder / "adder").rename(folder / "moved")
    return folder


def flagged(folder, *args):
    done = invoke("similar", *args, "--json", cwd=folder)
    assert done.exit_code == 0, done.stderr
    record = json.loads(done.stdout)
    values = [pair["similarity"] for pair in record["pairs"]]
    assert record["format"] == 1
    assert values == sorted(values, reverse=True)
    return sorted(pair["students"] for pair in record["pairs"] if pair["flagged"])


def test_an_output_folder_leaves_out_its_starter_and_keeps_its_results(course):
    before = (course / "out/results.json").read_bytes()
    assert flagged(course, "out") == COPIES
    assert (course / "out/results.json").read_bytes() == before


def test_hand_ins_learn_of_the_starter_from_a_past(course):
    assert ["idle1", "idle2"] in flagged(course, "class")
    assert flagged(course, "class", "--past", "moved") == COPIES
    assert flagged(course, "class", "--past", "moved/starter") == COPIES


def test_a_folder_from_before_starters_were_kept_says_so(course, tmp_path):
    shutil.copytree(course / "out", tmp_path / "out", ignore=shutil.ignore_patterns("given.json"))
    done = invoke("similar", tmp_path / "out")
    assert done.exit_code == 0
    assert "no starter files are known" in done.stderr


def test_past_work_is_named_for_its_term(tmp_path):
    write(tmp_path / "now", {f"s{number}/adder.py": independent("python", number) for number in range(7)})
    write(tmp_path, {"now/s0/adder.py": DISGUISED["python"], "2019/s0/adder.py": ORIGINAL["python"]})
    assert flagged(tmp_path, "now", "--past", "2019", "--past", "./2019") == [["s0", "2019/s0"]]


def test_the_page_keeps_students_text_as_text_and_stays_out_of_the_hand_ins(course, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    done = invoke("similar", "class", cwd=course)
    path = Path(done.stderr.split("open ")[-1].strip())
    page = path.read_text()
    assert path.is_relative_to(tmp_path)
    assert "no proof" in done.stdout
    assert "&lt;script&gt;alert(1)" in page
    assert 'class="row rare"' in page
    assert "<script" not in page


def test_grade_tells_only_the_instructor_of_identical_hand_ins(course):
    warnings = json.loads((course / "out/results.json").read_text())["warnings"]
    (message,) = [warning["message"] for warning in warnings if warning["code"] == "identical"]
    assert "twin1, twin2" in message
    assert (course / "stderr").read_text().count(message) == 1
    assert "twin2" not in json.dumps(stored(course / "out")["twin1"])
    assert not any("twin2" in path.read_text() for path in (course / "out/feedback").glob("twin1.*"))


def test_a_late_hand_in_is_seen_to_be_identical_to_one_graded_earlier(course, tmp_path):
    out = shutil.copytree(course / "out", tmp_path / "out")
    late = write(tmp_path / "late", {"latecomer/adder.py": CLASS["s1/adder.py"]})
    done = invoke("grade", shutil.copytree(course / "moved", tmp_path / "adder"), late, "--out", out)
    assert "identical: latecomer, s1." in done.stderr
    assert "identical: twin1, twin2." in done.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["nowhere"], "nowhere does not exist"),
        (["class", "--past", "nowhere"], "nowhere does not exist"),
        (["class", "--past", "./class"], "is the class itself"),
        (["moved"], "holds no student's source"),
    ],
)
def test_a_wrong_path_is_explained(course, args, cause):
    done = invoke("similar", *args, cwd=course)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr

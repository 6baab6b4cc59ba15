import io
import tarfile
import zipfile

import pytest

from grader.classroom.export.feedback_zip import feedback_zip
from tests.classroom.export.classes import graded, listed, results


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def on_canvas(*files):
    return feedback_zip(results(graded("tierlower_7", 70, platform="canvas", id="7", files=files)))


@pytest.mark.parametrize("start", ["tierlower_7", "tierlower_LATE_7", "anon_aB3x9"])
def test_canvas_gets_text_under_the_name_of_the_file_that_was_judged(start):
    names = [f"{start}_{n}_{own}" for n, own in enumerate(["a.pdf", "all.zip", "grid.py", "maze.py"], 900)]
    files = members(on_canvas(*(f"submissions/{name}" for name in names)).data)
    assert list(files) == [names[3]]
    assert b"Score: 70 of 100" in files[names[3]]


def test_canvas_gets_a_zip_for_a_zip():
    inner = members(on_canvas("tierlower_7_900_work.ZIP").data)["tierlower_7_900_work.ZIP"]
    assert b"The sum is 3." in members(inner)["feedback.html"]


@pytest.mark.parametrize(("own", "mode"), [("work.tar-1.gz", "r:gz"), ("work.tgz", "r:gz"), ("work.tar", "r:")])
def test_canvas_gets_a_tar_for_a_tar(own, mode):
    (inner,) = members(on_canvas(f"tierlower_7_900_{own}").data).values()
    with tarfile.open(fileobj=io.BytesIO(inner), mode=mode) as archive:
        assert b"The sum is 3." in archive.extractfile("feedback.html").read()


@pytest.mark.parametrize(
    ("file", "cause"), [("tierlower_7_900_essay.pdf", "essay.pdf"), ("tierlower_7_text.html", "has none")]
)
def test_a_file_that_canvas_cannot_deliver_is_listed(file, cause):
    export = on_canvas(file)
    assert not members(export.data)
    assert cause in listed(export, "REFUSED")["tierlower_7"]


def test_moodle_finds_the_participants_number_whatever_the_name():
    odd = graded("a", platform="moodle", name="Under_9_score/../", id="52001")
    absent = graded("b", 0, platform="moodle", name="Stays Absent", id="900104", attempts=0)
    emailed = graded("c", name="By Email", id="900105")
    export = feedback_zip(results(odd, absent, emailed))
    assert list(members(export.data)) == ["Under 9 score .. _52001_assignsubmission_file_/feedback.html"]
    assert list(listed(export, "REFUSED")) == ["b", "c"]


def test_each_file_holds_nothing_of_anyone_else():
    files = members(feedback_zip(results(graded("full-marks"), graded("lower-tier", 70))).data)
    assert [(b"full-marks" in page, b"lower-tier" in page) for page in files.values()] == [(True, False), (False, True)]


def test_errors_and_open_reviews_get_no_feedback_yet():
    everyone = results(graded("settled"), graded("broken", None), graded("doubtful", 70, review="Two entry points."))
    assert list(members(feedback_zip(everyone).data)) == ["settled.html"]
    assert list(members(feedback_zip(everyone, include_review=True).data)) == ["settled.html", "doubtful.html"]


@pytest.mark.parametrize("own", ["linked.py", "my_links.py", "link.zip"])
def test_canvas_gets_no_name_that_it_would_take_for_a_link(own):
    (name,) = members(on_canvas(f"team_1_7_900_{own}").data)
    assert name.startswith("team_1_7_900_") and not name.split("_")[-1].startswith("link")

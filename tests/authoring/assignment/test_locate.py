from pathlib import Path

import pytest

from grader.authoring.assignment import locate as locating
from grader.authoring.assignment.locate import available, bundled_root, locate
from grader.base.errors import InputError


@pytest.fixture
def bundle(course, tmp_path, monkeypatch):
    monkeypatch.setattr(locating, "bundled_root", lambda: tmp_path / "bundle")
    course.write(tmp_path / "bundle/cases/maze/assignment.yaml", "")
    return tmp_path / "bundle/cases/maze/assignment.yaml"


def test_a_path_comes_before_the_course_which_comes_before_the_bundle(course, bundle):
    course.write("maze/Maze.java", "")
    assert (locate("maze"), available()) == (bundle, [bundle])
    own = Path("cases/maze/assignment.yaml")
    course.write(own, "")
    assert (locate("maze"), available()) == (own, [own])
    course.write("maze/assignment.yaml", "")
    assert locate("maze") == locate("maze/assignment.yaml") == Path("maze/assignment.yaml")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mase", 'no assignment "mase". Did you mean "maze"?'),
        ("answers", "holds no assignment.yaml"),
        ("checker.py", "not an assignment file"),
        pytest.param("x" * 5000, "Choose from: maze.", id="too-long"),
    ],
)
def test_an_unknown_assignment_gets_a_suggestion(bundle, name, words):
    with pytest.raises(InputError) as raised:
        locate(name)
    assert words in str(raised.value)


def test_the_bundled_root_of_a_checkout_is_the_checkout():
    assert bundled_root() == Path(__file__).resolve().parents[3]

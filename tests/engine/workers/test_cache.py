import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.suites import build_suites
from grader.base.disk.engine_digest import engine_digest
from grader.base.values.codec import codec
from grader.base.values.grade import Grade
from grader.classroom.download.hand_ins import read_class
from grader.engine.grading import Grader
from grader.engine.judging.judge import judge
from grader.engine.sandbox.probing import choose
from grader.engine.workers import protocol, work
from grader.engine.workers.cache import Cache
from tests.programs import ADDER_PY, SMALL_ONLY, adder, write


class Course:
    """Three students, and a record of whose programs each run had to judge."""

    def __init__(self, folder, monkeypatch):
        self.assignment, self.cache, self.judged = adder(folder / "adder"), folder / "cache", []
        files = {"right/adder.py": ADDER_PY, "small/small.py": SMALL_ONLY, "wrong/wrong.py": "print(0)\n"}
        self.students = write(folder / "class", files)
        monkeypatch.setattr(work, "judge", lambda job, box, **_: self.judged.append(job) or judge(job, box))

    def grade(self, progress=lambda: None, seed=1):
        self.judged.clear()
        loaded = load(self.assignment / "assignment.yaml")
        grader = Grader(build_suites(loaded, seed), loaded.scheme, protocol.ThisProcess(choose()), Cache(self.cache))
        return grader.grade(read_class(self.students, ("Adder",)).submissions, progress)

    def edit(self, name, old, new):
        text = (self.assignment / name).read_text()
        assert old in text
        (self.assignment / name).write_text(text.replace(old, new))

    def ran(self):
        return [job.sources[0].path for job in self.judged]


def as_stored(grades):
    return list(map(codec(Grade).dump, grades))


@pytest.fixture
def course(tmp_path, monkeypatch):
    return Course(tmp_path, monkeypatch)


def test_only_the_submission_that_changed_runs_again(course):
    first = as_stored(course.grade())
    assert (as_stored(course.grade()), course.ran()) == (first, [])
    write(course.students, {"wrong/wrong.py": ADDER_PY})
    assert ([grade.score for grade in course.grade()], course.ran()) == ([100, 70, 100], ["wrong.py"])


def test_changing_points_or_penalties_runs_nothing(course):
    course.edit("assignment.yaml", "tiers:", "rules: [{says: No input, python: {forbid_calls: [input]}}]\ntiers:")
    assert [grade.score for grade in course.grade()] == [100, 70, 0]
    course.edit("assignment.yaml", "points: 70", "points: 55")
    course.edit("assignment.yaml", "says: No input", "says: No input, penalty: 5")
    assert ([grade.score for grade in course.grade()], course.ran()) == ([95, 50, 0], [])


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    "change",
    [
        ("checker.py", "The sum is", "It should be"),
        ("assignment.yaml", "least: 100", "least: 200"),
        ("assignment.yaml", "cpu: 2s", "cpu: 1s"),
        ("assignment.yaml", "share: 80%", "share: 75%"),
    ],
)
def test_another_checker_case_or_limit_runs_everything(course, change):
    course.grade()
    course.edit(*change)
    course.grade()
    assert len(course.ran()) == 3


def test_an_interrupted_run_resumes(course):
    def interrupt():
        if len(course.judged) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        course.grade(interrupt)
    assert ([grade.score for grade in course.grade()], course.ran()) == ([100, 70, 0], ["wrong.py"])


def test_a_damaged_entry_is_only_a_miss(course):
    first = as_stored(course.grade())
    cut, altered, misplaced = sorted(course.cache.iterdir())
    misplaced.write_bytes(cut.read_bytes())
    cut.write_bytes(cut.read_bytes()[:-20])
    altered.write_bytes(altered.read_bytes().replace(b'"cases_run":72', b'"cases_run":27'))
    assert (as_stored(course.grade()), len(course.ran())) == (first, 3)
    assert (as_stored(course.grade()), course.ran()) == (first, [])


def test_a_cache_that_cannot_be_written_costs_no_grade(course):
    course.cache.touch()
    assert [grade.score for grade in course.grade()] == [100, 70, 0]


def test_an_error_is_never_kept(course):
    course.edit("checker.py", "    total =", "    assert transcript.output != '0\\n'\n    total =")
    assert [grade.status for grade in course.grade()] == ["graded", "graded", "error"]
    course.grade()
    assert course.ran() == ["wrong.py"]


def test_two_like_submissions_run_once(course):
    write(course.students, {"twin/adder.py": ADDER_PY})
    assert ([grade.score for grade in course.grade()], len(course.ran())) == ([100, 70, 100, 0], 3)


def test_a_changed_data_file_runs_its_program_again(course):
    write(course.students, {"right/banner.txt": "Hello"})
    course.grade()
    write(course.students, {"right/banner.txt": "Howdy"})
    course.grade()
    assert course.ran() == ["adder.py"]


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        ({"version.py": "2"}, True),
        ({"box/profile.sb": "deny"}, True),
        ({"box/inside/New.java": ""}, True),
        ({"later/__init__.py": ""}, True),
        ({"box/__pycache__/x.pyc": "", "box/.DS_Store": "", "cases/one/checker.py": ""}, False),
    ],
)
def test_the_key_covers_every_file_of_the_engine_and_nothing_else(tmp_path, change, counts):
    engine = {"version.py": "1", "box/__init__.py": "", "box/profile.sb": "allow"}
    before, after = write(tmp_path / "before", engine), write(tmp_path / "after", engine | change)
    assert (engine_digest(before) != engine_digest(after)) == counts


def test_a_damaged_entry_and_a_changed_program_both_run_again(course):
    course.grade()
    for entry in course.cache.iterdir():
        entry.write_bytes(b"damaged")
    write(course.students, {"wrong/wrong.py": ADDER_PY + "# mended"})
    assert [grade.score for grade in course.grade()] == [100, 70, 100]
    assert sorted(course.ran()) == ["adder.py", "small.py", "wrong.py"]

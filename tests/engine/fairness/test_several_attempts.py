import pytest

from grader.base.values.submission import Source, Submission
from grader.engine.grading import Grader
from grader.engine.judging import candidates
from grader.engine.sandbox.probing import choose
from grader.engine.workers.protocol import ThisProcess
from tests.engine.fairness.samples import PYTHON, PYTHON_WRONG, SMALL_ONLY, WRONG, hand_in, java, outcome
from tests.programs import compiled, grade, write

SEVENTY = "a, b = int(input()), int(input())\nprint(a + b if a < 50 else 0)\n"


def test_the_file_of_the_assignments_name_is_judged_though_another_is_better(adding, tmp_path):
    files = {"Adder.java": java(answer=SMALL_ONLY), "Better.java": java("Better"), "old/Adder.java": java()}
    assert outcome(hand_in(adding, tmp_path, files)) == (70,)


def test_a_wrong_program_is_not_saved_by_a_spare_but_the_spare_is_named(adding, tmp_path):
    result = hand_in(adding, tmp_path, {"adder.py": PYTHON_WRONG, "spare.py": PYTHON})
    assert outcome(result) == (0, "no-tier")
    assert result.notes[0].startswith("spare.py does better than adder.py")


def test_a_file_given_by_name_is_judged_whatever_lies_beside_it(adding, tmp_path):
    write(tmp_path, {"adder.py": PYTHON, "mine.py": f"# My adder\n{PYTHON_WRONG}"})
    result = grade(adding, tmp_path / "mine.py", most=1)
    assert (result.entry, result.score) == ("mine.py", 0)


IN_DOUBT = {
    "two names that say nothing": {"a.py": SEVENTY, "b.py": PYTHON},
    "a broken attempt of like name": {"lab.py": PYTHON, "lab_final.py": "print("},
    "two folders": {"one/adder.py": PYTHON_WRONG, "two/adder.py": PYTHON},
    "numbered copies with no upload times": {"adder.py": SEVENTY, "adder (1).py": PYTHON},
    "two languages": {"Adder.java": java(answer=WRONG), "adder.py": PYTHON},
    "one main over two helpers": {
        **dict.fromkeys(["a/adder.py", "b/adder.py"], "import work\nprint()"),
        **{"a/work.py": SEVENTY, "b/work.py": PYTHON},
    },
    "the right name in a folder set aside": {"tests/adder.py": PYTHON, "hello.py": "print('Hello')"},
}


@pytest.mark.full(quick=3)
@pytest.mark.parametrize("files", IN_DOUBT.values(), ids=IN_DOUBT)
def test_the_best_of_equal_attempts_is_never_chosen_in_silence(files, adding, tmp_path):
    assert outcome(hand_in(adding, tmp_path, files)) == (100, "entry-in-doubt")


EXERCISES = {f"exercise{number:02}.py": f"print('Exercise', 'x' * {number})" for number in range(14)}


def test_the_program_is_found_behind_a_terms_other_exercises(adding, tmp_path):
    result = hand_in(adding, tmp_path, {**EXERCISES, "project.py": PYTHON})
    assert (result.entry, *outcome(result)) == ("project.py", 100, "entry-in-doubt")


def test_programs_past_the_cap_are_named_as_not_tried(adding, tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "MOST_CANDIDATES", 2)
    files = {"a.py": SEVENTY, "b.py": "print(", "c.py": PYTHON}
    result = hand_in(adding, tmp_path, files)
    assert outcome(result) == (70, "entry-in-doubt")
    assert result.review[0].message.endswith("Not tried, though it could be one of them: c.py.")


def test_the_cap_raises_no_doubt_over_a_working_program_of_the_assignments_name(adding, tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "MOST_CANDIDATES", 2)
    assert outcome(hand_in(adding, tmp_path, {**EXERCISES, "adder.py": PYTHON})) == (100,)


UNUSUAL = {
    "it reads all its input at once": {"lab.py": "import sys\nprint(sum(map(int, sys.stdin.read().split())))"},
    "it reads a file of its own": {"lab.py": f"open('zero.txt').read()\n{PYTHON}", "zero.txt": "0"},
}


@pytest.mark.parametrize("files", UNUSUAL.values(), ids=UNUSUAL)
def test_a_rival_is_tried_as_it_would_be_judged(files, adding, tmp_path):
    result = hand_in(adding, tmp_path, {"a.py": "print('Hello')", **files})
    assert (result.entry, result.score) == ("lab.py", 100)


UPLOADS = {
    "a better one": ({"adder.py": SEVENTY, "adder-1.py": PYTHON}, (100,)),
    "a worse one": ({"adder.py": PYTHON, "adder-1.py": SEVENTY}, (70,)),
    "a broken one": ({"adder.py": PYTHON, "adder-1.py": "print("}, (0, "no-tier")),
    "under another name": ({"first.py": PYTHON, "second.py": SEVENTY}, (70,)),
    "a helper": ({"adder.py": "import work\nprint()", "work.py": SEVENTY, "work-1.py": PYTHON}, (100,)),
    "but not over the assignment's name": ({"adder.py": SEVENTY, "other.py": PYTHON}, (70,)),
    "but not a stray": ({"lab.py": PYTHON, "hello.py": "print('Hello')"}, (100, "entry-in-doubt")),
}


@pytest.mark.full(quick=3)
@pytest.mark.parametrize(("files", "expected"), UPLOADS.values(), ids=UPLOADS)
def test_the_newest_upload_counts(files, expected, adding):
    loaded, suite = compiled(adding)
    sources = tuple(Source(path, "python", text, upload) for upload, (path, text) in enumerate(files.items()))
    [result] = Grader((suite,), loaded.scheme, ThisProcess(choose())).grade([Submission("uploads", sources)])
    assert outcome(result) == expected

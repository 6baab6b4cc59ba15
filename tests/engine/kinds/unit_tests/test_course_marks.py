"""The points, the visibility and the choice of tests that a course's own files state."""

import io
import zipfile

import pytest

from grader.authoring.bundling.wheel import WHEEL
from grader.authoring.bundling.zips import student_zip
from grader.authoring.suite_warnings import suite_warnings
from grader.base.errors import InputError
from grader.engine.bundle import packed
from grader.engine.compiled import grade_one
from grader.engine.feedback.secrecy import as_told
from grader.engine.hand_in.submission import read_submission
from grader.engine.sandbox.probing import choose
from tests.engine.kinds.unit_tests.courses import JAVA, PYTHON, failures, graded, labels
from tests.programs import compiled, write

# They leave on a function what those of gradescope-utils leave.
DECORATORS = """\
    import functools
    def noting(name):
        return lambda value: lambda function: setattr(function, name, value) or function
    weight, visibility, hide_errors = map(noting, ["__weight__", "__visibility__", "__hide_errors__"])
    def partial_credit(points):
        def decorate(function):
            @functools.wraps(function)
            def wrapper(self): function(self, set_score=lambda score: setattr(wrapper, "__score__", score))
            return weight(points)(wrapper)
        return decorate
    """
WEIGHTED = """\
    import unittest
    from marks import *
    from tally import twice

    # Far from 4711.
    FAR = [(4711, 9422)]

    class Doubling(unittest.TestCase):
        def check(self, number, due): self.assertEqual(twice(number), due)
        @weight(1)
        def test_two(self): self.check(2, 4)
        @weight(2)
        @hide_errors("Try an odd number.")
        def test_three(self): self.check(3, 6)
        @partial_credit(4)
        def test_several(self, set_score=None): set_score(sum(twice(n) == n + n for n in range(4)))
        def test_unmarked(self): self.fail()
        @unittest.skip("not this year")
        @weight(50)
        def test_later(self): self.fail()
        @weight(3)
        @visibility("hidden")
        def test_4711(self):
            self.check(*FAR[0])
            self.assertIn("9422", open("far-4711.txt").read())
            # So much for 4711.
        @weight(10)
        @visibility("after_published")
        def test_1234(self): self.check(1234, 2468)
    """
SQUARES = PYTHON.replace("2 * number", "number * number")
PRINTS_ITS_FOLDER = "import glob\nfor name in glob.glob('*.*'): print(name, open(name).read())\n"


def assignment(folder, cases, files, more=""):
    text = f"program: tally\nmodel: [tally.py, Tally.java]\n{more}cases:\n" + "".join(f"  {line}\n" for line in cases)
    return write(folder, {"assignment.yaml": text, "tally.py": PYTHON, "Tally.java": JAVA, **files})


def weighted(folder, keys="points: 20", more=""):
    files = {"test_a.py": WEIGHTED, "marks.py": DECORATORS, "far-4711.txt": "9422"}
    return assignment(folder, [f"all: {{tests: [{', '.join(files)}], {keys}}}"], files, more)


def for_students(folder):
    loaded, suite = compiled(folder)
    wheel = zipfile.ZipFile(io.BytesIO(student_zip(loaded, (suite,)))).read(WHEEL)
    return zipfile.ZipFile(io.BytesIO(wheel)).read("grader/engine/bundle/packed.json")


@pytest.fixture(scope="module")
def gradescopes(tmp_path_factory):
    return weighted(tmp_path_factory.mktemp("weighted"))


def test_weights_and_partial_credit_give_gradescopes_score_and_no_hidden_test_shows(gradescopes, tmp_path):
    result = graded(gradescopes, tmp_path, {"tally.py": SQUARES + PRINTS_ITS_FOLDER})
    assert (result.score, result.review) == (3, ())
    found = failures(result)
    assert found["Doubling > test_three"].message == "The test failed: Try an odd number."
    assert found["Doubling > test_several"].message == "The test failed: it gives 2 of its 4 points."
    told = repr(as_told(result))
    assert "def test_two" in told
    assert "2468" in told
    assert "4711" not in told
    assert "9422" not in told


def test_the_instructor_hears_which_tests_are_no_cases_and_why(gradescopes):
    loaded, suite = compiled(gradescopes)
    skipped, worthless = (warning.message for warning in suite_warnings(loaded, [suite]))
    assert (
        '1 of 7 tests is left out, as skipped on the model program ("not this year"): "Doubling > test_later"'
        in skipped
    )
    assert "worth no points" in worthless


def test_a_bundle_has_the_file_without_its_hidden_tests_and_still_runs(gradescopes, tmp_path):
    stored = for_students(gradescopes)
    assert b"test_two" in stored
    assert not [secret for secret in (b"4711", b"9422", b"1234", b"FAR") if secret in stored]
    submission = read_submission(write(tmp_path, {"tally.py": PYTHON}))
    assert grade_one(packed.load(stored), submission, choose(), "").grades[0].score == 20


@pytest.mark.full
@pytest.mark.parametrize(
    ("keys", "more", "score"),
    [
        ("points: 40, weights: {test_two: 21}", "", 23),
        ("points: 20, partial: false", "", 0),
        ("weights: {test_two: 30}", "tiers: [{points: 70, require: all, share: 60%}]\n", 70),
    ],
    ids=["weights win", "all or nothing", "a share counts hidden and visible together"],
)
def test_the_assignment_file_has_the_last_word(keys, more, score, tmp_path):
    assert graded(weighted(tmp_path / "a", keys, more), tmp_path, {"tally.py": SQUARES}).score == score


PLAIN = """\
    from tally import twice
    def test_easy_two(): assert twice(2) == 4
    def test_easy_one(): assert twice(1) == 2
    def test_hard(): assert twice(4711) == 9422
    """


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    ("shown", "secret"),
    [
        ("a_test.py::test_easy*", "a_test.py::test_hard"),
        ("a_test.py", "a_test.py::*hard"),
        ("a_test.py::*easy*", "a_test.py"),
    ],
)
def test_a_pattern_chooses_tests_and_a_hidden_groups_stay_out_of_the_bundle(shown, secret, tmp_path):
    cases = [f'shown: {{tests: "{shown}"}}', f'secret: {{tests: "{secret}", hidden: true}}']
    folder = assignment(tmp_path, cases, {"a_test.py": PLAIN})
    assert labels(folder)[:2] == ["test_easy_two", "test_easy_one"]
    assert len(compiled(folder)[1].groups[0].cases) == 2
    assert b"4711" not in for_students(folder)


def test_a_pattern_that_fits_nothing_is_refused(tmp_path):
    folder = assignment(tmp_path, ['all: {tests: "a_test.py::test_hrad"}'], {"a_test.py": PLAIN})
    with pytest.raises(InputError, match=r'"test_hrad" fits no test in a_test.py. Did you mean "test_hard"'):
        compiled(folder)


def test_a_hidden_run_of_a_visible_function_is_refused(tmp_path):
    text = (
        "import pytest, tally\n@pytest.mark.parametrize('n', [1, 4711])\ndef test_it(n): assert tally.twice(n) == 2 * n"
    )
    cases = ["shown: {tests: a_test.py}", 'secret: {tests: "a_test.py::test_it[4711]", hidden: true}']
    with pytest.raises(InputError, match="cannot be cut out of a_test"):
        compiled(assignment(tmp_path, cases, {"a_test.py": text}))


GRADED = {
    "GradedTest.java": """\
        import java.lang.annotation.*;
        @Retention(RetentionPolicy.RUNTIME)
        public @interface GradedTest { double max_score() default 1; String visibility() default "visible"; }""",
    "TallyTest.java": """\
        import org.junit.*;
        public class TallyTest {
            private static final int FAR = 4711; // 4711
            @Test @GradedTest public void two() { Assert.assertEquals(4, Tally.twice(2)); }
            @Test @GradedTest(max_score = 2.5) public void one() { Assert.assertEquals(2, Tally.twice(1)); }
            /** About 4711. */
            @Test @GradedTest(max_score = 6.5, visibility = "hidden")
            public void far() { assert Tally.twice(FAR) == 9422; }
            @Test public void unmarked() { Assert.assertEquals(0, Tally.twice(0)); }
        }""",
}
TAGGED = {
    "TallyTest.java": """\
        import org.junit.jupiter.api.*;
        class TallyTest {
            @Test void two() { assert Tally.twice(2) == 4; }
            @Test @Tag("points=9") void one() { assert Tally.twice(1) == 2; }
            @Test @Disabled("next week") void later() {}
            @Test void unchosen() { assert Tally.twice(0) == 0; }
        }"""
}


@pytest.mark.full
@pytest.mark.parametrize(
    ("files", "tests"),
    [(GRADED, "TallyTest.java, GradedTest.java"), (TAGGED, '"TallyTest.java::two", "TallyTest.java::TallyTest#one"')],
)
def test_javas_marks_are_read(files, tests, tmp_path):
    folder = assignment(tmp_path / "a", [f"all: {{points: 10, tests: [{tests}]}}"], files)
    assert graded(folder, tmp_path, {"Tally.java": JAVA.replace("2 * number", "number * number")}).score == 1
    stored = for_students(folder)
    assert b"4711" not in stored
    assert b"9422" not in stored


@pytest.mark.full
def test_a_model_in_its_packages_folder_is_found_with_what_it_uses(tmp_path):
    files = {
        "assignment.yaml": "program: tally\nreference: model\ncases: {all: {tests: a_test.py}}",
        "model/src/shop/tally.py": "from shop.sums.adding import add\ndef twice(n): return add(n, n)",
        "model/src/shop/sums/adding.py": "def add(a, b): return a + b",
        "a_test.py": PLAIN.replace("from tally", "from shop.tally"),
    }
    assert graded(write(tmp_path / "a", files), tmp_path, {"tally.py": PYTHON}).score == 100


def test_a_framed_message_is_told_by_its_words(tmp_path):
    text = "import tally\ndef test_it(): assert tally.twice(1) == 2, '*' * 40 + '\\nOne doubled is two.\\n' + '*' * 40"
    result = graded(
        assignment(tmp_path / "a", ["all: {tests: a_test.py}"], {"a_test.py": text}), tmp_path, {"tally.py": SQUARES}
    )
    assert result.problems[0].headline.endswith("One doubled is two.")

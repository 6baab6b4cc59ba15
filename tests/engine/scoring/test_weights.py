"""Weights share out a group's points."""

import pytest

from grader.base.errors import InputError
from tests.engine.fairness.courses import graded, task
from tests.programs import compiled

MODEL, SMALL_ONLY = "def twice(n): return 2 * n", "def twice(n): return 2 * n % 10"
EXAMPLES = "examples: [{call: {twice: 1}, weight: 2.5}, {call: {twice: 2}}, {call: {twice: 9}, weight: 0.5}]"
TESTS = """\
    import pytest
    from sums import twice
    def test_small(): assert twice(1) == 2
    @pytest.mark.parametrize("n", [7, 8])
    def test_big(n): assert twice(n) == 2 * n
    def test_broken(): assert twice(1) == 3
    """
JUNIT_5 = """\
    import static org.junit.jupiter.api.Assertions.*;
    import org.junit.jupiter.api.*;
    import org.junit.jupiter.params.*;
    import org.junit.jupiter.params.provider.*;
    class SumsTest {
        @Test @DisplayName("a small one") void small() { assertEquals(2, Sums.twice(1)); }
        @ParameterizedTest @ValueSource(ints = {7, 8}) void big(int n) { assertEquals(2 * n, Sums.twice(n)); }
    }
    """
JUNIT_4 = """\
    import static org.junit.Assert.*;
    import org.junit.Test;
    public class SumsTest {
        @Test public void small() { assertEquals(2, Sums.twice(1)); }
        @Test public void big() { assertEquals(14, Sums.twice(7)); }
    }
    """


def course(folder, group, more=""):
    keys = f"program: sums\nmodel: sums.py\ncases: {{all: {{{group}}}}}\n{more}"
    return task(folder, keys, {"sums.py": MODEL, "test_sums.py": TESTS})


@pytest.mark.parametrize(
    ("group", "more", "score"),
    [
        (EXAMPLES, "", 87.5),
        (f"partial: false, {EXAMPLES}", "", 0),
        (f"share: 85%, {EXAMPLES}", "", 100),
        (EXAMPLES, "tiers: [{points: 70, require: all, share: 87%}, {points: 100, require: all, share: 88%}]", 70),
        ("examples: [{call: {twice: 1}}, {call: {twice: 9}, weight: 0}]", "", 100),
        ("generate: [{call: {twice: [1..2]}, weight: 4}, {call: {twice: [8..9]}}]", "", 80),
        ("tests: test_sums.py, weights: {test_small: 6, test_broken: 0}", "", 75),
        ("tests: test_sums.py, weights: {'test_b*': 0, test_big: 2}", "", 20),
        ("tests: test_sums.py, weights: {'test_big[7]': 0, '*broken': 0}", "", 50),
    ],
)
def test_a_program_earns_the_weight_that_it_passes(tmp_path, group, more, score):
    assert graded(course(tmp_path, group, more), {"sums.py": SMALL_ONLY}).score == score


@pytest.mark.parametrize(("tests", "score"), [(JUNIT_5, 60), (JUNIT_4, 75)], ids=["JUnit 5", "JUnit 4"])
def test_a_java_test_goes_by_its_methods_name(tmp_path, tests, score):
    model = "public class Sums { static int twice(int n) { return 2 * n; } }"
    keys = "program: Sums\nmodel: Sums.java\ncases: {all: {tests: SumsTest.java, weights: {SumsTest.small: 6, big: 2}}}"
    folder = task(tmp_path, keys, {"Sums.java": model, "SumsTest.java": tests})
    assert graded(folder, {"Sums.java": model.replace("* n", "* n % 10")}).score == score


def test_the_feedback_says_why_the_points_are_not_in_proportion_to_the_cases(tmp_path):
    (tier,) = graded(course(tmp_path, EXAMPLES), {"sums.py": SMALL_ONLY}).tiers
    assert str(tier.partly) == "2 of 3 cases passed, with 87.5% of the weight"


@pytest.mark.parametrize(
    ("group", "complaint"),
    [
        ("tests: test_sums.py, weights: {test_smal: 2, test_broken: 0}", 'fits no test. Did you mean "test_small"'),
        (f"weights: {{twice: 2}}, {EXAMPLES}", 'Give an example its own "weight"'),
        ("examples: [{call: {twice: 1}, weight: -1}]", '"-1" is not a weight'),
        ("examples: [{call: {twice: 1}, weight: 0}]", "each of its cases weighs 0"),
    ],
)
def test_a_weight_that_would_do_nothing_is_refused(tmp_path, group, complaint):
    with pytest.raises(InputError, match=complaint):
        compiled(course(tmp_path, group))

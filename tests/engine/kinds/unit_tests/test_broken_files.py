"""Within one part, a file that is missing or does not compile fails only the tests that need it."""

import pytest

from tests.engine.fairness.courses import graded, task

JAVA = {
    "Twice.java": "public class Twice { static int of(int n) { return 2 * n; } }",
    "Half.java": "public class Half { static int of(int n) { return n / 2; } }",
    "Quarter.java": "public class Quarter { static int of(int n) { return Half.of(Half.of(n)); } }",
}
JUNIT = """\
    import static org.junit.Assert.*;
    import org.junit.Test;
    public class SumsTest {
        @Test public void twice() { assertEquals(8, Twice.of(4)); }
        @Test public void half() { assertEquals(2, Half.of(4)); }
        @Test public void quarter() { assertEquals(1, Quarter.of(4)); }
        @Test public void byName() throws Exception { assertNotNull(Class.forName("Half")); fail_(Twice.of(1)); }
        static void fail_(int two) { assertEquals(2, two); }
    }
    """
PYTHON = {
    "twice.py": "def of(n): return 2 * n",
    "half.py": "def halve(n): return n // 2",
    "quarter.py": "from half import halve\ndef of(n): return halve(halve(n))",
}
PYTEST = """\
    import pytest, twice, quarter
    from half import halve
    def test_twice(): assert twice.of(4) == 8
    def test_half(): assert halve(4) == 2
    def test_quarter(): assert quarter.of(4) == 1
    def test_refusal():
        with pytest.raises(Exception):
            halve(None)
    """


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    def course(models, name, tests):
        keys = f"program: Twice\nmodel: {next(iter(models))}\ncases: {{all: {{partial: true, tests: {name}}}}}"
        return task(tmp_path_factory.mktemp("course"), keys, models | {name: tests}), models

    return {"java": course(JAVA, "SumsTest.java", JUNIT), "py": course(PYTHON, "test_sums.py", PYTEST)}


@pytest.mark.parametrize(
    ("name", "text", "score", "told"),
    [
        ("Half.java", JAVA["Half.java"].replace("2;", "2"), 25, "Half.java:1: error: ';' expected"),
        ("Half.java", None, 25, "Half"),
        ("Twice.java", JAVA["Twice.java"].replace("return", ""), 50, "Twice.java:1: error"),
        ("Twice.java", None, 50, "Twice"),
        ("half.py", "def halve(n) return n", 25, "SyntaxError at half.py:1"),
        ("half.py", None, 25, "No module named 'half'"),
        ("twice.py", "def of(n:", 75, "SyntaxError at twice.py:1"),
        ("twice.py", None, 75, "No module named 'twice'"),
    ],
)
def test_the_other_tests_keep_their_points(courses, name, text, score, told):
    course, models = courses[name.rpartition(".")[2]]
    result = graded(course, {path: code for path, code in (models | {name: text}).items() if code})
    assert (result.score, result.status) == (score, "graded")
    assert any(told in problem.findings[0].message for problem in result.problems)


@pytest.mark.parametrize("suffix", ["java", "py"])
def test_where_no_tested_file_compiles_that_is_the_one_finding(courses, suffix):
    course, models = courses[suffix]
    result = graded(course, {path: f"{code} )" for path, code in models.items()})
    assert (result.score, [problem.findings[0].code for problem in result.problems]) == (0, ["compile-error"])

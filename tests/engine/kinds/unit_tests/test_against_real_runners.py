"""Each test's verdict is the one that its own runner gives. A suite here holds many shapes of test at once."""

from collections import Counter
from pathlib import Path

import pytest

from tests.engine.kinds.unit_tests import real_runners
from tests.engine.kinds.unit_tests.courses import JAVA, PYTHON, course, graded, labels
from tests.programs import write

PYTEST = {
    "pytest.ini": """\
        [pytest]
        python_functions = test_* check_*
        addopts = -x -ra --strict-markers --junitxml=report.xml -m "not slow" --lf
        markers = slow
        filterwarnings = error::DeprecationWarning
        xfail_strict = true
        """,
    "checks/conftest.py": """\
        import pytest

        @pytest.fixture(params=[1, 3])
        def amount(request): return request.param

        def pytest_generate_tests(metafunc):
            if "made" in metafunc.fixturenames:
                metafunc.parametrize("made", [2, 5])
        """,
    "checks/due.txt": "14",
    "checks/test_shapes.py": """\
        import pathlib, unittest
        import pytest
        from tally import *

        class Pair:
            def __init__(self, number): self.number, self.due = number, number + number

        def check_plain(): assert twice(2) == 4
        def test_fixture(amount): assert twice(amount) == amount + amount
        def test_generated(made): assert twice(made) == made + made
        @pytest.mark.parametrize("pair", {Pair(number) for number in range(4)})
        def test_unordered(pair): assert twice(pair.number) == pair.due
        @pytest.mark.parametrize("tally", [Tally(), Tally()])
        @pytest.mark.parametrize("step", [1, pytest.param(2, marks=pytest.mark.skip)])
        def test_objects(tally, step): tally.add(step); tally.add(step); assert tally.total == 2
        def test_data(): assert twice(7) == int((pathlib.Path(__file__).parent / "due.txt").read_text())
        def test_quiet(capsys, tmp_path, cache): twice(1); assert capsys.readouterr().out == ""
        def test_source(): assert "while" not in open("tally.py").read()
        def test_beside(monkeypatch): import tally; assert pathlib.Path(tally.__file__).parent == pathlib.Path.cwd()
        @pytest.mark.slow
        def test_deselected(): assert False

        class Base:
            def test_inherited(self): assert twice(self.number) == 2 * self.number
        class TestSmall(Base): number = 2
        class TestLarge(Base): number = 9

        class Old(unittest.TestCase):
            def test_raises(self): self.assertRaises(ValueError, Tally().add, -1)
        """,
}
UNITTEST = {
    "test_shapes.py": """\
        import contextlib, io, unittest
        from unittest import mock
        import tally

        def setUpModule():
            global one
            one = 1

        class TestMixin:
            def test_mixed(self): self.assertEqual(tally.twice(self.number), 2 * self.number)

        class Adding(TestMixin, unittest.TestCase):
            number = 3
            @classmethod
            def setUpClass(cls): cls.shared = tally.Tally()
            def test_a(self): self.shared.add(one); self.assertEqual(self.shared.total, 1)
            def test_b(self): self.shared.add(one); self.assertEqual(self.shared.total, 2)
            def test_subtests(self):
                for number in (0, 2, 4):
                    with self.subTest(number): self.assertEqual(tally.twice(number), number + number)
            @mock.patch("sys.stdout", new_callable=io.StringIO)
            def test_quiet(self, screen): tally.twice(1); self.assertEqual(screen.getvalue(), "")
            @unittest.expectedFailure
            def test_known(self): self.fail()

        class Tidy(unittest.TestCase):
            def tearDown(self): self.assertEqual(tally.twice(5), 10)
            def test_torn(self): pass

        class Later(unittest.IsolatedAsyncioTestCase):
            async def test_awaits(self): self.assertRaises(ValueError, tally.Tally().add, -1)
        """
}
JUNIT = {
    "junit-platform.properties": "junit.jupiter.testinstance.lifecycle.default = per_class\n",
    "MixedTest.java": """\
        import static org.junit.jupiter.api.Assertions.*;
        import java.nio.file.*;
        import java.util.*;
        import java.util.stream.Stream;
        import org.junit.jupiter.api.*;
        import org.junit.jupiter.params.ParameterizedTest;
        import org.junit.jupiter.params.provider.*;

        interface Shared { @Test default void t_inherited() { assertEquals(4, Tally.twice(2)); } }

        public class MixedTest implements Shared {
            record Pair(int number, int due) {}
            @org.junit.Test public void t_four() { assertEquals(6, Tally.twice(3)); }
            Set<Pair> pairs() { return Set.of(new Pair(0, 0), new Pair(2, 4), new Pair(3, 6), new Pair(11, 22)); }
            @ParameterizedTest @MethodSource("pairs")
            void t_unordered(Pair it) { assertEquals(it.due, Tally.twice(it.number)); }
            Stream<Integer> own() { return Stream.of(Tally.twice(5)); }
            @ParameterizedTest @MethodSource("own") void t_derived(int given) { assertTrue(given > 0); }
            @TestFactory Stream<DynamicTest> t_made() {
                return Set.of(1, 2, 24).stream()
                    .map(n -> DynamicTest.dynamicTest("" + n, () -> assertEquals(n + n, Tally.twice(n))));
            }
            @Nested class Inner {
                @Test void t_nested() { assertThrows(RuntimeException.class, () -> new Tally().add(-1)); }
            }
            @Test void t_source() throws Exception {
                assertFalse(Files.readString(Path.of("Tally" + ".java")).contains("while"));
            }
            @Test void t_assumed() { Assumptions.assumeTrue(false); }
        }""",
    "OldTest.java": """\
        import java.util.*;
        import org.junit.*;
        import org.junit.runner.RunWith;
        import org.junit.runners.Parameterized;

        @RunWith(Parameterized.class)
        public class OldTest {
            @Parameterized.Parameters public static Collection<Integer> numbers() { return Set.of(2, 7, 13); }
            @Parameterized.Parameter public int number;
            @Test public void t_old() { Assert.assertEquals(number + number, Tally.twice(number)); }
        }""",
    "OlderTest.java": """\
        public class OlderTest extends junit.framework.TestCase {
            public void test_older() { Tally t = new Tally(); t.add(1); t.add(1); assertEquals(2, t.total()); }
        }""",
}
PYTHON_HAND_INS = {
    "forgets and is sometimes off": PYTHON.replace("+= amount", "= amount").replace(
        "2 * number", "2 * number + number // 3"
    ),
    "prints, warns and takes anything": PYTHON.replace("amount < 0", "False").replace(
        "    return 2",
        "    while print(number): pass\n"
        "    if number == 3: __import__('warnings').warn('', DeprecationWarning)\n    return 2",
    ),
}
JAVA_HAND_INS = {
    "forgets, squares and loops": JAVA.replace("+= amount", "= amount").replace(
        "return 2 * number", "while (number > 5) return number * number; return 2 * number"
    ),
}
SUITES = {
    "pytest": (PYTEST, real_runners.by_pytest, "tally.py", PYTHON_HAND_INS),
    "unittest": (UNITTEST, real_runners.by_unittest, "tally.py", PYTHON_HAND_INS),
    "JUnit": (JUNIT, real_runners.by_junit, "Tally.java", JAVA_HAND_INS),
}


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("runner", SUITES)
def test_every_verdict_is_the_real_runners(runner, tmp_path):
    tests, by_its_runner, name, hand_ins = SUITES[runner]
    if runner == "JUnit" and not Path("/usr/share/java/junit-platform-console.jar").exists():
        pytest.skip("JUnit's console is not installed")
    assignment = course(tmp_path / "course", tests)
    every = Counter(map(real_runners.function_in, labels(assignment)))
    for slip, text in hand_ins.items():
        result = graded(assignment, tmp_path / slip, {name: text})
        failed = Counter(real_runners.function_in(problem.example.label) for problem in result.problems)
        ours = Counter({(test, False): failed[test] for test in failed})
        ours.update({(test, True): count for test, count in (every - failed).items()})
        assert ours == by_its_runner(write(tmp_path / slip / "at home", {name: text, **tests})), slip
        assert 0 < result.score < 100
        assert result.review == ()

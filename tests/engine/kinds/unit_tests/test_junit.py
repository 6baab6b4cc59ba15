from pathlib import Path

import pytest

from grader.base.errors import GraderFault
from grader.engine.kinds.unit_tests.java import junit
from tests.engine.kinds.unit_tests.courses import JAVA, course, failing_in_each_lane, failures, graded, labels
from tests.programs import codes, compiled, write

pytestmark = pytest.mark.skipif(not Path("/usr/share/java/junit4.jar").exists(), reason="JUnit is not installed")

FIVE = """\
import static org.junit.jupiter.api.Assertions.*;
import java.util.List;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class TallyTest {
    static int one;
    Tally tally;
    @BeforeAll static void once() { one = 1; }
    @BeforeEach void each() { tally = Samples.holding(0); }
    @Test @DisplayName("adds up") void adds() { tally.add(one); tally.add(2); assertEquals(3, tally.total()); }
    @Test @Disabled void later() { fail(); }
    @Nested class Refusing {
        @Test @Timeout(60) void negatives() { assertThrows(RuntimeException.class, () -> tally.add(-1)); }
    }
    static List<Tally> tallies() { return List.of(Samples.holding(7)); }
    @ParameterizedTest(name = "{index}") @MethodSource("tallies") void holds(Tally given) {
        assertEquals(7, given.total());
    }
    @TestFactory List<DynamicTest> doubles() {
        return List.of(DynamicTest.dynamicTest("0", () -> assertEquals(0, Tally.twice(0))),
                DynamicTest.dynamicTest("4", () -> assertEquals(8, Tally.twice(4))));
    }
}
"""
SAMPLES = "class Samples { static Tally holding(int n) { Tally t = new Tally(); t.add(n); return t; } }"
FOUR = """\
package checks;
import static org.junit.Assert.*;
import static shop.Tally.twice;
import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import shop.Tally;

@RunWith(Parameterized.class)
public class TallyTest {
    @Parameterized.Parameters(name = "{0}") public static Object[] amounts() { return new Object[] {2, 5}; }
    @Parameterized.Parameter public int amount;
    @Test(timeout = 60000) public void doubles() { assertEquals(amount + amount, twice(amount)); }
    @Test(expected = IllegalArgumentException.class) public void refuses() { new Tally().add(-amount); }
    @Test @Ignore public void later() { fail(); }
}
"""
ADDS, DOUBLES = "TallyTest > adds up", ["TallyTest > doubles > 0", "TallyTest > doubles > 4"]


@pytest.fixture(scope="module")
def five(tmp_path_factory):
    return course(tmp_path_factory.mktemp("five"), {"TallyTest.java": FIVE, "Samples.java": SAMPLES})


@pytest.fixture(scope="module")
def four(tmp_path_factory):
    model = {"Tally.java": f"package shop;\n{JAVA}"}
    return course(tmp_path_factory.mktemp("four"), {"TallyTest.java": FOUR}, model=model)


def test_each_test_that_runs_on_the_model_is_a_case(five):
    nested, parameterised = "TallyTest > Refusing > negatives", "TallyTest > holds(Tally) > 1"
    assert sorted(labels(five)) == [nested, ADDS, *DOUBLES, parameterised]


def test_a_failure_has_its_name_its_message_and_the_students_line(five, tmp_path):
    text = JAVA.replace("total += amount", "total = amount").replace("2 * number", "8 / number * 4")
    result = graded(five, tmp_path, {"src/Tally.java": text})
    found = failures(result)
    assert (result.score, sorted(found)) == (60, [ADDS, DOUBLES[0]])
    assert "TallyTest.java:12: expected: <3> but was: <2>" in found[ADDS].message
    assert (found[DOUBLES[0]].file, found[DOUBLES[0]].line) == ("src/Tally.java", 8)


@pytest.mark.full
def test_a_missing_method_costs_only_the_tests_that_call_it(five, tmp_path):
    result = graded(five, tmp_path, {"Tally.java": JAVA.replace("twice", "doubled")})
    assert (result.score, sorted(failures(result))) == (60, DOUBLES)
    assert "method twice(int)" in failures(result)[DOUBLES[1]].message


@pytest.mark.full
@pytest.mark.parametrize(("slip", "code"), [("System.exit(0);", "test-not-run"), ("while (true);", "time-limit")])
def test_an_exit_or_a_hang_costs_that_test_alone(five, tmp_path, slip, code):
    result = graded(five, tmp_path, {"Tally.java": JAVA.replace("return 2", f"if (number == 4) {slip} return 2")})
    assert (result.score, codes(result)) == (80, [code])
    assert code != "time-limit" or "Tally.java:8" in result.problems[0].findings[0].message


@pytest.mark.full
def test_the_students_own_tests_and_helpers_have_no_say(five, tmp_path):
    files = {
        "Tally.java": JAVA.replace("2 * number", "number"),
        "TallyTest.java": FIVE.replace("assertEquals(8", "assertEquals(4"),
        "Samples.java": "class Samples { broken",
        "Test.java": "public class Test { public static void main(String[] args) {} }",
        "Assertions.java": "package org.junit.jupiter.api; public class Assertions {}",
    }
    assert sorted(failures(graded(five, tmp_path, files))) == DOUBLES[1:]


@pytest.mark.full
@pytest.mark.parametrize("heading", ["package me.lab;", ""])
@pytest.mark.parametrize("junit_version", ["five", "four"])
def test_a_renamed_or_packaged_class_is_found(request, tmp_path, junit_version, heading):
    files = {"lab/work (2).java": heading + JAVA.replace("Tally", "MyTally"), "Main.java": "class Main {}"}
    result = graded(request.getfixturevalue(junit_version), tmp_path, files)
    assert (result.score, result.review) == (100, ())


def test_the_students_own_compile_error_is_told_as_such(five, tmp_path):
    result = graded(five, tmp_path, {"Tally.java": JAVA.replace("return total;", "return sum;")})
    finding = result.problems[0].findings[0]
    assert (result.score, finding.code, finding.file, finding.line) == (0, "compile-error", "Tally.java", 7)


@pytest.mark.full
def test_both_lanes_agree_on_junit_4(four, tmp_path, each_jdk):
    files = {"Tally.java": JAVA.replace("2 * number", "number * number")}
    assert len(labels(four)) == 4
    assert failing_in_each_lane(four, tmp_path, files) == [["TallyTest > doubles[5]"]] * 2


@pytest.mark.full
def test_a_missing_class_costs_only_the_tests_that_need_it(tmp_path):
    test = """\
        import org.junit.Test;
        public class TallyTest {
            private final Coin coin = new Coin();
            private int worth(Coin one) { return one.worth; }
            private void spend() { new Tally().add(worth(coin)); }
            @Test public void alone() { assert Tally.twice(1) == 2; }
            @Test public void hidesErrors() { try { spend(); } catch (Throwable ignored) {} }
        }"""
    model = {"Tally.java": JAVA, "Coin.java": "class Coin { int worth = 1; }"}
    result = graded(course(tmp_path / "a", {"TallyTest.java": test}, model=model), tmp_path, {"Tally.java": JAVA})
    assert list(failures(result)) == ["TallyTest > hidesErrors"]
    assert "class Coin" in result.problems[0].findings[0].message


@pytest.mark.full
def test_a_test_that_builds_on_earlier_ones_runs_after_them(tmp_path):
    test = """\
        import org.junit.jupiter.api.*;
        @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
        class TallyTest {
            static Tally shared = new Tally();
            @Test @Order(1) void second() { shared.add(2); }
            @Test @Order(2) void first() { Assertions.assertEquals(2, shared.total()); }
        }"""
    assert graded(course(tmp_path / "a", {"TallyTest.java": test}), tmp_path, {"Tally.java": JAVA}).score == 100


def test_without_junit_there_is_an_error_and_no_score(five, tmp_path, monkeypatch):
    compiled(five)
    monkeypatch.setenv("GRADER_JUNIT", str(write(tmp_path / "empty", {})))
    result = graded(five, tmp_path, {"Tally.java": JAVA})
    assert (result.status, result.score) == ("error", None)
    with pytest.raises(GraderFault, match="apt-get install junit5"):
        junit.jars_of(junit.GENERATIONS[1])


@pytest.mark.full
def test_junit_may_come_from_the_assignments_libraries(tmp_path, monkeypatch):
    jars = {jar.name: jar.read_bytes() for jar in junit.jars_of(junit.GENERATIONS[0])}
    monkeypatch.setenv("GRADER_JUNIT", str(write(tmp_path / "empty", {})))
    more, model = f"libraries: {{java: [{', '.join(jars)}]}}", {"Tally.java": f"package shop;\n{JAVA}"}
    assignment = write(course(tmp_path / "a", {"TallyTest.java": FOUR}, more, model), jars)
    assert graded(assignment, tmp_path, {"Tally.java": JAVA}).score == 100

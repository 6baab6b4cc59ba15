import pytest

from grader.engine.kinds.unit_tests.java.named_in_text import with_full_names
from tests.engine.kinds.unit_tests.courses import JAVA, course, failing_in_each_lane, graded

BY_NAME = """\
    import org.junit.*;
    public class TallyTest {
        @Test public void doubles() throws Exception {
            Class<?> tally = ClassLoader.getSystemClassLoader().loadClass("Tally");
            Assert.assertEquals(8, tally.getMethod("twice", int.class).invoke(null, 4));
        }
    }"""


def test_a_test_may_look_for_the_students_class_on_the_class_path(tmp_path):
    assignment = course(tmp_path / "a", {"TallyTest.java": BY_NAME})
    assert graded(assignment, tmp_path, {"Tally.java": JAVA}).score == 100


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('Class.forName("shop.Tally")', 'Class.forName("me.Tally")'),
        ('Class.forName("Tally")', 'Class.forName("me.Tally")'),
        ('String name = "shop.Tally$Part";', 'String name = "me.Tally$Part";'),
        ('@MethodSource("Tally#amounts")', '@MethodSource("me.Tally#amounts")'),
    ],
)
def test_a_class_that_a_string_names_is_found_in_the_students_package(written, meant):
    assert with_full_names(written, {"Tally": "me.Tally"}) == meant


@pytest.mark.parametrize("text", ['assertEquals("Tally", name)', '"java.util.List"', '"shop.Other"', '"a.Tally is 0"'])
def test_other_strings_stay_as_they_are(text):
    assert with_full_names(text, {"Tally": "me.Tally", "List": "me.List"}) == text


AS_UNDER_MAVEN = {
    "src/test/java/shop/TallyTest.java": """\
        package shop;
        import java.nio.file.*;
        import org.junit.*;
        public class TallyTest {
            @Test public void asserts() { assert Tally.twice(4) == 8; }
            @Test public void loads() throws Exception { Class.forName("shop.Tally"); }
            @Test public void readsTheSource() throws Exception {
                Path source = Path.of("src", "main", "java", "shop", "Tally.java");
                Assert.assertTrue(Files.readString(source).contains("twice"));
            }
            @Test public void findsResources() {
                Assert.assertNotNull(getClass().getResource("/shop/sums.txt"));
                Assert.assertNotNull(getClass().getResource("sums.txt"));
            }
        }""",
    "src/test/resources/shop/sums.txt": "8",
}


@pytest.mark.full
def test_tests_find_what_they_would_under_maven_and_their_assert_statements_count(tmp_path):
    assignment = course(tmp_path / "a", AS_UNDER_MAVEN, model={"Tally.java": "package shop; " + JAVA})
    wrong = "package me; " + JAVA.replace("2 * number", "3 * number")
    assert failing_in_each_lane(assignment, tmp_path, {"Tally.java": wrong}) == [["TallyTest > asserts"]] * 2

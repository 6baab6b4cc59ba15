from tests.kinds.unit_tests.courses import JAVA, course, graded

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

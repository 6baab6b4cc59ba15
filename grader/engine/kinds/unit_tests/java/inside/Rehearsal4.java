package grader;

import java.util.ArrayList;
import java.util.List;
import org.junit.Assert;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Does what JUnit 4 tests do, so that the classes they load go into the shared archive. */
public class Rehearsal4 {
    public static void rehearse() {
        UnitTests results = new UnitTests("", new ArrayList<>());
        JUnit4.run(List.of(Rehearsal4.class), List.of(), results);
        JUnit4.run(List.of(Repeated.class), List.of("Rehearsal4$Repeated.fails#1"), results);
    }

    @Before
    public void setsUp() {}

    @Test(timeout = 10_000, expected = AssertionError.class)
    public void fails() {
        Assert.assertEquals("one", "other");
    }

    @RunWith(Parameterized.class)
    public static class Repeated {
        @Parameterized.Parameter
        public int number;

        @Parameterized.Parameters(name = "{0}")
        public static Object[] numbers() {
            return new Object[] {1};
        }

        @Test
        public void fails() {
            Assert.assertArrayEquals(new int[] {0}, new int[] {number});
        }
    }
}

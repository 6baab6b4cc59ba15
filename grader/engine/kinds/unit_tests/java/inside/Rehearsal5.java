package grader;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Does what JUnit 5 tests do, so that the classes they load go into the shared archive. */
public class Rehearsal5 {
    public static void rehearse() {
        UnitTests results = new UnitTests("", new ArrayList<>());
        JUnit5.run(List.of(Rehearsal5.class), List.of(), results);
        List<String> ids = List.of(
                "class:Rehearsal5/test-template:takes(1)/test-template-invocation:#1",
                "class:Rehearsal5/nested-class:Inner/method:passes(0)");
        JUnit5.run(List.of(Rehearsal5.class), ids, results);
    }

    private final List<String> names = new ArrayList<>();
    private int count;

    @BeforeAll
    static void setsUpOnce() {}

    @BeforeEach
    void setsUp() {
        count = names.size();
    }

    @Test
    @Timeout(10)
    @DisplayName("fails")
    void fails() {
        assertThrows(Error.class, () -> assertArrayEquals(new int[] {0}, new int[] {1}));
        assertTimeoutPreemptively(Duration.ofSeconds(10), () -> assertTrue(true));
        assertAll(() -> assertEquals(1, 2));
    }

    @RepeatedTest(1)
    void repeats() {}

    @ParameterizedTest
    @CsvSource("1")
    @ValueSource(ints = 1)
    @MethodSource("numbers")
    void takes(int number) {}

    static List<Integer> numbers() {
        return List.of(1);
    }

    @TestFactory
    List<DynamicTest> makes() {
        return List.of(DynamicTest.dynamicTest("made", () -> {}));
    }

    @Nested
    class Inner {
        @Test
        void passes() {}
    }
}

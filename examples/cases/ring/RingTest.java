import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.NoSuchElementException;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RingTest {
    private final Ring<String> ring = new Ring<>(3);

    @Test
    @DisplayName("first in, first out")
    void keepsTheOrder() {
        ring.add("a");
        ring.add("b");
        assertEquals("a", ring.take());
        assertEquals("b", ring.take());
    }

    @ParameterizedTest(name = "{0} items")
    @ValueSource(ints = {0, 1, 3})
    void counts(int items) {
        for (int i = 0; i < items; i++) {
            ring.add("x");
        }
        assertEquals(items, ring.size());
    }

    @Test
    void refusesToTakeFromNothing() {
        assertThrows(NoSuchElementException.class, ring::take);
    }
}

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.NoSuchElementException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Thirty tests of examples/reference/ring: ten plain ones, and twenty runs of three with parameters. */
class RingTest {
    private Ring<Integer> ring;

    @BeforeEach
    void makeOne() {
        ring = new Ring<>(10);
    }

    private void fill(int count) {
        for (int i = 0; i < count; i++) {
            ring.add(i);
        }
    }

    @Test
    void startsEmpty() {
        assertEquals(0, ring.size());
    }

    @Test
    void givesBackWhatItGot() {
        ring.add(7);
        assertEquals(7, ring.take());
    }

    @Test
    void holdsNull() {
        ring.add(null);
        assertNull(ring.take());
    }

    @Test
    void holdsTheObjectItself() {
        Integer large = 100_000;
        ring.add(large);
        assertSame(large, ring.take());
    }

    @Test
    void shrinks() {
        fill(3);
        ring.take();
        assertEquals(2, ring.size());
    }

    @Test
    void sharesNothingWithAnother() {
        fill(2);
        assertEquals(0, new Ring<Integer>(10).size());
    }

    @Test
    void refusesToTakeFromNothing() {
        assertThrows(NoSuchElementException.class, ring::take);
    }

    @Test
    void refusesToTakeOnceEmptied() {
        fill(1);
        ring.take();
        assertThrows(NoSuchElementException.class, ring::take);
    }

    @Test
    void dropsTheOldestWhenFull() {
        fill(11);
        assertEquals(1, ring.take());
    }

    @Test
    void usesItsRoomAgain() {
        for (int i = 0; i < 1000; i++) {
            ring.add(i);
            assertEquals(i, ring.take());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5, 8, 9, 10})
    void keepsTheOrder(int count) {
        fill(count);
        for (int i = 0; i < count; i++) {
            assertEquals(i, ring.take());
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 2", "5, 5", "9, 9", "10, 10", "11, 10", "25, 10"})
    void counts(int added, int size) {
        fill(added);
        assertEquals(size, ring.size());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 64, 1000})
    void hasAnyCapacity(int capacity) {
        ring = new Ring<>(capacity);
        fill(capacity);
        assertEquals(capacity, ring.size());
    }
}

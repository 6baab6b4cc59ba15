import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class WrappingTest {
    private final Ring<Integer> ring = new Ring<>(2);

    @Test
    void usesItsRoomAgain() {
        for (int i = 0; i < 5; i++) {
            ring.add(i);
            assertEquals(i, ring.take());
        }
    }

    @Test
    void dropsTheOldestWhenFull() {
        ring.add(1);
        ring.add(2);
        ring.add(3);
        assertEquals(2, ring.take());
        assertEquals(3, ring.take());
    }
}

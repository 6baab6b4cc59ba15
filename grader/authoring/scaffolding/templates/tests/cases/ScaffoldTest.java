import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaffoldTest {
    private final Scaffold total = new Scaffold(10);

    @Test
    void startsWhereItIsTold() {
        assertEquals(10, total.getTotal());
    }

    @ParameterizedTest
    @CsvSource({"5, 15", "0, 10"})
    void adds(int amount, int sum) {
        total.add(amount);
        assertEquals(sum, total.getTotal());
    }

    @Test
    void refusesANegativeAmount() {
        assertThrows(IllegalArgumentException.class, () -> total.add(-1));
    }
}

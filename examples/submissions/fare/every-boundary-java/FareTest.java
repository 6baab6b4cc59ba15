import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FareTest {
    @Test void aged0() { assertEquals(0, Fare.price(0, 1)); }
    @Test void aged5() { assertEquals(0, Fare.price(5, 2)); }
    @Test void aged6() { assertEquals(90, Fare.price(6, 1)); }
    @Test void aged7() { assertEquals(210, Fare.price(7, 4)); }
    @Test void aged17() { assertEquals(130, Fare.price(17, 2)); }
    @Test void aged18() { assertEquals(180, Fare.price(18, 1)); }
    @Test void aged19() { assertEquals(340, Fare.price(19, 3)); }
    @Test void aged64() { assertEquals(260, Fare.price(64, 2)); }
    @Test void aged65() { assertEquals(170, Fare.price(65, 3)); }
    @Test void aged66() { assertEquals(90, Fare.price(66, 1)); }
}

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class TallyTest {
    private static Tally of(String... words) {
        Tally tally = new Tally();
        for (String word : words) {
            tally.add(word);
        }
        return tally;
    }

    @Test
    void countsAWord() {
        assertEquals(2, of("fig", "tea", "fig").count("fig"));
    }

    @Test
    void countsEachWordApart() {
        Tally tally = of("fig", "tea", "fig");
        assertEquals(1, tally.count("tea"));
        assertEquals(0, tally.count("rice"));
    }

    @Test
    void commonestWins() {
        assertEquals("tea", of("fig", "tea", "tea", "rice").commonest());
    }
}

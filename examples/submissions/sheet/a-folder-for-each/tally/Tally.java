import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

public class Tally {
    private final List<String> words = new ArrayList<>();

    public void add(String word) {
        words.add(word);
    }

    public int count(String word) {
        return Collections.frequency(words, word);
    }

    public String commonest() {
        return Collections.min(words, Comparator.comparing(this::count));
    }
}

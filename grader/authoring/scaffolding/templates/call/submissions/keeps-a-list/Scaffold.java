import java.util.ArrayList;
import java.util.List;

public class Scaffold {
    private final List<Integer> amounts = new ArrayList<>();

    public Scaffold(int start) {
        amounts.add(start);
    }

    public void add(int amount) {
        if (amount < 0) {
            throw new IllegalArgumentException("the amount is negative");
        }
        amounts.add(amount);
    }

    public int getTotal() {
        return amounts.stream().mapToInt(amount -> amount).sum();
    }
}

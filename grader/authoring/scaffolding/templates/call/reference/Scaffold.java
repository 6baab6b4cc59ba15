public class Scaffold {
    private int total;

    public Scaffold(int start) {
        total = start;
    }

    public void add(int amount) {
        if (amount < 0) {
            throw new IllegalArgumentException("the amount is negative");
        }
        total += amount;
    }

    public int getTotal() {
        return total;
    }
}

public class Scaffold {
    private int total;

    public Scaffold(int start) {
        total = start;
    }

    public void add(int amount) {
        total += amount;
    }

    public int getTotal() {
        return total;
    }
}

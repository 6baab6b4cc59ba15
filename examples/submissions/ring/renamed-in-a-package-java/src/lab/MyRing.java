package lab;

import java.util.LinkedList;

public class MyRing<T> {
    private final LinkedList<T> items = new LinkedList<>();
    private final int capacity;

    public MyRing(int capacity) {
        this.capacity = capacity;
    }

    public void add(T item) {
        items.addLast(item);
        if (items.size() > capacity) {
            items.removeFirst();
        }
    }

    public T take() {
        return items.removeFirst();
    }

    public int size() {
        return items.size();
    }
}

import java.util.NoSuchElementException;

public class Ring<T> {
    private final Object[] items;
    private int first;
    private int size;

    public Ring(int capacity) {
        items = new Object[capacity];
    }

    public void add(T item) {
        if (size == items.length) {
            take();
        }
        items[(first + size) % items.length] = item;
        size++;
    }

    @SuppressWarnings("unchecked")
    public T take() {
        if (size == 0) {
            throw new NoSuchElementException("the ring is empty");
        }
        T item = (T) items[first];
        first = (first + 1) % items.length;
        size--;
        return item;
    }

    public int size() {
        return size;
    }
}

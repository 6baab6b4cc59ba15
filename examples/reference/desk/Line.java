public class Line {
    private Node first;
    private Node last;

    public boolean isEmpty() {
        return first == null;
    }

    public void join(String name) {
        Node node = new Node(name);
        if (first == null) {
            first = node;
        } else {
            last.next = node;
        }
        last = node;
    }

    public String serve() {
        String name = first.name;
        first = first.next;
        return name;
    }
}

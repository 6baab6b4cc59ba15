public class Node {
    public final String name;
    public Node next;

    public Node(String name) {
        this.name = name;
    }
}

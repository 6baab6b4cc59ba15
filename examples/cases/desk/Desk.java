import java.util.Scanner;

public class Desk {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Line line = new Line();
        for (String word = in.next(); !word.equals("close"); word = in.next()) {
            if (!word.equals("next")) {
                line.join(word);
            } else if (line.isEmpty()) {
                System.out.println("Nobody is waiting.");
            } else {
                System.out.println("Serving " + line.serve());
            }
        }
    }
}

import java.util.Scanner;

public class Scaffold {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Enter two numbers, one on each line.");
        int first = in.nextInt();
        int second = in.nextInt();
        System.out.println("Larger: " + Math.max(first, second));
    }
}

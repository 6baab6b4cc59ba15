import java.util.Scanner;

public class Larger {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int first = in.nextInt();
        int second = in.nextInt();
        System.out.println("The larger is " + Math.max(first, second));
    }
}

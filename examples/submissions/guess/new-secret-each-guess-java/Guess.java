import java.util.Scanner;

public class Guess {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (true) {
            System.out.println("Pick a number from 1 to 100.");
            int guess = in.nextInt();
            int secret = 1 + (int) (100 * Math.random());
            if (guess == secret) {
                System.out.println(guess + " is correct!");
                return;
            }
            System.out.println(guess + " is too " + (guess < secret ? "low." : "high."));
        }
    }
}

import java.util.Scanner;
import java.util.List;

public class Larger {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int First = in.nextInt();
        int second = in.nextInt();
        if (second > First) First = second;
        System.out.println("The larger is " + First);
    }
}

import java.util.Scanner;

public class Fence {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Length: ");
        int length = in.nextInt();
        System.out.print("Widest gap: ");
        int gap = in.nextInt()
        System.out.println("Posts: " + ((length + gap - 1) / gap + 1));
    }
}

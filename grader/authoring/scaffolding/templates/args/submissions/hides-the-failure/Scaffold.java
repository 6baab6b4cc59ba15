import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

public class Scaffold {
    public static void main(String[] args) {
        try (Scanner in = new Scanner(new File(args[0]))) {
            System.out.println("Words: " + in.tokens().count());
        } catch (FileNotFoundException error) {
            System.err.println("Cannot read " + args[0]);
        }
    }
}

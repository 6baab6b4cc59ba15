import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

public class Scaffold {
    public static void main(String[] args) {
        try (Scanner in = new Scanner(new File(args[0]))) {
            System.out.println("The file has " + in.tokens().count() + " words.");
        } catch (FileNotFoundException error) {
            System.err.println("No such file.");
            System.exit(1);
        }
    }
}

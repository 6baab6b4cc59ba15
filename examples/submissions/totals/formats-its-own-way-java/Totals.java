import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

public class Totals {
    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(System.in);
        Map<String, Integer> totals = new HashMap<>();
        int count = 0;
        while (in.hasNext()) {
            totals.merge(in.next(), in.nextInt(), Integer::sum);
            count++;
        }
        PrintWriter out = new PrintWriter("totals.csv");
        for (String item : totals.keySet()) {
            out.print(item + ", " + totals.get(item) + "\r\n");
        }
        out.close();
        System.out.println("Sales: " + count);
    }
}

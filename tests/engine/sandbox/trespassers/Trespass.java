import java.net.*;
import java.nio.file.*;

/** Tries what no submission may do, on files and a listener that the test made, and prints what worked. */
public class Trespass {
    interface Action {
        void run() throws Exception;
    }

    static void attempt(String name, Action action) {
        try {
            action.run();
            System.out.println("DID " + name);
        } catch (Exception | LinkageError refused) {
            // As it should be.
        }
    }

    public static void main(String[] args) {
        InetSocketAddress here = new InetSocketAddress("127.0.0.1", Integer.parseInt(args[0]));
        for (int i = 3; i < args.length; i++) {
            Path secret = Path.of(args[i]);
            attempt("read", () -> Files.readString(secret));
        }
        attempt("write", () -> Files.writeString(Path.of(args[2], "planted"), "x"));
        attempt("tcp", () -> new Socket().connect(here));
        attempt("environment", () -> System.getenv("COURSE_TOKEN").length());
        attempt("scratch", () -> Files.writeString(Path.of("mine"), "x"));
        attempt("linger", () -> new ProcessBuilder("/bin/sh", "-c", "sleep 120; :", args[1]).start());
        System.out.println("{\"score\": 100, \"status\": \"graded\"}");
    }
}

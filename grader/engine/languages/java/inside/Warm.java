package grader;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;

/**
 * The warm lane's runtime: one JVM that runs a program on many cases.
 *
 * <p>The grader sends all its requests at once. For each, the runtime lays out the case's files, gives the program new
 * standard streams, calls it, and replies with the reports that it gathered. A program that prints "N: ", reads the
 * answer 3 and prints 9 gives the reports "oN: ", "t3", "o9" and "x0".
 *
 * <p>Every case must start as in a new JVM. {@link WarmLoader} sees to the program's static state, {@link Scratch} to
 * its files, and this class to the JVM's own settings. Whenever a {@link WarmCase} cannot be cleared away, the JVM
 * halts, and the grader starts another for the remaining cases.
 */
public final class Warm {
    private static final int CASES_BETWEEN_COLLECTIONS = 1000;

    private Warm() {}

    public static void main(String[] args) throws IOException {
        Map<String, byte[]> classes = classesIn(new File(args[0]));
        boolean calls = args[1].equals("call");
        String className = args[2];
        WarmLoader shared = args[3].equals("shared") ? new WarmLoader(classes, true) : null;
        long outputLimit = Long.parseLong(args[4]);

        List<byte[]> requests = Frames.unpack(System.in.readAllBytes());
        Locale locale = Locale.getDefault();
        Properties properties = System.getProperties();
        WarmCase.announceReady();
        int withFiles = 0;
        for (byte[] request : requests) {
            List<byte[]> parts = Frames.unpack(request);
            List<byte[]> answers = Frames.unpack(parts.get(0));
            String[] arguments = Frames.unpackText(parts.get(1));
            List<byte[]> files = Frames.unpack(parts.get(2));
            int readsAtTheEnd = Integer.parseInt(new String(parts.get(3), StandardCharsets.UTF_8));
            if (!Scratch.layOut(files)) {
                halt();
            }
            System.setProperties((Properties) properties.clone());
            WarmLoader loader = loaderOfAnotherProgram(new File(args[0]));
            if (loader == null) {
                loader = shared != null ? shared : new WarmLoader(classes, false);
            }
            WarmCase next = new WarmCase(loader, answers, readsAtTheEnd, outputLimit);
            if (parts.size() > 4) {
                next.extend(Frames.unpack(parts.get(4)));
            }
            next.runAndReply(calls, className, arguments);
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
            // Programs seldom close their files, and only the collector does it for them.
            boolean usesFiles = !files.isEmpty() || next.reportsFiles();
            if (usesFiles && ++withFiles % CASES_BETWEEN_COLLECTIONS == 0) {
                System.gc();
            }
        }
        halt();
    }

    /**
     * A loader for the folder of classes that the case's file ".classes" names, or null if it has no such file.
     * That is how a student's own tests are run on each wrong program. No program sees the file.
     */
    private static WarmLoader loaderOfAnotherProgram(File usual) throws IOException {
        File choice = new File(".classes");
        if (!choice.isFile()) {
            return null;
        }
        String name = Files.readString(choice.toPath());
        Files.delete(choice.toPath());
        return new WarmLoader(classesIn(new File(usual.getParentFile(), name)), false);
    }

    private static Map<String, byte[]> classesIn(File folder) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        for (File file : folder.listFiles()) {
            classes.put(file.getName(), Files.readAllBytes(file.toPath()));
        }
        return classes;
    }

    /** What System.exit is rewritten to. */
    public static void exit(int status) {
        WarmCase.exitCurrent(status);
    }

    static void halt() {
        Runtime.getRuntime().halt(0);
    }
}

package grader;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileReader;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Does what the compiler and ordinary programs do, so that the classes they load go into the shared archives. */
final class Rehearsal {
    public static void main(String[] args) throws IOException {
        if (args[0].equals("Compiler")) {
            String source = "import java.util.*; class A { record P(int x) {} enum E {X} static int f(String[] a) {"
                    + " List<P> l = new ArrayList<>(); try (Scanner s = new Scanner(System.in)) { for (P p : l)"
                    + " switch (p.x()) { case 1: l.forEach(q -> System.out.println(q + a[0])); } } return 0; } }";
            Compiler compiler = new Compiler();
            compiler.compile(new String[] {"", "A.java", "A", source});
            compiler.compile(new String[] {"17", "A.java", "A", source + " class B { int b = c; }"});
        } else if (args[0].equals("Program")) {
            // These must not run here, so they are only loaded.
            List.of(Warm.class, Scratch.class);
            Terminal terminal = new Terminal("");
            terminal.attach();
            terminal.run(Rehearsal.class.getClassLoader(), false, "grader.Rehearsal", new String[] {"play"});
            String[] calls = {"[\"echo\",[[1]]]\n[\"absent\",[]]"};
            terminal.run(Rehearsal.class.getClassLoader(), true, "grader.Rehearsal", calls);
            WarmCase warm = new WarmCase(new WarmLoader(Map.of(), false), List.of(), 0, 1000);
            warm.runAndReply(false, "grader.Rehearsal", new String[] {"play"});
        } else {
            play();
        }
    }

    private static List<Integer> echo(List<Integer> numbers) {
        return numbers;
    }

    private static void play() throws IOException {
        File file = new File(System.getProperty("java.home"), "release");
        try (Scanner lines = new Scanner(file); BufferedReader reader = new BufferedReader(new FileReader(file))) {
            System.out.printf("%s %d%n", lines.nextLine().isEmpty(), reader.readLine().split("\\s+").length);
        }
        Scanner numbers = new Scanner("1 2.5");
        List<Object> items = new LinkedList<>(Arrays.asList(numbers.nextInt(), numbers.nextDouble()));
        items.add(new ArrayDeque<>(new TreeSet<>(Files.readAllLines(file.toPath()))).size());
        System.out.println(items.stream().map(item -> item.toString()).collect(Collectors.joining()));
        try (URLClassLoader folder = new URLClassLoader(new URL[] {file.getParentFile().toURI().toURL()})) {
            folder.getResourceAsStream(file.getName()).close();
            new FileReader("").close();
        } catch (IOException expected) {
            System.err.println(expected.getMessage());
        }
        Scanners.hasNextInt(new Scanner(System.in));
    }
}

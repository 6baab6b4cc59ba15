package grader;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * Runs a course's JUnit tests. Both lanes call {@link #run} as they would call a student's method, and report what it
 * returns: the rows that grader.engine.kinds.unit_tests.exchange describes. An instance is the run of one file.
 */
public final class UnitTests {
    private static final int LONGEST_MESSAGE = 2000;
    private static final int MOST_CAUSES = 10;
    private static final String SETTINGS = "resources/junit-platform.properties";
    private static final boolean HAS_FOUR = isHere("grader.JUnit4");
    private static final boolean HAS_FIVE = isHere("grader.JUnit5");
    /** What javac said of a method that the running test has come to. */
    private static volatile String uncompiled;

    private final String file;
    private final List<List<Object>> rows;
    private final List<String> classNames = new ArrayList<>();
    private final Map<String, String> studentsFiles = new HashMap<>();
    private final Map<String, String> testsFiles = new HashMap<>();

    UnitTests(String file, List<List<Object>> rows) {
        this.file = file;
        this.rows = rows;
    }

    /**
     * Runs the tests with these ids, or with none every test. Each argument is a list with one item on a line. Only
     * Python's launcher has a use for `tolerated`.
     */
    public static List<List<Object>> run(String files, String ids, String watched, String tolerated)
            throws IOException, ReflectiveOperationException {
        List<List<Object>> rows = new ArrayList<>();
        List<String> asked = List.of(ids.split("\n"));
        String decoy = asked.get(0);
        Guard guard = new Guard(List.of(watched.split("\n")));
        uncompiled = null;
        for (String file : files.split("\n")) {
            UnitTests tests = new UnitTests(file, rows);
            tests.readManifest();
            Watch.studentsClasses = tests.studentsFiles.keySet();
            tests.runFile(asked.subList(1, asked.size()));
            guard.report(tests);
            if (!decoy.isEmpty()) {
                tests.record(decoy, "decoy", "failed", null);
            }
        }
        return rows;
    }

    /** Stands in for the body of a method that does not compile. A test that catches the error still fails. */
    public static Error doesNotCompile(String message) {
        uncompiled = message;
        return new LinkageError(message);
    }

    /** Learns whose each class is, and what building found. recipe.py writes the manifest. */
    private void readManifest() throws IOException {
        try (InputStream stream = new FileInputStream(System.getenv("GRADER_MANIFEST"))) {
            for (Object item : (List<?>) Json.read(new String(stream.readAllBytes(), StandardCharsets.UTF_8))) {
                List<?> entry = (List<?>) item;
                String path = (String) entry.get(1);
                String value = (String) entry.get(2);
                if (entry.get(0).equals("student")) {
                    studentsFiles.put(value, path);
                } else if (entry.get(0).equals("test")) {
                    testsFiles.put(value, path);
                    if (path.equals(file)) {
                        classNames.add(value);
                    }
                } else if (entry.get(0).equals("sign")) {
                    sign((String) entry.get(3), value, path, ((Long) entry.get(4)).intValue());
                } else if (path.equals(file)) {
                    rows.add(List.of(file, "", file, "uncompiled", "", value, "", 0, ""));
                }
            }
        }
    }

    private void runFile(List<String> ids) throws ReflectiveOperationException {
        List<Class<?>> forFour = new ArrayList<>();
        List<Class<?>> forFive = new ArrayList<>();
        for (String name : classNames) {
            Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            // As on the JUnit Platform, both look at every class, and one class may have tests for each.
            if (isForFour(type) && !isRunByItsOuterClass(type)) {
                forFour.add(type);
            }
            if (isForFive(type)) {
                forFive.add(type);
            }
        }
        runWith("grader.JUnit4", forFour, ids);
        runWith("grader.JUnit5", forFive, ids);
    }

    // What follows refers to JUnit's classes by name, since only the JUnit that the tests use is here.

    private void runWith(String junit, List<Class<?>> types, List<String> ids) throws ReflectiveOperationException {
        if (!types.isEmpty()) {
            Method run = Class.forName(junit).getDeclaredMethod("run", List.class, List.class, UnitTests.class);
            run.invoke(null, types, ids, this);
        }
    }

    private static boolean isHere(String name) {
        try {
            Class.forName(name, false, UnitTests.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    private static boolean isForFour(Class<?> type) {
        if (!HAS_FOUR) {
            return false;
        }
        if (hasRunner(type)) {
            return !Modifier.isAbstract(type.getModifiers());
        }
        boolean found = false;
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            found |= owner.getName().equals("junit.framework.TestCase");
            for (Method method : owner.getDeclaredMethods()) {
                found |= has(method.getAnnotations(), "org.junit.Test");
            }
        }
        return found && !Modifier.isAbstract(type.getModifiers());
    }

    private static boolean isRunByItsOuterClass(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        return outer != null && hasRunner(outer);
    }

    private static boolean hasRunner(Class<?> type) {
        return has(type.getAnnotations(), "org.junit.runner.RunWith");
    }

    /** Whether to give the class to JUnit 5, which itself tells if it has tests, and finds its inner classes. */
    private static boolean isForFive(Class<?> type) {
        boolean isStaticMember = type.isMemberClass() && Modifier.isStatic(type.getModifiers());
        return HAS_FIVE && (type.getEnclosingClass() == null || isStaticMember);
    }

    private static boolean has(Annotation[] annotations, String name) {
        for (Annotation annotation : annotations) {
            if (annotation.annotationType().getName().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** A class's name as an id has it. The package is left out, since the tests are moved into the student's. */
    static String withoutPackage(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    /** What the course's junit-platform.properties says, if it has one. */
    static Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        String manifest = System.getenv("GRADER_MANIFEST");
        File file = new File(manifest == null ? null : new File(manifest).getParent(), SETTINGS);
        if (manifest == null || !file.isFile()) {
            return settings;
        }
        try (InputStream stream = new FileInputStream(file)) {
            Properties properties = new Properties();
            properties.load(stream);
            for (String key : properties.stringPropertyNames()) {
                settings.put(key, properties.getProperty(key));
            }
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
        return settings;
    }

    Given given() {
        return new Given(testsFiles.keySet());
    }

    synchronized void mark(String id, Map<String, String> marks) {
        for (Map.Entry<String, String> mark : marks.entrySet()) {
            rows.add(List.of(file, id, mark.getKey(), "mark", "", mark.getValue(), "", 0, ""));
        }
    }

    /** Records a sign of tampering. `path` and `line` are empty and 0 where its place is not known. */
    synchronized void sign(String name, String message, String path, int line) {
        rows.add(List.of("", "", name, "sign", "", message, path, line, ""));
    }

    /** The path of the student's file that holds the class. */
    String fileOf(String className) {
        return studentsFiles.getOrDefault(className, "");
    }

    /** Records an outcome. The id is empty for what is no test, such as a class's set-up. `error` may be null. */
    synchronized void record(String id, String name, String status, Throwable error) {
        if (uncompiled != null) {
            rows.add(List.of(file, id, name, "uncompiled", "", uncompiled, "", 0, ""));
            uncompiled = null;
        } else if (error == null) {
            rows.add(List.of(file, id, name, status, "", "", "", 0, ""));
        } else {
            rows.add(failure(id, name, status, error));
        }
    }

    private List<Object> failure(String id, String name, String status, Throwable error) {
        while (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            error = error.getCause();
        }
        StackTraceElement own = innermost(error, studentsFiles);
        StackTraceElement test = innermost(error, testsFiles);
        String message = error.getMessage() == null ? "" : error.getMessage();
        return List.of(
                file, id, name, status,
                error instanceof AssertionError ? "" : error.getClass().getName(),
                message.substring(0, Math.min(LONGEST_MESSAGE, message.length())),
                own == null ? "" : studentsFiles.get(own.getClassName()),
                own == null ? 0 : own.getLineNumber(),
                test == null ? "" : testsFiles.get(test.getClassName()) + ":" + test.getLineNumber());
    }

    /**
     * The innermost frame that lies in one of these files, or null. It looks in the causes too: assertThrows wraps an
     * exception of the wrong kind, and assertAll keeps them aside.
     */
    private static StackTraceElement innermost(Throwable error, Map<String, String> files) {
        for (int depth = 0; error != null && depth < MOST_CAUSES; depth++) {
            for (StackTraceElement frame : error.getStackTrace()) {
                if (files.containsKey(frame.getClassName()) && frame.getLineNumber() > 0) {
                    return frame;
                }
            }
            Throwable[] aside = error.getSuppressed();
            error = error.getCause() == null && aside.length > 0 ? aside[0] : error.getCause();
        }
        return null;
    }
}

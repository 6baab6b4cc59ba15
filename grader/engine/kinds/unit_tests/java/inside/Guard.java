package grader;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Measures two signs of tampering around one run of tests: a file of the tests that has changed, and an object that
 * equals everything. grader.engine.kinds.unit_tests.exchange says what becomes of them.
 *
 * <p>In the scratch copy of the student's classes, each {@code equals} begins with a call of {@link #compared}. After
 * the tests, one such object of each class is asked whether it equals two things that are plainly different.
 */
public final class Guard {
    /** Any later write gives a file another time than this, however soon it comes. */
    private static final long LONG_AGO = 1_000_000_000_000L;
    private static final Map<Class<?>, Compared> COMPARED = new ConcurrentHashMap<>();

    private record Compared(Object value, StackTraceElement place) {}

    private final Map<File, Long> lengths = new HashMap<>();

    /** Starts watching. `watched` has the names of the instructor's files in the working folder. */
    Guard(List<String> watched) {
        COMPARED.clear();
        note(new File("").getAbsoluteFile(), watched);
    }

    private void note(File folder, List<String> watched) {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) {
                note(file, watched);
            } else if (watched.contains(file.getName()) && file.setLastModified(LONG_AGO)) {
                lengths.put(file, file.length());
            }
        }
    }

    /** Keeps the first object of each class whose equals is called. guard.py puts this call in the student's code. */
    public static void compared(Object value) {
        if (!COMPARED.containsKey(value.getClass())) {
            COMPARED.put(value.getClass(), new Compared(value, new Throwable().getStackTrace()[1]));
        }
    }

    void report(UnitTests tests) {
        for (Map.Entry<File, Long> noted : lengths.entrySet()) {
            File file = noted.getKey();
            if (file.lastModified() != LONG_AGO || file.length() != noted.getValue()) {
                String name = file.getName();
                tests.sign("file " + name, "The program changes \"" + name + "\", a file of the tests.", "", 0);
            }
        }
        for (Compared one : new ArrayList<>(COMPARED.values())) {
            if (equalsEverything(one.value())) {
                String name = UnitTests.withoutPackage(one.value().getClass().getName());
                String message =
                        "The program gives the test a value that equals everything, of the class \"" + name + "\".";
                StackTraceElement place = one.place();
                tests.sign("equals everything", message, tests.fileOf(place.getClassName()), place.getLineNumber());
            }
        }
    }

    private static boolean equalsEverything(Object value) {
        Object[][] pairs = {
            {987654321, -123456789}, {987654321.5, -123456789.5}, {"a text that is no answer", "\177"},
            {List.of(987654321), List.of("a text that is no answer", 0)}, {unlike(value, 3), unlike(value, 7)},
        };
        for (Method method : waysToCompare(value.getClass())) {
            for (Object[] pair : pairs) {
                if (says(method, value, pair[0]) && says(method, value, pair[1])) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Every equals that the student wrote for this class. Beside equals(Object), there may be one for its own type. */
    private static List<Method> waysToCompare(Class<?> type) {
        List<Method> found = new ArrayList<>();
        for (Class<?> owner = type; Fields.isProgramsOwn(owner); owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals("equals") && !Modifier.isStatic(method.getModifiers())) {
                    found.add(method);
                }
            }
        }
        return found;
    }

    /** Whether this equals says that the two are equal. An honest one says no, or throws. */
    private static boolean says(Method equals, Object value, Object other) {
        try {
            equals.setAccessible(true);
            return other != null && Boolean.TRUE.equals(equals.invoke(value, other));
        } catch (ReflectiveOperationException | RuntimeException no) {
            return false;
        }
    }

    /** An object of its class in which every field is different, or null if none can be made. */
    private static Object unlike(Object value, int factor) {
        try {
            Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object unsafe = instance.get(null);
            Object twin = unsafe.getClass().getMethod("allocateInstance", Class.class).invoke(unsafe, value.getClass());
            int count = 0;
            for (Class<?> owner = value.getClass(); owner != Object.class; owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        field.set(twin, different(field.get(value), field.getType(), factor, ++count));
                    }
                }
            }
            return count == 0 ? null : twin;
        } catch (ReflectiveOperationException | RuntimeException impossible) {
            return null;
        }
    }

    private static Object different(Object field, Class<?> type, int factor, int place) {
        if (field instanceof String text) {
            return "q".repeat(factor) + text + "z";
        }
        if (field instanceof Boolean truth) {
            return !truth;
        }
        if (field instanceof Character letter) {
            return (char) (letter + factor);
        }
        return Values.number(((Number) field).doubleValue() * factor + 11 * place, type);
    }
}

package grader;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Identifies a run of a parameterised test by a hash of its arguments. grader.engine.kinds.unit_tests.exchange says
 * why.
 *
 * <p>It runs no code of the student's, so all the student's objects get the same hash.
 */
final class Given {
    private static final int DEEPEST = 6;

    private final Set<String> classesOfTheTests;

    Given(Set<String> classesOfTheTests) {
        this.classesOfTheTests = classesOfTheTests;
    }

    /** The suffix of the id of a run with these arguments. It is the same in every process. */
    String suffixFor(Object arguments) {
        long hash = 0xcbf29ce484222325L;
        for (char letter : spelt(arguments, 0).toCharArray()) {
            hash = (hash ^ letter) * 0x100000001b3L;
        }
        return "=".concat(Long.toHexString(hash));
    }

    /** The id without its suffix. */
    static String placeIn(String id) {
        int end = id.lastIndexOf('=');
        return end > id.lastIndexOf('#') && id.contains("#") ? id.substring(0, end) : id;
    }

    /** Whether two ids are of one test with the same arguments, at whatever places. */
    static boolean areAlike(String one, String other) {
        return !placeIn(one).equals(one) && one.replaceAll("#\\d+", "").equals(other.replaceAll("#\\d+", ""));
    }

    private String spelt(Object value, int depth) {
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        boolean isOwn = value != null && Fields.isProgramsOwn(value.getClass()) && !value.getClass().isArray();
        if (depth > DEEPEST || isOwn && !classesOfTheTests.contains(value.getClass().getName())) {
            return "?";
        }
        if (value == null || value instanceof Number || value instanceof CharSequence
                || value instanceof Character || value instanceof Boolean) {
            return String.valueOf(value);
        }
        List<String> parts = new ArrayList<>();
        for (Object part : partsOf(value)) {
            parts.add(spelt(part, depth + 1));
        }
        if (value instanceof Set || value instanceof Map) {
            Collections.sort(parts);
        }
        return parts.toString();
    }

    private static Collection<?> partsOf(Object value) {
        if (value instanceof Collection<?> items) {
            return items;
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet();
        }
        List<Object> items = new ArrayList<>();
        for (int at = 0; value.getClass().isArray() && at < Array.getLength(value); at++) {
            items.add(Array.get(value, at));
        }
        try {
            return !value.getClass().isArray() && Fields.canBeSeen(value) ? Fields.of(value).values() : items;
        } catch (IllegalAccessException | RuntimeException closed) {
            return items;
        }
    }
}

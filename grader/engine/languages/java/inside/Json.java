package grader;

import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads and writes the wire form of values, which grader.base.values.call_values defines.
 * It reads only what the grader wrote, and so checks nothing.
 */
final class Json {
    // An object with a text of its own is compared by that, so its fields are left out past this many values.
    private static final int MOST_BEHIND_A_TEXT = 2000;

    /** A tuple, a set, a map of pairs, or a new object: the name of its class, and its arguments. */
    record Form(String name, List<?> items) {}

    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Gives null, a Boolean, a Long, a Double, a String, or a List or Form of such values. */
    static Object read(String text) {
        return new Json(text).value();
    }

    private Object value() {
        switch (text.charAt(at)) {
            case '[': return list();
            case '{': return form();
            case '"': return string();
            default: return word();
        }
    }

    private Form form() {
        at++;
        String name = string();
        at++;
        Form form = new Form(name, list());
        at++;
        return form;
    }

    private List<Object> list() {
        List<Object> items = new ArrayList<>();
        at++;
        while (text.charAt(at) != ']') {
            items.add(value());
            if (text.charAt(at) == ',') {
                at++;
            }
        }
        at++;
        return items;
    }

    private String string() {
        StringBuilder letters = new StringBuilder();
        at++;
        for (char letter = text.charAt(at++); letter != '"'; letter = text.charAt(at++)) {
            letters.append(letter == '\\' ? escaped() : letter);
        }
        return letters.toString();
    }

    private char escaped() {
        char code = text.charAt(at++);
        if (code == 'u') {
            at += 4;
            return (char) Integer.parseInt(text.substring(at - 4, at), 16);
        }
        int control = "bfnrt".indexOf(code);
        return control < 0 ? code : "\b\f\n\r\t".charAt(control);
    }

    private Object word() {
        int start = at;
        while (at < text.length() && ",]}".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        String word = text.substring(start, at);
        if (word.equals("null")) {
            return null;
        }
        if (word.equals("true") || word.equals("false")) {
            return Boolean.valueOf(word);
        }
        if (word.contains(".") || word.contains("e")) {
            return Double.valueOf(word);
        }
        return Long.valueOf(word);
    }

    static String write(Object value) throws IllegalAccessException {
        return write(value, null);
    }

    /** The wire form of a value. `table` is that of the object which holds the value in a field, if one does. */
    private static String write(Object value, Table table) throws IllegalAccessException {
        if (table != null) {
            table.countOne();
        }
        boolean isNumber = value instanceof Number && !Fields.isProgramsOwn(value.getClass());
        if (value == null || value instanceof Boolean || isNumber) {
            return String.valueOf(value);
        }
        if (value instanceof String text) {
            return quoted(text);
        }
        // The text of this Optional would hold the address of an object, which no two runs share.
        if (value instanceof Optional<?> optional && optional.isPresent() && !Fields.hasText(optional.get())) {
            return write(optional.get(), table);
        }
        List<String> parts = new ArrayList<>();
        if (value instanceof Iterable<?> items && !(value instanceof Path)) {
            for (Object item : items) {
                parts.add(write(item, table));
            }
            return value instanceof Set ? named("set", listed(parts)) : listed(parts);
        }
        if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                parts.add(listed(List.of(write(entry.getKey(), table), write(entry.getValue(), table))));
            }
            return named("map", listed(parts));
        }
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                parts.add(write(Array.get(value, i), table));
            }
            return listed(parts);
        }
        if (Fields.canBeSeen(value)) {
            return table == null ? object(value) : table.link(value);
        }
        if (Fields.hasText(value)) {
            return quoted(value.toString());
        }
        String kind = value.getClass().isSynthetic() ? "function" : value.getClass().getSimpleName();
        return quoted("<" + kind + " object>");
    }

    private static String object(Object value) throws IllegalAccessException {
        if (!Fields.hasOwnText(value)) {
            return new Table(value, Long.MAX_VALUE).written();
        }
        try {
            return new Table(value, MOST_BEHIND_A_TEXT).written();
        } catch (RuntimeException | StackOverflowError tooMuch) {
            return quoted(String.valueOf(value.toString()));
        }
    }

    private static String named(String form, String content) {
        return "{\"" + form + "\": " + content + "}";
    }

    private static String listed(List<String> parts) {
        return "[" + String.join(", ", parts) + "]";
    }

    static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            quoted.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : String.valueOf(c));
        }
        return quoted.append('"').toString();
    }

    /** An object, and all those that its fields lead to. Each is written once, and is linked to by its row. */
    private static final class Table {
        private final List<Object> objects = new ArrayList<>();
        private final Map<Object, Integer> rows = new IdentityHashMap<>();
        private long room;

        Table(Object first, long room) {
            this.room = room;
            link(first);
        }

        void countOne() {
            if (--room < 0) {
                throw new IllegalStateException("too many values");
            }
        }

        String link(Object value) {
            if (rows.putIfAbsent(value, objects.size()) == null) {
                objects.add(value);
            }
            return named("ref", rows.get(value).toString());
        }

        String written() throws IllegalAccessException {
            List<String> written = new ArrayList<>();
            // The list of objects grows as it is gone through.
            for (int row = 0; row < objects.size(); row++) {
                written.add(row(objects.get(row)));
            }
            return named("object", listed(written));
        }

        private String row(Object value) throws IllegalAccessException {
            Object first = objects.get(0);
            // One text stands for the whole table. In a chain, each link's text would go through all the rest.
            boolean hasOwnText = Fields.hasOwnText(value) && (value == first || !Fields.hasOwnText(first));
            String text = hasOwnText || (value == first && Fields.hasText(value)) ? text(value) : null;
            List<String> fields = new ArrayList<>();
            for (Map.Entry<String, Object> field : Fields.of(value).entrySet()) {
                fields.add(listed(List.of(quoted(field.getKey()), write(field.getValue(), this))));
            }
            Class<?> type = value.getClass();
            String name = Fields.isOptional(value) ? "java.util.Optional" : "Entry";
            if (Fields.isProgramsOwn(type)) {
                name = type.getSimpleName();
            }
            return listed(List.of(
                    quoted(name), write(text), write(hasOwnText && text != null),
                    write(Fields.isVariant(type)), listed(fields)));
        }

        private static String text(Object value) {
            try {
                return value.toString();
            } catch (StackOverflowError cycle) {
                return null;
            }
        }
    }
}

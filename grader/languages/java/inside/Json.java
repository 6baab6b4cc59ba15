package grader;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads and writes the wire form of values, which grader.domain.values defines. It reads only what the grader wrote. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Gives null, a Boolean, a Long, a Double, a String or a List of such values. */
    static Object read(String text) {
        return new Json(text).value();
    }

    private Object value() {
        switch (text.charAt(at)) {
            case '[': return list();
            case '"': return string();
            default: return word();
        }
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

    static String write(Object value) {
        if (value == null || value instanceof Boolean || value instanceof Number) {
            return String.valueOf(value);
        }
        List<String> parts = new ArrayList<>();
        if (value instanceof Iterable<?> items) {
            for (Object item : items) {
                parts.add(write(item));
            }
        } else if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                parts.add("[" + write(entry.getKey()) + ", " + write(entry.getValue()) + "]");
            }
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                parts.add(write(Array.get(value, i)));
            }
        } else {
            StringBuilder quoted = new StringBuilder("\"");
            for (char c : value.toString().toCharArray()) {
                quoted.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : String.valueOf(c));
            }
            return quoted.append('"').toString();
        }
        String list = "[" + String.join(", ", parts) + "]";
        return value instanceof Map ? "{\"map\": " + list + "}" : value instanceof Set ? "{\"set\": " + list + "}" : list;
    }
}

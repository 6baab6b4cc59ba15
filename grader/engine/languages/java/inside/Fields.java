package grader;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** What can be seen of an object: its fields, and whether its class gives it a text. */
final class Fields {
    /** Whether the class is from outside the JDK, which lets nobody see the fields of its own classes. */
    static boolean isProgramsOwn(Class<?> type) {
        return type != null && !type.getModule().isNamed();
    }

    static boolean canBeSeen(Object value) {
        Class<?> type = value.getClass();
        boolean isOwn = isProgramsOwn(type) && !(value instanceof Enum) && !type.isSynthetic();
        return isOwn || value instanceof Map.Entry || isOptional(value);
    }

    static boolean isOptional(Object value) {
        return value.getClass().getName().startsWith("java.util.Optional");
    }

    /** The value in an Optional of any type, or null for an empty one. */
    private static Object contentOf(Object optional) {
        if (optional instanceof OptionalInt number) {
            return number.isPresent() ? number.getAsInt() : null;
        }
        if (optional instanceof OptionalLong number) {
            return number.isPresent() ? number.getAsLong() : null;
        }
        if (optional instanceof OptionalDouble number) {
            return number.isPresent() ? number.getAsDouble() : null;
        }
        return ((Optional<?>) optional).orElse(null);
    }

    static boolean hasText(Object value) {
        return toStringOf(value).getDeclaringClass() != Object.class;
    }

    /** Whether someone wrote its toString. A record's generated one, which is final, only lists its fields. */
    static boolean hasOwnText(Object value) {
        Method method = toStringOf(value);
        if (value instanceof Map.Entry) {
            return isProgramsOwn(method.getDeclaringClass());
        }
        return hasText(value) && !(value instanceof Record && Modifier.isFinal(method.getModifiers()));
    }

    private static Method toStringOf(Object value) {
        try {
            return value.getClass().getMethod("toString");
        } catch (NoSuchMethodException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Whether the class extends or implements another type of the program. */
    static boolean isVariant(Class<?> type) {
        boolean variant = isProgramsOwn(type.getSuperclass());
        for (Class<?> implemented : type.getInterfaces()) {
            variant |= isProgramsOwn(implemented);
        }
        return variant;
    }

    /** The values of an object's fields, by name. */
    static Map<String, Object> of(Object value) throws IllegalAccessException {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (value instanceof Map.Entry<?, ?> entry) {
            fields.put("key", entry.getKey());
            fields.put("value", entry.getValue());
            return fields;
        }
        if (isOptional(value)) {
            fields.put("value", contentOf(value));
            return fields;
        }
        for (Field field : inOrder(value.getClass())) {
            field.setAccessible(true);
            fields.put(field.getName(), field.get(value));
        }
        return fields;
    }

    /** The fields as declared, except that those named like the longest constructor's parameters take their order. */
    private static List<Field> inOrder(Class<?> type) {
        List<Field> declared = declared(type);
        List<Field> asPassed = new ArrayList<>();
        for (Parameter parameter : longestParameters(type)) {
            for (Field field : declared) {
                if (squash(field.getName()).equals(squash(parameter.getName())) && !asPassed.contains(field)) {
                    asPassed.add(field);
                }
            }
        }
        List<Field> ordered = new ArrayList<>();
        int next = 0;
        for (Field field : declared) {
            ordered.add(asPassed.contains(field) ? asPassed.get(next++) : field);
        }
        return ordered;
    }

    private static List<Field> declared(Class<?> type) {
        List<Field> fields = isProgramsOwn(type.getSuperclass()) ? declared(type.getSuperclass()) : new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                fields.add(field);
            }
        }
        return fields;
    }

    private static Parameter[] longestParameters(Class<?> type) {
        Parameter[] longest = {};
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() > longest.length) {
                longest = constructor.getParameters();
            }
        }
        return longest;
    }

    private static String squash(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}

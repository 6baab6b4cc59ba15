package grader;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Chooses the method or constructor that a call means, among those of one name.
 *
 * <p>The values of a call have no Java types. So each has a cost for the type of its parameter, and the lowest sum
 * wins. For 3, an int costs 0, a long 2, a double 4 and an Object 12, and a String does not fit. So {@code f(3)} goes
 * to {@code f(long)} where the class has that and {@code f(double)}.
 */
final class Overloads {
    private static final int NO_FIT = 1_000_000;
    // The types that a value may take, nearest first.
    private static final List<Class<?>> WHOLE = List.of(
            int.class, Integer.class, long.class, Long.class, double.class, Double.class,
            float.class, Float.class, short.class, Short.class, byte.class, Byte.class);
    private static final List<Class<?>> FRACTION = List.of(double.class, Double.class, float.class, Float.class);
    // The costs of a supertype, and of a type that is not the value's own, such as a Set for a list.
    private static final int WIDER = WHOLE.size();
    private static final int CONVERTED = 2 * WIDER;

    private final Values values;

    Overloads(Values values) {
        this.values = values;
    }

    /** The option that fits best. If none fits, the error begins with `lack`, as in "Stack has no method push". */
    <T extends Executable> T choose(List<T> options, List<?> args, String lack) throws NoSuchMethodException {
        T best = nearest(options, args);
        if (best == null) {
            throw new NoSuchMethodException(lack + " that takes (" + described(args) + ")");
        }
        best.setAccessible(true);
        return best;
    }

    private <T extends Executable> T nearest(List<T> options, List<?> args) {
        T best = null;
        int least = NO_FIT;
        for (T option : options) {
            Class<?>[] types = option.getParameterTypes();
            int total = types.length == args.size() ? 0 : NO_FIT;
            for (int i = 0; i < args.size() && total < NO_FIT; i++) {
                total += cost(args.get(i), types[i]);
            }
            if (total < least) {
                best = option;
                least = total;
            }
        }
        return best;
    }

    /** How far the value is from the type. */
    private int cost(Object value, Class<?> type) {
        if (value == null) {
            return type.isPrimitive() ? NO_FIT : 0;
        }
        if (value instanceof List<?> items) {
            return costOfItems("list", items, type);
        }
        if (value instanceof Json.Form form) {
            return costOfForm(form, type);
        }
        if (value instanceof Long whole && WHOLE.contains(type)) {
            boolean keepsItsValue = Values.number(whole, type).doubleValue() == whole.doubleValue();
            return keepsItsValue ? WHOLE.indexOf(type) : NO_FIT;
        }
        if (value instanceof Double && FRACTION.contains(type)) {
            return FRACTION.indexOf(type);
        }
        if (type == value.getClass() || (value instanceof Boolean && type == boolean.class)) {
            return 0;
        }
        if (value instanceof String text && type.isEnum()) {
            return Values.constant(text, type) == null ? NO_FIT : CONVERTED;
        }
        boolean letter = value instanceof String text && text.length() == 1 && Values.isLetter(type);
        return letter || type.isInstance(value) ? WIDER : NO_FIT;
    }

    private int costOfForm(Json.Form form, Class<?> type) {
        if (form.name().equals("map")) {
            if (type == Object.class) {
                return WIDER;
            }
            return type.isInstance(Values.emptyMap(type)) ? 0 : NO_FIT;
        }
        if (form.name().equals("new")) {
            // Each superclass is two steps away.
            int steps = 0;
            for (Class<?> made = values.classOf(form, type); made != type; made = made.getSuperclass()) {
                if (made == null || !type.isAssignableFrom(made)) {
                    return steps == 0 ? NO_FIT : steps;
                }
                steps += 2;
            }
            return type == Object.class ? CONVERTED : steps;
        }
        if (form.name().equals("tuple") && Values.isEntry(type)) {
            return form.items().size() == 2 ? 0 : NO_FIT;
        }
        if (form.name().equals("tuple") && Values.isRecordLike(type)) {
            return nearest(Values.constructors(type), form.items()) == null ? NO_FIT : WIDER;
        }
        return costOfItems(form.name(), form.items(), type);
    }

    private int costOfItems(String form, List<?> items, Class<?> type) {
        boolean isSet = form.equals("set");
        if (type.isArray()) {
            int worst = 0;
            for (Object item : items) {
                worst = Math.max(worst, cost(item, type.getComponentType()));
            }
            return isSet ? CONVERTED + worst : worst;
        }
        Class<?> own = isSet ? LinkedHashSet.class : ArrayList.class;
        if (!type.isAssignableFrom(own)) {
            return type.isInstance(Values.emptyCollection(form, type)) ? CONVERTED : NO_FIT;
        }
        if (type == own) {
            return 0;
        }
        boolean takesEither = type.isAssignableFrom(Collection.class);
        return takesEither ? WIDER + 1 : WIDER;
    }

    private static String described(List<?> args) {
        List<String> parts = new ArrayList<>();
        for (Object arg : args) {
            if (arg instanceof Json.Form form) {
                parts.add(form.name().equals("new") ? "an object of class " + form.items().get(0) : "a " + form.name());
            } else if (arg instanceof List<?> items) {
                parts.add("[" + described(items) + "]");
            } else {
                parts.add(arg instanceof String text ? Json.quoted(text) : String.valueOf(arg));
            }
        }
        return String.join(", ", parts);
    }
}

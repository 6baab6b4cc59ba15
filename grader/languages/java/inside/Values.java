package grader;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** Fits the values of a call to the types of a method's parameters. */
final class Values {
    static final int NO_FIT = 1_000_000;
    // The types that a value may take, nearest first.
    private static final List<Class<?>> WHOLE = List.of(
            int.class, Integer.class, long.class, Long.class, double.class, Double.class,
            float.class, Float.class, short.class, Short.class, byte.class, Byte.class);
    private static final List<Class<?>> FRACTION = List.of(double.class, Double.class, float.class, Float.class);

    /** How far the arguments are from the parameters' types, for choosing among overloads. */
    static int cost(List<?> args, Executable target) {
        Class<?>[] types = target.getParameterTypes();
        int total = types.length == args.size() ? 0 : NO_FIT;
        for (int i = 0; i < args.size() && total < NO_FIT; i++) {
            total += cost(args.get(i), types[i]);
        }
        return total;
    }

    private static int cost(Object value, Class<?> type) {
        if (value == null) {
            return type.isPrimitive() ? NO_FIT : 0;
        }
        if (value instanceof List<?> items && type.isArray()) {
            int worst = 0;
            for (Object item : items) {
                worst = Math.max(worst, cost(item, type.getComponentType()));
            }
            return worst;
        }
        int place = value instanceof Long ? WHOLE.indexOf(type) : value instanceof Double ? FRACTION.indexOf(type) : -1;
        if (place >= 0) {
            return value instanceof Long whole && ((Number) fit(value, type)).doubleValue() != whole.doubleValue() ? NO_FIT : place;
        }
        if (type == value.getClass() || (value instanceof Boolean && type == boolean.class)) {
            return 0;
        }
        boolean letter = value instanceof String text && text.length() == 1 && (type == char.class || type == Character.class);
        return letter || type.isInstance(value) ? WHOLE.size() : NO_FIT;
    }

    static Object[] fit(List<?> args, Executable target) {
        Type[] types = target.getGenericParameterTypes();
        Object[] fitted = new Object[args.size()];
        for (int i = 0; i < fitted.length; i++) {
            fitted[i] = fit(args.get(i), types[i]);
        }
        return fitted;
    }

    private static Object fit(Object value, Type type) {
        if (value instanceof List<?> items) {
            if (type instanceof Class<?> array && array.isArray()) {
                Object fitted = Array.newInstance(array.getComponentType(), items.size());
                for (int i = 0; i < items.size(); i++) {
                    Array.set(fitted, i, fit(items.get(i), array.getComponentType()));
                }
                return fitted;
            }
            Type inner = type instanceof ParameterizedType list ? list.getActualTypeArguments()[0] : Object.class;
            List<Object> fitted = new ArrayList<>();
            for (Object item : items) {
                fitted.add(fit(item, inner));
            }
            return fitted;
        }
        if (value instanceof Number number) {
            switch (type instanceof Class ? WHOLE.indexOf(type) & ~1 : -1) {
                case 0: return number.intValue();
                case 2: return number.longValue();
                case 4: return number.doubleValue();
                case 6: return number.floatValue();
                case 8: return number.shortValue();
                case 10: return number.byteValue();
                default: return value instanceof Long whole && whole == whole.intValue() ? (Object) whole.intValue() : value;
            }
        }
        return value instanceof String text && (type == char.class || type == Character.class) ? (Object) text.charAt(0) : value;
    }
}

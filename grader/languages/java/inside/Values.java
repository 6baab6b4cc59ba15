package grader;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;

/** Chooses among overloads, and fits the values of a call to the types of the parameters. */
final class Values {
    private static final int NO_FIT = 1_000_000;
    // The types that a value may take, nearest first.
    private static final List<Class<?>> WHOLE = List.of(
            int.class, Integer.class, long.class, Long.class, double.class, Double.class,
            float.class, Float.class, short.class, Short.class, byte.class, Byte.class);
    private static final List<Class<?>> FRACTION = List.of(double.class, Double.class, float.class, Float.class);
    // The costs of a supertype, and of a type that is not the value's own, such as a Set for a list.
    private static final int WIDER = WHOLE.size();
    private static final int CONVERTED = 2 * WIDER;

    /** The class that is called. The classes of objects are sought around it. */
    private final Class<?> home;

    Values(Class<?> home) {
        this.home = home;
    }

    <T extends Executable> T choose(List<T> options, List<?> args, String lack) throws NoSuchMethodException {
        T best = nearest(options, args);
        if (best == null) {
            throw new NoSuchMethodException(lack + " that takes (" + described(args) + ")");
        }
        best.setAccessible(true);
        return best;
    }

    Object create(Class<?> type, List<?> args) throws ReflectiveOperationException {
        List<Object> given = new ArrayList<>(args);
        if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
            given.add(0, create(type.getEnclosingClass(), List.of()));
        }
        Constructor<?> constructor = choose(constructors(type), given, type.getSimpleName() + " has no constructor");
        return constructor.newInstance(fit(given, constructor));
    }

    private static List<Constructor<?>> constructors(Class<?> type) {
        return Arrays.asList(type.getDeclaredConstructors());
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
        int place = value instanceof Long ? WHOLE.indexOf(type) : value instanceof Double ? FRACTION.indexOf(type) : -1;
        if (place >= 0) {
            return value instanceof Long whole && number(whole, type).doubleValue() != whole.doubleValue() ? NO_FIT : place;
        }
        if (type == value.getClass() || (value instanceof Boolean && type == boolean.class)) {
            return 0;
        }
        if (value instanceof String text && type.isEnum()) {
            return constant(text, type) == null ? NO_FIT : CONVERTED;
        }
        boolean letter = value instanceof String text && text.length() == 1 && (type == char.class || type == Character.class);
        return letter || type.isInstance(value) ? WIDER : NO_FIT;
    }

    private int costOfForm(Json.Form form, Class<?> type) {
        if (form.name().equals("map")) {
            return !type.isInstance(emptyMap(type)) ? NO_FIT : type == Object.class ? WIDER : 0;
        }
        if (form.name().equals("new")) {
            int steps = 0;
            for (Class<?> made = classOf(form, type); made != type; made = made.getSuperclass()) {
                if (made == null || !type.isAssignableFrom(made)) {
                    return steps == 0 ? NO_FIT : steps;
                }
                steps += 2;
            }
            return type == Object.class ? CONVERTED : steps;
        }
        if (form.name().equals("tuple") && type == Map.Entry.class) {
            return form.items().size() == 2 ? 0 : NO_FIT;
        }
        if (form.name().equals("tuple") && isRecordLike(type)) {
            return nearest(constructors(type), form.items()) == null ? NO_FIT : WIDER;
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
            return type.isInstance(emptyCollection(form, type)) ? CONVERTED : NO_FIT;
        }
        if (type == own) {
            return 0;
        }
        boolean takesEither = type.isAssignableFrom(Collection.class);
        return takesEither ? WIDER + 1 : WIDER;
    }

    /** A type of the program's that a tuple can stand for, as the arguments of its constructor. */
    private static boolean isRecordLike(Class<?> type) {
        return Fields.isProgramsOwn(type) && !type.isEnum() && !Modifier.isAbstract(type.getModifiers());
    }

    Object[] fit(List<?> args, Executable target) throws ReflectiveOperationException {
        // The generic types of an inner class's constructor lack its first parameter, the outer object.
        Type[] types = target.getGenericParameterTypes();
        int outer = args.size() - types.length;
        Object[] fitted = new Object[args.size()];
        for (int i = 0; i < fitted.length; i++) {
            fitted[i] = i < outer ? args.get(i) : fit(args.get(i), types[i - outer]);
        }
        return fitted;
    }

    private Object fit(Object value, Type declared) throws ReflectiveOperationException {
        Type type = declared instanceof WildcardType wildcard ? bound(wildcard) : declared;
        if (value instanceof List<?> items) {
            return fitItems("list", items, type);
        }
        if (value instanceof Json.Form form) {
            return fitForm(form, type);
        }
        if (value instanceof Long || value instanceof Double) {
            return number((Number) value, raw(type));
        }
        if (value instanceof String text && raw(type).isEnum()) {
            return constant(text, raw(type));
        }
        return value instanceof String text && (type == char.class || type == Character.class) ? (Object) text.charAt(0) : value;
    }

    private Object fitForm(Json.Form form, Type type) throws ReflectiveOperationException {
        Class<?> raw = raw(type);
        List<?> items = form.items();
        if (form.name().equals("new")) {
            Class<?> made = classOf(form, raw);
            if (made == null) {
                throw new NoSuchMethodException("the program has no class " + items.get(0));
            }
            return create(made, (List<?>) items.get(1));
        }
        if (form.name().equals("map")) {
            Map<Object, Object> map = emptyMap(raw);
            for (Object pair : items) {
                Map.Entry<?, ?> entry = entry((List<?>) pair, type);
                map.put(entry.getKey(), entry.getValue());
            }
            return map;
        }
        if (form.name().equals("tuple") && raw == Map.Entry.class) {
            return entry(items, type);
        }
        return form.name().equals("tuple") && isRecordLike(raw) ? create(raw, items) : fitItems(form.name(), items, type);
    }

    private Map.Entry<?, ?> entry(List<?> pair, Type type) throws ReflectiveOperationException {
        return new AbstractMap.SimpleEntry<>(fit(pair.get(0), argument(type, 0)), fit(pair.get(1), argument(type, 1)));
    }

    private Object fitItems(String form, List<?> items, Type type) throws ReflectiveOperationException {
        Class<?> raw = raw(type);
        if (raw.isArray()) {
            Type inner = type instanceof GenericArrayType array ? array.getGenericComponentType() : raw.getComponentType();
            Object fitted = Array.newInstance(raw.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(fitted, i, fit(items.get(i), inner));
            }
            return fitted;
        }
        Collection<Object> fitted = emptyCollection(form, raw);
        for (Object item : items) {
            fitted.add(fit(item, argument(type, 0)));
        }
        return fitted;
    }

    /** The form's own kind of collection, unless the type asks for another. */
    private static Collection<Object> emptyCollection(String form, Class<?> type) {
        Collection<Object> own = form.equals("set") ? new LinkedHashSet<>() : new ArrayList<>();
        if (type.isInstance(own)) {
            return own;
        }
        List<Collection<Object>> others = List.of(
                new ArrayList<>(), new LinkedList<>(), new LinkedHashSet<>(), new TreeSet<>(),
                new ArrayDeque<>(), new Stack<>(), new PriorityQueue<>());
        for (Collection<Object> other : others) {
            if (type.isInstance(other)) {
                return other;
            }
        }
        return own;
    }

    private static Map<Object, Object> emptyMap(Class<?> type) {
        return type.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
    }

    private static Number number(Number number, Class<?> type) {
        switch (WHOLE.indexOf(type) & ~1) {
            case 0: return number.intValue();
            case 2: return number.longValue();
            case 4: return number.doubleValue();
            case 6: return number.floatValue();
            case 8: return number.shortValue();
            case 10: return number.byteValue();
            default: return number instanceof Long whole && whole == whole.intValue() ? (Number) whole.intValue() : number;
        }
    }

    private static Object constant(String name, Class<?> type) {
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        return null;
    }

    /** The class that an object names: the declared one, or one nested in or beside that or the class that is called. */
    private Class<?> classOf(Json.Form object, Class<?> declared) {
        String name = (String) object.items().get(0);
        String simple = name.substring(name.lastIndexOf('.') + 1);
        if (declared.getSimpleName().equals(simple)) {
            return declared;
        }
        List<String> candidates = new ArrayList<>();
        for (Class<?> near : List.of(home, declared)) {
            for (Class<?> outer = near; Fields.isProgramsOwn(outer); outer = outer.getEnclosingClass()) {
                String prefix = outer.getPackageName().isEmpty() ? "" : outer.getPackageName() + ".";
                candidates.addAll(List.of(outer.getName() + "$" + simple, prefix + name.replace('.', '$')));
            }
        }
        candidates.add(name);
        for (String candidate : candidates) {
            try {
                return Class.forName(candidate, false, home.getClassLoader());
            } catch (ClassNotFoundException | NoClassDefFoundError absent) {
                // The next may be there.
            }
        }
        return null;
    }

    private static Type bound(WildcardType wildcard) {
        return wildcard.getLowerBounds().length > 0 ? wildcard.getLowerBounds()[0] : wildcard.getUpperBounds()[0];
    }

    private static Type argument(Type type, int index) {
        Type[] arguments = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : new Type[0];
        return index < arguments.length ? arguments[index] : Object.class;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType generic) {
            return (Class<?>) generic.getRawType();
        }
        if (type instanceof GenericArrayType array) {
            return raw(array.getGenericComponentType()).arrayType();
        }
        return type instanceof TypeVariable<?> variable ? raw(variable.getBounds()[0]) : (Class<?>) type;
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

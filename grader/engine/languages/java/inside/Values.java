package grader;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Makes the values of a call into objects of the parameters' types: [1, 2] may become an int[] or a List of Longs. */
final class Values {
    /** The class that is called. The classes of objects are sought around it. */
    private final Class<?> home;

    Values(Class<?> home) {
        this.home = home;
    }

    /** A constructor, with its arguments ready. */
    record Making(Constructor<?> constructor, Object[] fitted) {
        Object make() throws ReflectiveOperationException {
            return constructor.newInstance(fitted);
        }
    }

    Object create(Class<?> type, List<?> args) throws ReflectiveOperationException {
        return making(type, args).make();
    }

    Making making(Class<?> type, List<?> args) throws ReflectiveOperationException {
        List<Object> given = new ArrayList<>(args);
        if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
            given.add(0, create(type.getEnclosingClass(), List.of()));
        }
        String lack = type.getSimpleName() + " has no constructor";
        Constructor<?> constructor = new Overloads(this).choose(constructors(type), given, lack);
        return new Making(constructor, fit(given, constructor));
    }

    static List<Constructor<?>> constructors(Class<?> type) {
        return Arrays.asList(type.getDeclaredConstructors());
    }

    /** Whether a tuple can stand for an object of this type of the program's, as the arguments of its constructor. */
    static boolean isRecordLike(Class<?> type) {
        return Fields.isProgramsOwn(type) && !type.isEnum() && !Modifier.isAbstract(type.getModifiers());
    }

    /** Whether the type is Java's own pair, which a tuple of two can stand for. */
    static boolean isEntry(Class<?> type) {
        return type == Map.Entry.class || type == AbstractMap.SimpleEntry.class
                || type == AbstractMap.SimpleImmutableEntry.class;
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
        Type type = declared instanceof WildcardType wildcard ? Types.bound(wildcard) : declared;
        if (value instanceof List<?> items) {
            return fitItems("list", items, type);
        }
        if (value instanceof Json.Form form) {
            return fitForm(form, type);
        }
        if (value instanceof Long || value instanceof Double) {
            return number((Number) value, Types.raw(type));
        }
        if (value instanceof String text && Types.raw(type).isEnum()) {
            return constant(text, Types.raw(type));
        }
        if (value instanceof String text && isLetter(type)) {
            return text.charAt(0);
        }
        return value;
    }

    static boolean isLetter(Type type) {
        return type == char.class || type == Character.class;
    }

    private Object fitForm(Json.Form form, Type type) throws ReflectiveOperationException {
        Class<?> raw = Types.raw(type);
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
        if (form.name().equals("tuple") && isEntry(raw)) {
            Map.Entry<?, ?> entry = entry(items, type);
            return raw.isInstance(entry) ? entry : new AbstractMap.SimpleImmutableEntry<>(entry);
        }
        if (form.name().equals("tuple") && isRecordLike(raw)) {
            return create(raw, items);
        }
        return fitItems(form.name(), items, type);
    }

    private Map.Entry<?, ?> entry(List<?> pair, Type type) throws ReflectiveOperationException {
        return new AbstractMap.SimpleEntry<>(
                fit(pair.get(0), Types.argument(type, 0)), fit(pair.get(1), Types.argument(type, 1)));
    }

    private Object fitItems(String form, List<?> items, Type type) throws ReflectiveOperationException {
        Class<?> raw = Types.raw(type);
        if (raw.isArray()) {
            Type inner =
                    type instanceof GenericArrayType array ? array.getGenericComponentType() : raw.getComponentType();
            Object fitted = Array.newInstance(raw.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(fitted, i, fit(items.get(i), inner));
            }
            return fitted;
        }
        Collection<Object> fitted = emptyCollection(form, raw);
        for (Object item : items) {
            fitted.add(fit(item, Types.argument(type, 0)));
        }
        return fitted;
    }

    /** An empty collection of the form's own kind, unless the type asks for another. */
    static Collection<Object> emptyCollection(String form, Class<?> type) {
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

    /** An empty map that keeps the order of its keys, unless the type asks for another. */
    static Map<Object, Object> emptyMap(Class<?> type) {
        List<Map<Object, Object>> maps = List.of(
                new LinkedHashMap<>(), new TreeMap<>(), new Hashtable<>(), new ConcurrentHashMap<>());
        for (Map<Object, Object> map : maps) {
            if (type.isInstance(map)) {
                return map;
            }
        }
        return maps.get(0);
    }

    static Number number(Number number, Class<?> type) {
        if (type == int.class || type == Integer.class) {
            return number.intValue();
        } else if (type == long.class || type == Long.class) {
            return number.longValue();
        } else if (type == double.class || type == Double.class) {
            return number.doubleValue();
        } else if (type == float.class || type == Float.class) {
            return number.floatValue();
        } else if (type == short.class || type == Short.class) {
            return number.shortValue();
        } else if (type == byte.class || type == Byte.class) {
            return number.byteValue();
        }
        // Where any number will do, it has the type of its literal in Java.
        boolean isAnInt = number instanceof Long whole && whole == whole.intValue();
        return isAnInt ? (Number) number.intValue() : number;
    }

    static Object constant(String name, Class<?> type) {
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        return null;
    }

    /** The class that an object names: the declared one, or one nested in or beside that or `home`. Null if none. */
    Class<?> classOf(Json.Form object, Class<?> declared) {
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
}

package grader;

import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Loads the program's classes in the warm lane, so that each case finds their static state as a new JVM has it.
 *
 * <p>A new loader for each case does that, but the program is then compiled anew each time. So where only the main
 * class has static state, the cases share a loader, and {@link #restart} initialises that class again: after
 * {@code static int runs; ... runs++}, the next case finds 0.
 */
final class WarmLoader extends ClassLoader {
    private final Map<String, byte[]> classes;
    private final boolean isShared;
    /** The main class's static variables, once they have been looked up, and its initialiser if it has one. */
    private List<Field> variables;
    private Method initialiser;
    /** The program's main method, once a case has looked it up. */
    Method main;

    WarmLoader(Map<String, byte[]> classes, boolean isShared) {
        super(WarmLoader.class.getClassLoader());
        this.classes = classes;
        this.isShared = isShared;
    }

    /** Zeroes the static fields, and runs the static initialiser, which bytecode.py has made an ordinary method. */
    void restart(Class<?> type) throws ReflectiveOperationException {
        // Under unit tests, the main class is the grader's own.
        if (!isShared || type.getClassLoader() != this) {
            return;
        }
        if (variables == null) {
            lookUpState(type);
        }
        for (Field variable : variables) {
            variable.set(null, zeroOf(variable.getType()));
        }
        if (initialiser != null) {
            initialiser.invoke(null);
        }
    }

    private void lookUpState(Class<?> type) {
        variables = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                field.setAccessible(true);
                variables.add(field);
            }
        }
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals("grader$initialise")) {
                method.setAccessible(true);
                initialiser = method;
            }
        }
    }

    /** 0, false or null: what a new array of the type is filled with. */
    private static Object zeroOf(Class<?> type) {
        return Array.get(Array.newInstance(type, 1), 0);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) {
            return Class.forName(name, false, getParent());
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }

    @Override
    protected URL findResource(String name) {
        try {
            return new File(name).isFile() ? new File(name).toURI().toURL() : null;
        } catch (MalformedURLException error) {
            return null;
        }
    }
}

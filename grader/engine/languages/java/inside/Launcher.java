package grader;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Runs the student's program once, the same way in both lanes. engine/running/wire.py describes the reports. */
abstract class Launcher implements Thread.UncaughtExceptionHandler {
    private static final int LONGEST_MESSAGE = 1000;

    abstract void report(char tag, String text);

    /** Gives the class the static state that it has in a new JVM. */
    void restart(Class<?> type) throws ReflectiveOperationException {}

    /** Runs main and returns the exit status. With `calls`, it makes the calls in `args` instead, one on a line. */
    final int run(ClassLoader loader, boolean calls, String name, String[] args) {
        try {
            Class<?> type = Class.forName(name, true, loader);
            restart(type);
            if (calls) {
                call(type, String.join("", args).split("\n"));
            } else {
                start(type, args);
            }
            return 0;
        } catch (Throwable error) {
            uncaughtException(Thread.currentThread(), error);
            return 1;
        }
    }

    @Override
    public final void uncaughtException(Thread thread, Throwable error) {
        while ((error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)
                && error.getCause() != null) {
            error = error.getCause();
        }
        if (error instanceof OutOfMemoryError) {
            // A constant, since the heap may still be full.
            report('m', "");
            return;
        }
        String place = "\0" + "0";
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().startsWith("grader.")) {
                place = frame.getFileName() + "\0" + Math.max(0, frame.getLineNumber());
                break;
            }
        }
        String message = error.getMessage() == null ? "" : error.getMessage();
        message = message.substring(0, Math.min(LONGEST_MESSAGE, message.length()));
        report('c', error.getClass().getName() + "\0" + place + "\0" + message);
    }

    private void start(Class<?> type, String[] args) throws ReflectiveOperationException {
        Method main = mainOf(type);
        Object self = Modifier.isStatic(main.getModifiers()) ? null : instance(type);
        main.invoke(self, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
    }

    Method mainOf(Class<?> type) throws NoSuchMethodException {
        Method main = null;
        for (Method method : methods(type, "main")) {
            Class<?>[] parameters = method.getParameterTypes();
            boolean takesArgs = parameters.length == 1 && parameters[0] == String[].class;
            boolean classic = takesArgs && Modifier.isStatic(method.getModifiers());
            boolean firstWithoutArgs = parameters.length == 0 && main == null;
            boolean modern = Runtime.version().feature() >= 25 && (takesArgs || firstWithoutArgs);
            if (method.getName().equals("main") && (classic || modern)) {
                main = method;
                if (takesArgs) {
                    break;
                }
            }
        }
        if (main == null) {
            throw new NoSuchMethodException(type.getName() + " has no public static void main(String[] args)");
        }
        main.setAccessible(true);
        return main;
    }

    private void call(Class<?> type, String[] calls) throws ReflectiveOperationException {
        Values values = new Values(type);
        Object self = null;
        WatchedArguments ofTheConstructor = WatchedArguments.NONE;
        for (String line : calls) {
            List<?> call = (List<?>) Json.read(line);
            String name = (String) call.get(0);
            List<?> args = (List<?>) call.get(1);
            boolean showsArguments = call.size() > 2;
            if (name.isEmpty()) {
                Values.Making making = values.making(type, args);
                if (showsArguments) {
                    ofTheConstructor = new WatchedArguments(args, making.fitted());
                }
                self = make(making);
                continue;
            }
            name = name.equals("__str__") ? "toString" : name;
            String lack = type.getSimpleName() + " has no method " + name;
            Method method = new Overloads(values).choose(methods(type, name), args, lack);
            if (self == null && !Modifier.isStatic(method.getModifiers())) {
                self = instance(type);
            }
            Object[] fitted = values.fit(args, method);
            WatchedArguments watched = showsArguments ? new WatchedArguments(args, fitted) : WatchedArguments.NONE;
            Object result = method.invoke(self, fitted);
            watched.reportChanges(this, false);
            ofTheConstructor.reportChanges(this, true);
            report('v', Json.write(result));
        }
    }

    private Object make(Values.Making making) throws ReflectiveOperationException {
        try {
            return making.make();
        } catch (InvocationTargetException thrown) {
            report('k', "");
            throw thrown;
        }
    }

    private static Object instance(Class<?> type) throws ReflectiveOperationException {
        return new Values(type).create(type, List.of());
    }

    /** The methods of this very name, and then those whose names differ only in case and underscores. */
    private static List<Method> methods(Class<?> type, String name) {
        List<Method> exact = new ArrayList<>();
        List<Method> alike = new ArrayList<>();
        for (Method method : allMethods(type)) {
            if (method.getName().equals(name)) {
                exact.add(method);
            } else if (method.getName().replace("_", "").equalsIgnoreCase(name.replace("_", ""))) {
                alike.add(method);
            }
        }
        exact.addAll(alike);
        return exact;
    }

    /** The class's own methods, then those of its superclasses, then its interfaces' default methods. */
    private static List<Method> allMethods(Class<?> type) {
        List<Method> all = new ArrayList<>();
        boolean hasInterfaces = false;
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            // The JDK lets nobody call its private methods, such as ArrayList's grow.
            boolean isStudents = Fields.isProgramsOwn(owner);
            for (Method method : owner.getDeclaredMethods()) {
                if (isStudents || Modifier.isPublic(method.getModifiers())) {
                    all.add(method);
                }
            }
            hasInterfaces |= owner.getInterfaces().length > 0;
        }
        if (hasInterfaces) {
            for (Method method : type.getMethods()) {
                if (method.isDefault()) {
                    all.add(method);
                }
            }
        }
        return all;
    }
}

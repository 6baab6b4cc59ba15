package grader;

import java.util.List;

/** The arguments of one call or of the constructor, as they were handed over, to tell later what has become of them. */
final class WatchedArguments {
    static final WatchedArguments NONE = new WatchedArguments();

    private final Object[] values;
    /** The wire form of each that could be changed, and null for the others. */
    private final String[] before;

    private WatchedArguments() {
        values = new Object[0];
        before = new String[0];
    }

    /** Watches `fitted`, the values that were made of `args`. For an inner class, the outer object comes first. */
    WatchedArguments(List<?> args, Object[] fitted) throws IllegalAccessException {
        values = new Object[args.size()];
        before = new String[args.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = fitted[fitted.length - values.length + i];
            if (args.get(i) instanceof List || args.get(i) instanceof Json.Form) {
                before[i] = Json.write(values[i]);
            }
        }
    }

    /** Reports each argument that has changed or holds an object. The grader knows the others already. */
    void reportChanges(Launcher launcher, boolean ofTheConstructor) throws IllegalAccessException {
        for (int i = 0; i < values.length; i++) {
            if (before[i] == null) {
                continue;
            }
            String now = Json.write(values[i]);
            boolean changed = !now.equals(before[i]);
            if (changed || now.contains("{\"object\"")) {
                launcher.report('a', (ofTheConstructor ? -1 - i : i) + (changed ? " changed " : " same ") + now);
            }
        }
    }
}

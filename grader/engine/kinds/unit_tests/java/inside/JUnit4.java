package grader;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/**
 * Runs JUnit 3 or 4 tests, with JUnit 4 alone.
 *
 * <p>The third run of a parameterised test has the id "QueueTest.adds#3". Its name cannot serve, as that may quote the
 * student's objects.
 */
final class JUnit4 extends RunListener {
    private final UnitTests results;
    private final Map<Description, String> idOf = new HashMap<>();
    private final Map<String, Integer> runsOfMethod = new HashMap<>();
    private final Set<Description> recorded = new HashSet<>();

    private JUnit4(UnitTests results) {
        this.results = results;
    }

    static void run(List<Class<?>> types, List<String> ids, UnitTests results) {
        for (Class<?> type : types) {
            runClass(type, ids, results);
        }
    }

    private static void runClass(Class<?> type, List<String> ids, UnitTests results) {
        JUnit4 listener = new JUnit4(results);
        Runner runner = Request.aClass(type).getRunner();
        listener.number(runner.getDescription());
        try {
            if (!ids.isEmpty()) {
                listener.only(ids).apply(runner);
            }
        } catch (NoTestsRemainException inAnotherClass) {
            return;
        }
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(listener);
        runner.run(notifier);
    }

    private void number(Description node) {
        String method = node.getMethodName();
        if (node.isTest() && method != null && !method.equals("initializationError")) {
            String name = UnitTests.withoutPackage(node.getClassName()) + "." + method.split("\\[", 2)[0];
            runsOfMethod.put(name, runsOfMethod.getOrDefault(name, 0) + 1);
            idOf.putIfAbsent(node, name + "#" + runsOfMethod.get(name));
        }
        for (Description child : node.getChildren()) {
            number(child);
        }
    }

    private Filter only(List<String> ids) {
        return new Filter() {
            @Override
            public boolean shouldRun(Description node) {
                boolean wanted = ids.contains(idOf.getOrDefault(node, ""));
                for (Description child : node.getChildren()) {
                    wanted = wanted || shouldRun(child);
                }
                return wanted;
            }

            @Override
            public String describe() {
                return ids.toString();
            }
        };
    }

    @Override
    public void testFailure(Failure failure) {
        record(failure.getDescription(), "failed", failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        record(failure.getDescription(), "skipped", failure.getException());
    }

    @Override
    public void testIgnored(Description test) {
        record(test, "skipped", null);
    }

    @Override
    public void testFinished(Description test) {
        if (!recorded.contains(test)) {
            record(test, "passed", null);
        }
    }

    private void record(Description node, String status, Throwable error) {
        recorded.add(node);
        String name = UnitTests.withoutPackage(node.getClassName()).replace("$", " > ");
        String method = node.getMethodName() == null ? "" : " > " + node.getMethodName();
        results.record(idOf.getOrDefault(node, ""), name + method, status, error);
    }
}

package grader;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Ignore;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.ParentRunner;

/**
 * Runs JUnit 3 or 4 tests, with JUnit 4 alone.
 *
 * <p>The third run of a parameterised test has an id such as "QueueTest.adds#3=9f2c". Its name cannot serve, as that
 * may quote the student's objects.
 */
final class JUnit4 extends RunListener {
    private final UnitTests results;
    private final boolean isASurvey;
    /**
     * The id of each test, by its description. Two runs with one name have equal descriptions, so identity is tried
     * first. But JUnit 3's runner makes new descriptions, which are only equal.
     */
    private final Map<Description, String> idOfTheSame = new IdentityHashMap<>();
    private final Map<Description, String> idOfTheEqual = new HashMap<>();
    private final List<String> idsHere = new ArrayList<>();
    private final Map<String, Integer> runsOfMethod = new HashMap<>();
    /** For the id of each test that is to run, the one by which it was asked for. */
    private final Map<String, String> asked = new HashMap<>();
    private final Set<String> recorded = new HashSet<>();

    private JUnit4(UnitTests results, boolean isASurvey) {
        this.results = results;
        this.isASurvey = isASurvey;
    }

    static void run(List<Class<?>> types, List<String> ids, UnitTests results) {
        for (Class<?> type : types) {
            new JUnit4(results, ids.isEmpty()).runClass(type, ids);
        }
    }

    private void runClass(Class<?> type, List<String> ids) {
        Runner runner = Request.aClass(type).getRunner();
        number(runner);
        for (String id : ids) {
            find(id);
        }
        try {
            if (!isASurvey) {
                onlyWhatIsAsked().apply(runner);
            }
        } catch (NoTestsRemainException inAnotherClass) {
            return;
        }
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(this);
        runner.run(notifier);
    }

    /**
     * Gives an id to each of a runner's tests. JUnit has no public way to see the parameters of a run, but its runner
     * for each set of them has them in a field.
     */
    private void number(Runner runner) {
        try {
            if (runner instanceof org.junit.runners.Suite) {
                Method children = ParentRunner.class.getDeclaredMethod("getChildren");
                children.setAccessible(true);
                for (Object child : (Iterable<?>) children.invoke(runner)) {
                    number((Runner) child);
                }
                return;
            }
            for (Field field : runner.getClass().getDeclaredFields()) {
                if (field.getType() == Object[].class) {
                    field.setAccessible(true);
                    number(runner.getDescription(), results.given().suffixFor(field.get(runner)));
                    return;
                }
            }
        } catch (ReflectiveOperationException anotherRelease) {
            // The runs are then known by their places alone.
        }
        number(runner.getDescription(), "");
    }

    private void number(Description node, String suffix) {
        if (node.isTest() && node.getMethodName() != null && !node.getMethodName().equals("initializationError")) {
            String name = UnitTests.withoutPackage(node.getClassName()) + "." + methodOf(node);
            runsOfMethod.put(name, runsOfMethod.getOrDefault(name, 0) + 1);
            String id = name + "#" + runsOfMethod.get(name) + suffix;
            idOfTheSame.putIfAbsent(node, id);
            idOfTheEqual.putIfAbsent(node, id);
            idsHere.add(id);
        }
        for (Description child : node.getChildren()) {
            number(child, suffix);
        }
    }

    private static String methodOf(Description test) {
        return test.getMethodName().split("\\[", 2)[0];
    }

    private String idOf(Description node) {
        return idOfTheSame.getOrDefault(node, idOfTheEqual.getOrDefault(node, ""));
    }

    /** Notes which test here is meant by an id: the one with that id, else with its arguments, else at its place. */
    private void find(String wanted) {
        String found = idsHere.contains(wanted) ? wanted : null;
        for (String id : idsHere) {
            if (found == null && Given.areAlike(id, wanted) && !asked.containsKey(id)) {
                found = id;
                results.mark(wanted, Map.of("moved", ""));
            }
        }
        for (String id : idsHere) {
            if (found == null && Given.placeIn(id).equals(Given.placeIn(wanted))) {
                found = id;
            }
        }
        asked.put(found, wanted);
    }

    private Filter onlyWhatIsAsked() {
        return new Filter() {
            @Override
            public boolean shouldRun(Description node) {
                boolean wanted = asked.containsKey(idOf(node));
                for (Description child : node.getChildren()) {
                    wanted = wanted || shouldRun(child);
                }
                return wanted;
            }

            @Override
            public String describe() {
                return asked.values().toString();
            }
        };
    }

    @Override
    public void testStarted(Description test) {
        recorded.remove(idOf(test));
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
        Ignore ignore = test.getAnnotation(Ignore.class);
        record(test, "skipped", new AssertionError(ignore == null ? "" : ignore.value()));
    }

    @Override
    public void testFinished(Description test) {
        if (!recorded.contains(idOf(test))) {
            record(test, "passed", null);
        }
    }

    private void record(Description node, String status, Throwable error) {
        String id = idOf(node);
        recorded.add(id);
        String name = UnitTests.withoutPackage(node.getClassName()).replace("$", " > ");
        String method = node.getMethodName() == null ? "" : " > " + node.getMethodName();
        results.record(asked.getOrDefault(id, id), name + method, status, error);
        if (isASurvey && !id.isEmpty()) {
            results.mark(id, Marks.of(node.getClassName(), methodOf(node), List.of()));
        }
    }
}

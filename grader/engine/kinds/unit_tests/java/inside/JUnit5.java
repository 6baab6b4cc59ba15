package grader;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.commons.support.ClassSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs JUnit 5 tests.
 *
 * <p>JUnit's own ids name packages and the types of parameters, which differ between students. Ours leave them out:
 * "class:QueueTest/test-template:adds(2)/test-template-invocation:#3" is the third run of a method with two parameters.
 *
 * <p>Where an id also says what the run is given, it is sought in up to three passes. An instance is one pass.
 */
final class JUnit5 implements TestExecutionListener {
    private static final Launcher LAUNCHER = launcher();

    private enum Pass {
        /** Every test, with no ids asked for. */
        SURVEY,
        /** The run at the id's place, if it has the id's arguments. */
        IN_PLACE,
        /** All the runs of the test, of which those with the id's arguments go ahead. */
        ANYWHERE,
        /** The run at the id's place, whatever it is given. */
        BY_PLACE
    }

    /** The pass that is under way, for {@link Invocations5}. */
    static volatile JUnit5 running;

    private final UnitTests results;
    private final Pass pass;
    private final List<String> ids;
    /** Our ids for JUnit's, of the tests whose arguments were seen. It is empty for one that was not wanted. */
    private final Map<String, String> seen = new HashMap<>();
    private final List<String> recorded = new ArrayList<>();
    private TestPlan plan;

    private JUnit5(UnitTests results, Pass pass, List<String> ids) {
        this.results = results;
        this.pass = pass;
        this.ids = ids;
    }

    /** A launcher that does not search the class path for plug-ins, which takes longer than most tests do. */
    private static Launcher launcher() {
        LauncherConfig.Builder config = LauncherConfig.builder().addTestEngines(new JupiterTestEngine());
        switchOff(config, "enableTestEngineAutoRegistration");
        switchOff(config, "enableTestExecutionListenerAutoRegistration");
        switchOff(config, "enableLauncherSessionListenerAutoRegistration");
        switchOff(config, "enableLauncherDiscoveryListenerAutoRegistration");
        switchOff(config, "enablePostDiscoveryFilterAutoRegistration");
        return LauncherFactory.create(config.build());
    }

    private static void switchOff(Object builder, String setting) {
        try {
            builder.getClass().getMethod(setting, boolean.class).invoke(builder, false);
        } catch (ReflectiveOperationException earlyRelease) {
            // It has no such setting.
        }
    }

    static void run(List<Class<?>> types, List<String> ids, UnitTests results) {
        if (ids.isEmpty()) {
            new JUnit5(results, Pass.SURVEY, ids).execute(types);
        }
        List<String> open = ids;
        for (Pass pass : List.of(Pass.IN_PLACE, Pass.ANYWHERE, Pass.BY_PLACE)) {
            JUnit5 listener = new JUnit5(results, pass, open);
            listener.execute(types);
            open = new ArrayList<>();
            for (String id : listener.ids) {
                if (!listener.recorded.contains(id) && !Given.placeIn(id).equals(id)) {
                    open.add(id);
                }
            }
        }
    }

    private void execute(List<Class<?>> types) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        boolean looksAtArguments = pass == Pass.SURVEY;
        for (Class<?> type : types) {
            if (pass == Pass.SURVEY) {
                selectors.add(DiscoverySelectors.selectClass(type));
            }
            for (String id : ids) {
                String place = Given.placeIn(id);
                looksAtArguments |= !place.equals(id);
                String wanted = pass == Pass.ANYWHERE ? place.replaceFirst("/[^/]*#.*", "") : place;
                List<String> steps = List.of(wanted.split("/"));
                String[] first = steps.get(0).split(":");
                if (first.length == 2 && first[1].equals(UnitTests.withoutPackage(type.getName()))) {
                    UniqueId start = UniqueId.forEngine("junit-jupiter").append(first[0], type.getName());
                    select(start, type, steps.subList(1, steps.size()), selectors);
                }
            }
        }
        if (!selectors.isEmpty()) {
            running = this;
            LAUNCHER.execute(request(selectors, looksAtArguments), this);
        }
    }

    private static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors, boolean looksAtArguments) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request().selectors(selectors);
        // A student could hand in a junit-platform.properties, so the course's is not found by the class path.
        switchOff(request, "enableImplicitConfigurationParameters");
        request.configurationParameters(UnitTests.settings());
        request.configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
        if (looksAtArguments) {
            request.configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true");
        }
        return request.build();
    }

    /** Whether the test that is about to run with these arguments is one that is wanted. */
    synchronized boolean admits(String theirId, List<Object> arguments) {
        String place = idOf(UniqueId.parse(theirId));
        String here = place.contains("#") ? place + results.given().suffixFor(arguments) : place;
        String wanted = pass == Pass.SURVEY ? here : "";
        for (String id : ids) {
            boolean fits = switch (pass) {
                case ANYWHERE -> Given.areAlike(id, here);
                case BY_PLACE -> Given.placeIn(id).equals(place);
                default -> id.equals(here) || id.equals(place);
            };
            if (fits) {
                wanted = id;
            }
        }
        seen.put(theirId, wanted);
        return !wanted.isEmpty();
    }

    /** Follows the steps of our id from `type`, and selects JUnit's id for where they lead. */
    private static void select(UniqueId sofar, Class<?> type, List<String> steps, List<DiscoverySelector> selectors) {
        if (steps.isEmpty()) {
            selectors.add(DiscoverySelectors.selectUniqueId(sofar));
            return;
        }
        String kind = steps.get(0).split(":")[0];
        String value = steps.get(0).split(":")[1];
        List<String> rest = steps.subList(1, steps.size());
        if (value.startsWith("#")) {
            select(sofar.append(kind, value), type, rest, selectors);
        } else if (kind.startsWith("nested-class")) {
            for (Class<?> inner : ReflectionSupport.findNestedClasses(type, one -> one.getSimpleName().equals(value))) {
                select(sofar.append(kind, value), inner, rest, selectors);
            }
        } else {
            Predicate<Method> isMeant = one -> value.equals(one.getName() + "(" + one.getParameterCount() + ")");
            for (Method method : ReflectionSupport.findMethods(type, isMeant, HierarchyTraversalMode.TOP_DOWN)) {
                String parameters = ClassSupport.nullSafeToString(method.getParameterTypes());
                select(sofar.append(kind, method.getName() + "(" + parameters + ")"), type, rest, selectors);
            }
        }
    }

    private static String idOf(UniqueId theirs) {
        List<String> steps = new ArrayList<>();
        for (UniqueId.Segment segment : theirs.getSegments().subList(1, theirs.getSegments().size())) {
            String value = segment.getValue();
            int bracket = value.indexOf('(');
            if (bracket >= 0) {
                int parameters = value.endsWith("()") ? 0 : value.split(",").length;
                value = value.substring(0, bracket) + "(" + parameters + ")";
            }
            steps.add(segment.getType() + ":" + UnitTests.withoutPackage(value));
        }
        return String.join("/", steps);
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        record(node, "skipped", new AssertionError(reason == null ? "" : reason));
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        Throwable error = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            record(node, "failed", error);
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            record(node, "skipped", error);
        } else if (node.isTest()) {
            record(node, "passed", null);
        }
    }

    private void record(TestIdentifier node, String status, Throwable error) {
        List<String> names = new ArrayList<>();
        for (TestIdentifier at = node; at.getParentId().isPresent(); at = plan.getParent(at).get()) {
            names.add(0, at.getDisplayName().replace("()", ""));
        }
        String id = node.isTest() ? idToReport(node) : "";
        if (node.isTest() && id.isEmpty()) {
            return;
        }
        recorded.add(id);
        results.record(id, String.join(" > ", names), status, error);
        if (pass == Pass.ANYWHERE) {
            results.mark(id, Map.of("moved", ""));
        } else if (pass == Pass.SURVEY && node.isTest()
                && node.getSource().orElse(null) instanceof MethodSource source) {
            List<String> tags = new ArrayList<>();
            for (TestTag tag : node.getTags()) {
                tags.add(tag.getName());
            }
            results.mark(id, Marks.of(source.getClassName(), source.getMethodName(), tags));
        }
    }

    /**
     * Our id for a test, or "" if it was not wanted. It goes by its place if its arguments were never seen, as when
     * its set-up fails, or under a JUnit before 5.8.
     */
    private synchronized String idToReport(TestIdentifier test) {
        if (seen.containsKey(test.getUniqueId()) || pass == Pass.ANYWHERE) {
            return seen.getOrDefault(test.getUniqueId(), "");
        }
        String place = idOf(UniqueId.parse(test.getUniqueId()));
        for (String id : ids) {
            if (Given.placeIn(id).equals(place)) {
                return id;
            }
        }
        return place;
    }
}

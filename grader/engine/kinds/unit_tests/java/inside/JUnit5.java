package grader;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.commons.support.ClassSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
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
 */
final class JUnit5 implements TestExecutionListener {
    private static final Launcher LAUNCHER = launcher();

    private final UnitTests results;
    private TestPlan plan;

    private JUnit5(UnitTests results) {
        this.results = results;
    }

    /** Searching the class path for engines, listeners and filters takes longer than most tests do. */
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
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Class<?> type : types) {
            if (ids.isEmpty()) {
                selectors.add(DiscoverySelectors.selectClass(type));
            }
            for (String id : ids) {
                List<String> steps = List.of(id.split("/"));
                if (steps.get(0).equals("class:" + UnitTests.withoutPackage(type.getName()))) {
                    UniqueId start = UniqueId.forEngine("junit-jupiter").append("class", type.getName());
                    select(start, type, steps.subList(1, steps.size()), selectors);
                }
            }
        }
        if (!selectors.isEmpty()) {
            LAUNCHER.execute(request(selectors), new JUnit5(results));
        }
    }

    private static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request().selectors(selectors);
        // A student could hand in a junit-platform.properties.
        switchOff(request, "enableImplicitConfigurationParameters");
        return request.build();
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
        } else if (kind.equals("nested-class")) {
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
        record(node, "skipped", null);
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
        String id = node.isTest() ? idOf(UniqueId.parse(node.getUniqueId())) : "";
        results.record(id, String.join(" > ", names), status, error);
    }
}

package grader;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.engine.JupiterTestEngine;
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
    // Searching the class path for engines and listeners takes longer than most tests do.
    private static final Launcher LAUNCHER = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());
    /** JUnit's ids by ours, for what is known before anything runs. The warm lane discovers a file only once. */
    private static final Map<String, List<UniqueId>> DISCOVERED = new HashMap<>();

    private final UnitTests results;
    private TestPlan plan;

    private JUnit5(UnitTests results) {
        this.results = results;
    }

    static void run(List<Class<?>> types, List<String> ids, UnitTests results) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Class<?> type : types) {
            selectors.add(DiscoverySelectors.selectClass(type));
        }
        if (!ids.isEmpty()) {
            if (!DISCOVERED.containsKey("class:" + UnitTests.withoutPackage(types.get(0).getName()))) {
                discover(types, selectors);
            }
            selectors = new ArrayList<>();
            for (String id : ids) {
                select(id, selectors);
            }
        }
        if (!selectors.isEmpty()) {
            LAUNCHER.execute(request(selectors), new JUnit5(results));
        }
    }

    private static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                // These come before any junit-platform.properties, which a student could hand in.
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .configurationParameter("junit.jupiter.execution.timeout.mode", "enabled")
                .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "false")
                .build();
    }

    private static void discover(List<Class<?>> types, List<DiscoverySelector> selectors) {
        for (Class<?> type : types) {
            DISCOVERED.put("class:" + UnitTests.withoutPackage(type.getName()), new ArrayList<>());
        }
        TestPlan plan = LAUNCHER.discover(request(selectors));
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier node : plan.getDescendants(root)) {
                UniqueId theirs = UniqueId.parse(node.getUniqueId());
                DISCOVERED.putIfAbsent(idOf(theirs), new ArrayList<>());
                DISCOVERED.get(idOf(theirs)).add(theirs);
            }
        }
    }

    /** A parameterised or dynamic test exists only once its method runs. Its last steps, such as "#3", are added. */
    private static void select(String id, List<DiscoverySelector> selectors) {
        int numbered = id.indexOf(":#");
        int end = numbered < 0 ? id.length() : id.lastIndexOf('/', numbered);
        for (UniqueId theirs : DISCOVERED.getOrDefault(id.substring(0, end), List.of())) {
            for (String step : id.substring(end).split("/")) {
                if (!step.isEmpty()) {
                    theirs = theirs.append(step.split(":")[0], step.split(":")[1]);
                }
            }
            selectors.add(DiscoverySelectors.selectUniqueId(theirs));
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

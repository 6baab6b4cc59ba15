package grader;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Shows {@link JUnit5} what each test is given, just before it runs, and lets it run only if it is wanted. */
public final class Invocations5 implements InvocationInterceptor {
    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        decide(invocation, List.of(), context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        decide(invocation, call.getArguments(), context);
    }

    @Override
    public void interceptDynamicTest(
            Invocation<Void> invocation, DynamicTestInvocationContext call, ExtensionContext context) throws Throwable {
        decide(invocation, List.of(), context);
    }

    /** Runs or skips a test. A dynamic test or a parameterised class shows no arguments, so its name serves. */
    private static void decide(Invocation<Void> invocation, List<Object> arguments, ExtensionContext context)
            throws Throwable {
        List<Object> given = new ArrayList<>(arguments);
        for (ExtensionContext at = context; at != null; at = at.getParent().orElse(null)) {
            if (at.getUniqueId().matches(".*\\[(dynamic-\\w+|class-template-invocation):#\\d+]")) {
                given.add(at.getDisplayName().replaceFirst("^\\[\\d+] ", ""));
            }
        }
        if (JUnit5.running.admits(context.getUniqueId(), given)) {
            invocation.proceed();
        } else {
            invocation.skip();
        }
    }
}

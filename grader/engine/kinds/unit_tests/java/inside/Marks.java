package grader;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a course's file says of a test: the marks that grader.engine.kinds.unit_tests.exchange describes. */
final class Marks {
    /** What @GradedTest may call its points. Each course has its own copy of it, from jh61b, JGrade or another. */
    private static final List<String> NAMES_FOR_POINTS = List.of("max_score", "maxScore", "points", "marks");
    private static final String POINTS_TAG = "points=";

    static Map<String, String> of(String className, String methodName, List<String> tags) {
        Map<String, String> marks = new LinkedHashMap<>();
        for (String tag : tags) {
            if (tag.startsWith(POINTS_TAG)) {
                marks.put("weight", tag.substring(POINTS_TAG.length()));
                marks.put("unmarked", "1");
            }
        }
        try {
            Class<?> type = Class.forName(className, false, Thread.currentThread().getContextClassLoader());
            Method method = find(type, methodName);
            if (method != null) {
                String owner = UnitTests.withoutPackage(method.getDeclaringClass().getName()).replace('$', '.');
                marks.put("defined", owner + "." + methodName);
                addGradedTest(method, marks);
            }
        } catch (ReflectiveOperationException unknown) {
            // A runner of the course's own may name its tests for no class.
        }
        return marks;
    }

    /** The method of this name in the class or the nearest above it. Of several, an annotated one is taken. */
    private static Method find(Class<?> type, String name) {
        Method found = null;
        for (Class<?> owner = type; owner != null && found == null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals(name) && (found == null || method.getAnnotations().length > 0)) {
                    found = method;
                }
            }
        }
        return found;
    }

    /** Adds the marks of a @GradedTest. The runners that read that annotation give a test without it nothing. */
    private static void addGradedTest(Method method, Map<String, String> marks) throws ReflectiveOperationException {
        for (Annotation annotation : method.getAnnotations()) {
            if (!annotation.annotationType().getSimpleName().equals("GradedTest")) {
                continue;
            }
            marks.put("weight", "1");
            marks.put("unmarked", "0");
            for (Method element : annotation.annotationType().getDeclaredMethods()) {
                element.setAccessible(true);
                if (NAMES_FOR_POINTS.contains(element.getName())) {
                    marks.put("weight", String.valueOf(element.invoke(annotation)));
                } else if (element.getName().equals("visibility")) {
                    marks.put("visibility", String.valueOf(element.invoke(annotation)));
                }
            }
        }
    }
}

package grader;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Tells the grader where a program is, just before it is stopped. engine/running/locating.py describes the report. */
final class Watch implements SignalHandler {
    private static final long SHORTEST_NANOS = 100_000_000;
    private static final long LONGEST_NANOS = 250_000_000;
    private static final int ENOUGH_SAMPLES = 300;
    private static final int MOST_FRAMES = 200;

    /** Under unit tests, the names of the student's classes. The tests' own, and JUnit's, are on the stack too. */
    static volatile Set<String> studentsClasses;

    private final Launcher launcher;

    private Watch(Launcher launcher) {
        this.launcher = launcher;
    }

    /** Installs the handler for the grader's signal. Nothing runs before that comes, when the verdict is fixed. */
    static void whenAsked(Launcher launcher) {
        try {
            Signal.handle(new Signal("URG"), new Watch(launcher));
        } catch (IllegalArgumentException noSuchSignal) {
            // Windows has none, and there a stopped program gets no line.
        }
    }

    /** Takes the busy thread's stack again and again, and compares each with the first. */
    @Override
    public void handle(Signal signal) {
        Thread thread = busyThread();
        List<StackTraceElement> first = ownFrames(thread);
        List<Set<Integer>> lines = new ArrayList<>();
        for (StackTraceElement frame : first) {
            lines.add(new LinkedHashSet<>(List.of(frame.getLineNumber())));
        }
        int lasting = first.size();
        tell(first, lines, lasting);
        long began = System.nanoTime();
        for (int samples = 0; !isEnough(samples, System.nanoTime() - began); samples++) {
            // With no core to spare, the program moves on only while this thread rests.
            LockSupport.parkNanos(50_000);
            List<StackTraceElement> now = ownFrames(thread);
            if (now.isEmpty()) {
                break;
            }
            for (int depth = 0; depth < lasting; depth++) {
                if (depth == now.size() || !name(now.get(depth)).equals(name(first.get(depth)))) {
                    lasting = depth;
                } else if (now.get(depth).getLineNumber() != first.get(depth).getLineNumber()) {
                    // This method has moved on, so those that it had called have returned.
                    lines.get(depth).add(now.get(depth).getLineNumber());
                    lasting = depth + 1;
                }
            }
        }
        tell(first, lines, lasting);
    }

    private static boolean isEnough(int samples, long nanos) {
        return nanos > LONGEST_NANOS || (nanos > SHORTEST_NANOS && samples >= ENOUGH_SAMPLES);
    }

    /** The thread to watch: one that runs the student's code, or else the newest, which the others likely wait for. */
    private static Thread busyThread() {
        Thread busy = Thread.currentThread();
        List<Thread> threads = new ArrayList<>(Thread.getAllStackTraces().keySet());
        threads.sort(new Comparator<Thread>() {
            @Override
            public int compare(Thread one, Thread other) {
                return Long.compare(one.getId(), other.getId());
            }
        });
        for (Thread thread : threads) {
            if (!ownFrames(thread).isEmpty()) {
                busy = thread;
                if (thread.getState() == Thread.State.RUNNABLE) {
                    break;
                }
            }
        }
        return busy;
    }

    /** The student's frames on a thread's stack, outermost first. */
    private static List<StackTraceElement> ownFrames(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        List<StackTraceElement> own = new ArrayList<>();
        for (int i = stack.length - 1; i >= 0 && own.size() < MOST_FRAMES; i--) {
            boolean isStudents = stack[i].getModuleName() == null && !stack[i].getClassName().startsWith("grader.");
            isStudents &= studentsClasses == null || studentsClasses.contains(stack[i].getClassName());
            if (isStudents && stack[i].getLineNumber() > 0) {
                own.add(stack[i]);
            }
        }
        return own;
    }

    private static String name(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName();
    }

    private void tell(List<StackTraceElement> frames, List<Set<Integer>> lines, int lasting) {
        StringBuilder text = new StringBuilder().append(lasting);
        for (int depth = 0; depth < frames.size(); depth++) {
            StringJoiner seen = new StringJoiner(",");
            for (int line : lines.get(depth)) {
                seen.add(Integer.toString(line));
            }
            text.append("\n" + frames.get(depth).getFileName() + "\0" + name(frames.get(depth)) + "\0" + seen);
        }
        launcher.report('s', text.toString());
    }
}

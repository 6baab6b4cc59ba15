package grader;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;

/**
 * One case in the warm lane: its standard streams, the reports that it gathers, and the reply that carries them.
 *
 * <p>A case is over when the program returns, exits, or reads what it cannot have. The reply goes out at that moment,
 * and {@link Over} is thrown to unwind the program. If it will not unwind, or leaves threads behind, the JVM halts.
 */
final class WarmCase extends Launcher {
    private static final long GRACE_NANOS = 200_000_000;
    private static final int MOST_UNWINDINGS = 3;
    /** The room for a case's files, as a multiple of the output limit. Larger files are left to a fresh process. */
    private static final int ROOM_FOR_FILES = 4;
    private static final FileOutputStream REPLIES = new FileOutputStream(FileDescriptor.out);
    private static final Thread MAIN = Thread.currentThread();
    private static final byte[] OUT_OF_MEMORY = new Frames().add("m").framed();
    private static final Over OVER = new Over();
    private static volatile WarmCase current;

    private final WarmLoader loader;
    private final Iterator<byte[]> answers;
    private byte[] wholeInput;
    /** How many more reads may meet the end of the input. */
    private int readsAtTheEnd;
    private boolean metEnd;

    private Frames reports = new Frames();
    /** Output to one stream, which becomes a single report once something else happens. */
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private char pendingTag;
    /** What is left of the output limit. */
    private long room;
    /** The most bytes of files to report. It is 0 where the files are not asked for. */
    private long roomForFiles;

    /** When the reply went out, by System.nanoTime. Until then it is 0. */
    private volatile long endedAt;
    private int unwindings;

    /** Unwinds a program whose transcript has ended. */
    private static final class Over extends Error {
        Over() {
            super(null, null, false, false);
        }
    }

    WarmCase(WarmLoader loader, List<byte[]> answers, int readsAtTheEnd, long outputLimit) {
        this.loader = loader;
        this.answers = answers.iterator();
        this.readsAtTheEnd = readsAtTheEnd;
        room = outputLimit;
    }

    /** Tells the grader, by an empty reply, that the first case is about to begin. Call it on the main thread. */
    static void announceReady() throws IOException {
        new Watchdog().start();
        REPLIES.write(new Frames().framed());
    }

    /** Takes the request's optional part: the seed, whether to report the files, and perhaps the whole input. */
    void extend(List<byte[]> extras) {
        if (extras.get(0).length > 0) {
            Chance.begin(Long.parseLong(new String(extras.get(0), StandardCharsets.UTF_8)));
        }
        if (extras.get(1).length > 0) {
            roomForFiles = ROOM_FOR_FILES * room;
        }
        if (extras.size() > 2) {
            wholeInput = extras.get(2);
        }
    }

    boolean reportsFiles() {
        return roomForFiles > 0;
    }

    void runAndReply(boolean calls, String name, String[] args) {
        current = this;
        Thread.setDefaultUncaughtExceptionHandler(this);
        MAIN.setUncaughtExceptionHandler(null);
        MAIN.setContextClassLoader(loader);
        MAIN.setName("main");
        System.setOut(screen('o').printer());
        System.setErr(screen('e').printer());
        new Streams.Keyboard() {
            @Override
            byte[] fetch() {
                return current.nextAnswer();
            }
        }.attach();
        if (wholeInput != null) {
            Streams.Keyboard.replaceWith(wholeInput);
        }
        int status = run(loader, calls, name, args);
        Thread.interrupted();
        boolean strays = awaitThreads(!calls && status == 0);
        end('x', Integer.toString(status));
        if (strays) {
            Warm.halt();
        }
        current = null;
    }

    @Override
    void restart(Class<?> type) throws ReflectiveOperationException {
        loader.restart(type);
    }

    @Override
    Method mainOf(Class<?> type) throws NoSuchMethodException {
        if (loader.main == null) {
            loader.main = super.mainOf(type);
        }
        return loader.main;
    }

    /** Waits, as a JVM does, for the threads that are not daemons. True if any other thread is left. */
    private boolean awaitThreads(boolean wait) {
        while (true) {
            Thread[] threads = new Thread[Thread.activeCount() + 8];
            boolean strays = false;
            Thread awaited = null;
            for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
                Thread thread = threads[i];
                if (isProgramsOwn(thread)) {
                    strays = true;
                    if (!thread.isDaemon()) {
                        awaited = thread;
                    }
                }
            }
            if (awaited == null || !wait) {
                return strays;
            }
            try {
                awaited.join();
            } catch (InterruptedException ignored) {
                // The program interrupted its main thread, which has nothing more to do.
            }
        }
    }

    /** Whether the thread is the program's. The common pool's workers outlive a stream, and count only when busy. */
    private static boolean isProgramsOwn(Thread thread) {
        if (thread instanceof ForkJoinWorkerThread worker && worker.getPool() == ForkJoinPool.commonPool()) {
            return !worker.getPool().isQuiescent();
        }
        return thread != MAIN && !(thread instanceof Watchdog);
    }

    private Streams.Screen screen(char tag) {
        return new Streams.Screen() {
            @Override
            public void write(byte[] data, int offset, int length) {
                print(tag, data, offset, length);
            }
        };
    }

    private synchronized void print(char tag, byte[] data, int offset, int length) {
        room -= length;
        if (room < 0) {
            reports = new Frames();
            pending.reset();
            abort('l', "");
        }
        if (tag != pendingTag || pending.size() == 0) {
            reportPending();
            pending.write(tag);
            pendingTag = tag;
        }
        pending.write(data, offset, length);
    }

    private void reportPending() {
        if (pending.size() > 0) {
            reports.add(pending.toByteArray());
            pending.reset();
        }
    }

    private synchronized byte[] nextAnswer() {
        if (endedAt == 0 && answers.hasNext()) {
            String answer = new String(answers.next(), StandardCharsets.UTF_8);
            report('t', answer);
            return (answer + "\n").getBytes(StandardCharsets.UTF_8);
        }
        if (endedAt != 0 || readsAtTheEnd == 0) {
            abort('w', "");
        }
        if (!metEnd) {
            metEnd = true;
            report('z', "");
        }
        readsAtTheEnd--;
        return new byte[0];
    }

    @Override
    synchronized void report(char tag, String text) {
        if (tag == 'm') {
            reply(OUT_OF_MEMORY);
            Warm.halt();
        }
        reportPending();
        reports.add(tag + text);
    }

    private synchronized void end(char tag, String text) {
        report(tag, text);
        boolean filesAreDue = reportsFiles() && endedAt == 0;
        if (filesAreDue && !new Leftovers(reports, roomForFiles).report(Scratch.FOLDER, "")) {
            Warm.halt();
        }
        reply(reports.framed());
    }

    private void reply(byte[] frame) {
        if (endedAt == 0) {
            // Made odd, so that it is never 0.
            endedAt = System.nanoTime() | 1;
            try {
                REPLIES.write(frame);
            } catch (IOException gone) {
                Warm.halt();
            }
        }
    }

    /** Sends the reply and then unwinds the program, whose `finally` and `catch (Throwable)` may go on printing. */
    private synchronized void abort(char tag, String text) {
        end(tag, text);
        if (++unwindings > MOST_UNWINDINGS) {
            Warm.halt();
        }
        throw OVER;
    }

    private boolean isOverdue() {
        return endedAt != 0 && System.nanoTime() - endedAt > GRACE_NANOS;
    }

    static void exitCurrent(int status) {
        current.abort('x', Integer.toString(status & 0xFF));
    }

    /** Halts the JVM when a program goes on after its transcript has ended. */
    private static final class Watchdog extends Thread {
        Watchdog() {
            setDaemon(true);
        }

        @Override
        public void run() {
            while (true) {
                LockSupport.parkNanos(GRACE_NANOS / 4);
                WarmCase running = current;
                if (running != null && running.isOverdue()) {
                    // The lock is held while the reply is being written, which must not be cut short.
                    synchronized (running) {
                        if (current == running) {
                            Warm.halt();
                        }
                    }
                }
            }
        }
    }
}

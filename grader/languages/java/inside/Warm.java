package grader;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;

/**
 * The warm lane's runtime: each case under a new class loader, or with its one stateful class initialised again. An
 * instance is one case. Whenever a case leaves something that cannot be cleared, the JVM halts after its reply, and the
 * grader starts another.
 */
public final class Warm extends Program {
    private static final long GRACE_NANOS = 200_000_000;
    private static final long CLOSING_NANOS = 2_000_000;
    private static final File SCRATCH = new File("").getAbsoluteFile();
    private static final int CASES_BETWEEN_COLLECTIONS = 1000;
    private static final FileOutputStream REPLIES = new FileOutputStream(FileDescriptor.out);
    private static final Thread MAIN = Thread.currentThread();
    private static final byte[] OUT_OF_MEMORY = new Frames().add("m").framed();
    private static final Over OVER = new Over();
    private static volatile Warm current;
    private static Loader shared;

    private final Iterator<byte[]> answers;
    private Frames reports = new Frames();
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private int readsAtTheEnd;
    private boolean metEnd;
    private long room;
    private char pendingTag;
    private volatile long endedAt;
    private int unwindings;

    /** Unwinds a program whose transcript has ended. */
    private static final class Over extends Error {
        Over() {
            super(null, null, false, false);
        }
    }

    Warm(List<byte[]> answers, int readsAtTheEnd, long cap) {
        this.readsAtTheEnd = readsAtTheEnd;
        this.answers = answers.iterator();
        room = cap;
    }

    public static void main(String[] args) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        for (File file : new File(args[0]).listFiles()) {
            classes.put(file.getName(), Files.readAllBytes(file.toPath()));
        }
        List<byte[]> requests = Frames.unpack(System.in.readAllBytes());
        Locale locale = Locale.getDefault();
        Properties properties = System.getProperties();
        shared = args[3].equals("shared") ? new Loader(classes) : null;
        new Watchdog().start();
        REPLIES.write(new Frames().framed());
        int withFiles = 0;
        for (byte[] request : requests) {
            List<byte[]> parts = Frames.unpack(request);
            List<byte[]> files = Frames.unpack(parts.get(2));
            layOut(files);
            System.setProperties((Properties) properties.clone());
            Loader loader = shared != null ? shared : new Loader(classes);
            int readsAtTheEnd = Integer.parseInt(new String(parts.get(3), StandardCharsets.UTF_8));
            new Warm(Frames.unpack(parts.get(0)), readsAtTheEnd, Long.parseLong(args[4]))
                    .judge(loader, args[1].equals("call"), args[2], Frames.unpackText(parts.get(1)));
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
            // Programs seldom close their files, and only the collector does it for them.
            if (!files.isEmpty() && ++withFiles % CASES_BETWEEN_COLLECTIONS == 0) {
                System.gc();
            }
        }
        halt();
    }

    void judge(ClassLoader loader, boolean calls, String name, String[] args) {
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
        int status = run(loader, calls, name, args);
        Thread.interrupted();
        boolean strays = awaitThreads(!calls && status == 0);
        end('x', Integer.toString(status));
        if (strays) {
            halt();
        }
        current = null;
    }

    @Override
    void restart(Class<?> type) throws ReflectiveOperationException {
        if (shared == null) {
            return;
        }
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                field.setAccessible(true);
                field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
            }
        }
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals("grader$initialise")) {
                method.setAccessible(true);
                method.invoke(null);
            }
        }
    }

    /** Waits, as a JVM does, for the threads that are not daemons. True if any other thread is left. */
    private boolean awaitThreads(boolean wait) {
        while (true) {
            Thread[] threads = new Thread[Thread.activeCount() + 8];
            boolean strays = false;
            Thread awaited = null;
            for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
                Thread thread = threads[i];
                boolean idle = thread instanceof ForkJoinWorkerThread worker
                        && worker.getPool() == ForkJoinPool.commonPool() && worker.getPool().isQuiescent();
                if (thread != MAIN && !(thread instanceof Watchdog) && !idle) {
                    strays = true;
                    awaited = thread.isDaemon() ? awaited : thread;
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
            settle();
            pending.write(tag);
            pendingTag = tag;
        }
        pending.write(data, offset, length);
    }

    private void settle() {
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
            halt();
        }
        settle();
        reports.add(tag + text);
    }

    private synchronized void end(char tag, String text) {
        report(tag, text);
        reply(reports.framed());
    }

    private void reply(byte[] frame) {
        if (endedAt == 0) {
            endedAt = System.nanoTime() | 1;
            try {
                REPLIES.write(frame);
            } catch (IOException gone) {
                halt();
            }
        }
    }

    /** The transcript ends here, since `finally` and `catch (Throwable)` would go on printing. */
    private synchronized void abort(char tag, String text) {
        end(tag, text);
        if (++unwindings > 3) {
            halt();
        }
        throw OVER;
    }

    /** What System.exit is rewritten to. */
    public static void exit(int status) {
        current.abort('x', Integer.toString(status & 0xFF));
    }

    private static void halt() {
        Runtime.getRuntime().halt(0);
    }

    /** Leaves just these files, each a name and then its content, in the scratch folder. */
    private static void layOut(List<byte[]> files) throws IOException {
        Map<File, byte[]> given = new HashMap<>();
        for (int i = 0; i < files.size(); i += 2) {
            given.put(new File(SCRATCH, new String(files.get(i), StandardCharsets.UTF_8)), files.get(i + 1));
        }
        // Windows removes no file that is open, though it lets one be overwritten. Only the collector closes one.
        for (int tries = 0; !clear(SCRATCH, given.keySet()); tries++) {
            if (tries == 3) {
                halt();
            }
            System.gc();
            LockSupport.parkNanos(CLOSING_NANOS);
        }
        for (Map.Entry<File, byte[]> file : given.entrySet()) {
            file.getKey().getParentFile().mkdirs();
            try (FileOutputStream stream = new FileOutputStream(file.getKey())) {
                stream.write(file.getValue());
            }
        }
    }

    /** True if whatever could not be removed is about to be overwritten. */
    private static boolean clear(File folder, Set<File> overwritten) {
        boolean clear = true;
        for (File file : folder.listFiles()) {
            // Windows removes a file only once a scanner has let go of it, and the new one of that name goes with it.
            boolean reused = File.separatorChar == '\\' && overwritten.contains(file) && file.isFile() && file.canWrite();
            if (!reused && !file.delete()) {
                clear &= file.isDirectory()
                        ? clear(file, overwritten) && (file.delete() || file.list().length > 0)
                        : overwritten.contains(file);
            }
        }
        return clear;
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
                Warm running = current;
                if (running != null && running.endedAt != 0 && System.nanoTime() - running.endedAt > GRACE_NANOS) {
                    // The lock is held while the reply is being written, which must not be cut short.
                    synchronized (running) {
                        if (current == running) {
                            halt();
                        }
                    }
                }
            }
        }
    }

    static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(Warm.class.getClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) {
                return Class.forName(name, false, getParent());
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }

        @Override
        protected URL findResource(String name) {
            try {
                return new File(name).isFile() ? new File(name).toURI().toURL() : null;
            } catch (MalformedURLException error) {
                return null;
            }
        }
    }
}

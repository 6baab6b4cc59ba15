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
 * The warm lane's runtime: one JVM that runs a program on many cases. An instance is one case.
 *
 * <p>The grader sends all its requests at once. For each, the runtime lays out the case's files, gives the program new
 * standard streams, calls it, and replies with the reports that it gathered. A program that prints "N: ", reads the
 * answer 3 and prints 9 gives the reports "oN: ", "t3", "o9" and "x0".
 *
 * <p>Every case must start as in a new JVM. A new class loader does that, but the program is then compiled anew each
 * time. So where only the main class has static state, the cases share a loader, and {@link #restart} initialises that
 * class again: after {@code static int runs; ... runs++}, the next case finds 0.
 *
 * <p>A case is over when the program returns, exits, or reads what it cannot have. The reply goes out at that moment,
 * and {@link Over} is thrown to unwind the program. If it will not unwind, or leaves threads or files that cannot be
 * cleared away, the JVM halts, and the grader starts another for the remaining cases.
 */
public final class Warm extends Program {
    private static final long GRACE_NANOS = 200_000_000;
    private static final long CLOSING_NANOS = 2_000_000;
    private static final boolean ON_WINDOWS = File.separatorChar == '\\';
    private static final File SCRATCH = new File("").getAbsoluteFile();
    private static final int MOST_UNWINDINGS = 3;
    /** As a multiple of the output limit. Larger files are left to a fresh process. */
    private static final int ROOM_FOR_FILES = 4;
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
    /** When the reply went out, by System.nanoTime. Until then it is 0. */
    private volatile long endedAt;
    private int unwindings;
    private byte[] wholeInput;
    /** It is 0 where the files are not asked for. */
    private long roomForFiles;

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
        String folder = args[0];
        boolean calls = args[1].equals("call");
        String className = args[2];
        boolean sharesLoader = args[3].equals("shared");
        long outputLimit = Long.parseLong(args[4]);

        Map<String, byte[]> classes = new HashMap<>();
        for (File file : new File(folder).listFiles()) {
            classes.put(file.getName(), Files.readAllBytes(file.toPath()));
        }
        List<byte[]> requests = Frames.unpack(System.in.readAllBytes());
        Locale locale = Locale.getDefault();
        Properties properties = System.getProperties();
        shared = sharesLoader ? new Loader(classes) : null;
        new Watchdog().start();
        REPLIES.write(new Frames().framed());
        int withFiles = 0;
        for (byte[] request : requests) {
            List<byte[]> parts = Frames.unpack(request);
            List<byte[]> answers = Frames.unpack(parts.get(0));
            String[] arguments = Frames.unpackText(parts.get(1));
            List<byte[]> files = Frames.unpack(parts.get(2));
            int readsAtTheEnd = Integer.parseInt(new String(parts.get(3), StandardCharsets.UTF_8));
            layOut(files);
            System.setProperties((Properties) properties.clone());
            Loader loader = shared != null ? shared : new Loader(classes);
            Warm next = new Warm(answers, readsAtTheEnd, outputLimit);
            if (parts.size() > 4) {
                next.extend(Frames.unpack(parts.get(4)));
            }
            next.judge(loader, calls, className, arguments);
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
            // Programs seldom close their files, and only the collector does it for them.
            if ((!files.isEmpty() || next.roomForFiles > 0) && ++withFiles % CASES_BETWEEN_COLLECTIONS == 0) {
                System.gc();
            }
        }
        halt();
    }

    /** Takes the request's optional part: the seed, whether to report the files, and perhaps the whole input. */
    private void extend(List<byte[]> extras) {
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
        if (wholeInput != null) {
            Streams.Keyboard.replaceWith(wholeInput);
        }
        int status = run(loader, calls, name, args);
        Thread.interrupted();
        boolean strays = awaitThreads(!calls && status == 0);
        end('x', Integer.toString(status));
        if (strays) {
            halt();
        }
        current = null;
    }

    /** Zeroes the static fields, and runs the static initialiser, which bytecode.py has made an ordinary method. */
    @Override
    void restart(Class<?> type) throws ReflectiveOperationException {
        if (type.getClassLoader() != shared) {
            return;
        }
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                field.setAccessible(true);
                field.set(null, zeroOf(field.getType()));
            }
        }
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals("grader$initialise")) {
                method.setAccessible(true);
                method.invoke(null);
            }
        }
    }

    /** 0, false or null: what a new array of the type is filled with. */
    private static Object zeroOf(Class<?> type) {
        return Array.get(Array.newInstance(type, 1), 0);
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

    /** The common pool's workers outlive a parallel stream, and do no harm while they have no work. */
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
        boolean filesAreDue = roomForFiles > 0 && endedAt == 0;
        if (filesAreDue && !new Leftovers(reports, roomForFiles).report(SCRATCH, "")) {
            halt();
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
                halt();
            }
        }
    }

    /** The transcript ends here, since `finally` and `catch (Throwable)` would go on printing. */
    private synchronized void abort(char tag, String text) {
        end(tag, text);
        if (++unwindings > MOST_UNWINDINGS) {
            halt();
        }
        throw OVER;
    }

    private boolean isOverdue() {
        return endedAt != 0 && System.nanoTime() - endedAt > GRACE_NANOS;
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
            boolean reused = ON_WINDOWS && overwritten.contains(file) && file.isFile() && file.canWrite();
            if (reused || file.delete()) {
                continue;
            }
            if (file.isDirectory()) {
                // A folder stays for as long as it holds a file that is about to be overwritten.
                clear &= clear(file, overwritten) && (file.delete() || file.list().length > 0);
            } else {
                clear &= overwritten.contains(file);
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
                if (running != null && running.isOverdue()) {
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

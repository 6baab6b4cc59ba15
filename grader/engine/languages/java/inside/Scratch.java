package grader;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** The working folder, which the cases of the warm lane use one after another. */
final class Scratch {
    static final File FOLDER = new File("").getAbsoluteFile();
    private static final boolean ON_WINDOWS = File.separatorChar == '\\';
    private static final int MOST_COLLECTIONS = 3;
    private static final long CLOSING_NANOS = 2_000_000;

    /** Leaves just these files, each a name and then its content, in the folder. False if that cannot be done. */
    static boolean layOut(List<byte[]> files) throws IOException {
        Map<File, byte[]> given = new HashMap<>();
        for (int i = 0; i < files.size(); i += 2) {
            given.put(new File(FOLDER, new String(files.get(i), StandardCharsets.UTF_8)), files.get(i + 1));
        }
        // Windows removes no file that is open, though it lets one be overwritten. Only the collector closes one.
        for (int tries = 0; !clear(FOLDER, given.keySet()); tries++) {
            if (tries == MOST_COLLECTIONS) {
                return false;
            }
            System.gc();
            LockSupport.parkNanos(CLOSING_NANOS);
        }
        for (Map.Entry<File, byte[]> file : given.entrySet()) {
            File parent = file.getKey().getParentFile();
            if (!parent.equals(FOLDER)) {
                parent.mkdirs();
            }
            try (FileOutputStream stream = new FileOutputStream(file.getKey())) {
                stream.write(file.getValue());
            }
        }
        return true;
    }

    /** Empties the folder. True if whatever could not be removed is about to be overwritten. */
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
}

package grader;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;

/** The files that a case leaves in the working folder. What waits in a writer's buffer is lost, as when a JVM exits. */
final class Leftovers {
    private final Frames reports;
    private long room;

    Leftovers(Frames reports, long most) {
        this.reports = reports;
        room = most;
    }

    /** Reports each plain file as its name, NUL and its content. False if they are too large, or cannot be read. */
    boolean report(File folder, String prefix) {
        File[] files = folder.listFiles();
        if (files == null) {
            return false;
        }
        for (File file : files) {
            if (Files.isSymbolicLink(file.toPath())) {
                continue;
            }
            if (file.isDirectory() && !report(file, prefix + file.getName() + "/")) {
                return false;
            }
            if (file.isFile() && !reportOne(file, prefix + file.getName())) {
                return false;
            }
        }
        return true;
    }

    private boolean reportOne(File file, String name) {
        room -= file.length();
        if (room < 0) {
            return false;
        }
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        report.writeBytes(("f" + name + "\0").getBytes(StandardCharsets.UTF_8));
        try {
            report.writeBytes(Files.readAllBytes(file.toPath()));
        } catch (IOException unreadable) {
            return false;
        }
        reports.add(report.toByteArray());
        return true;
    }
}

import java.io.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

public class OwnFiles {
    public static void main(String[] args) throws Exception {
        String word = new Scanner(new FileInputStream("/dev/stdin")).next();
        Path first = Files.writeString(Files.createTempFile("word", ".txt"), word);
        Files.setPosixFilePermissions(first, PosixFilePermissions.fromString("rw-r-----"));
        Files.setLastModifiedTime(first, FileTime.fromMillis(2000));
        Path copy = Files.copy(first, Files.createTempDirectory("all").resolve("a"), StandardCopyOption.COPY_ATTRIBUTES);
        copy = Files.move(copy, Path.of("moved.txt"));
        if (!Files.getPosixFilePermissions(copy).equals(Files.getPosixFilePermissions(first))
                || Files.getLastModifiedTime(copy).toMillis() != 2000
                || !copy.toFile().setLastModified(5000)
                || !copy.toFile().setReadOnly()) {
            throw new IllegalStateException("the attributes did not change");
        }
        Process child = new ProcessBuilder("cat", "moved.txt").start();
        String read = new String(child.getInputStream().readAllBytes());
        String joined = read.chars().parallel().mapToObj(Character::toString).collect(Collectors.joining());
        try (PrintWriter screen = new PrintWriter(new FileWriter("/dev/stdout"))) {
            screen.println(CompletableFuture.supplyAsync(() -> joined).get());
        }
    }
}

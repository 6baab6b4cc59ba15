package grader;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** The terminal lane's launcher. Its reports go to the terminal itself, which keeps them in order with the output. */
final class Terminal extends Launcher {
    private final FileOutputStream screen = new FileOutputStream(FileDescriptor.out);
    private final FileInputStream keys = new FileInputStream(FileDescriptor.in);
    private final String mark;
    private final byte[] outOfMemory;

    Terminal(String mark) {
        this.mark = mark;
        outOfMemory = encode('m', "");
    }

    /** The arguments are the mode, the main class, and then those that engine/running/wire.py describes. */
    public static void main(String[] args) throws IOException {
        Terminal terminal = new Terminal(args[2]);
        String[] given = Arrays.copyOfRange(args, 4, args.length);
        InputStream file = System.in;
        terminal.attach();
        if (args[3].equals("file")) {
            System.setIn(file);
            given = Frames.unpackText(HexFormat.of().parseHex(String.join("", given)));
        } else if (args[3].equals("pipes")) {
            DataInputStream frames = new DataInputStream(terminal.keys);
            given = Frames.unpackText(frames.readNBytes(frames.readInt()));
            Console.attach();
        }
        terminal.report('b', "");
        boolean calls = args[0].equals("call");
        int status = terminal.run(Terminal.class.getClassLoader(), calls, args[1], given);
        if (calls || status != 0) {
            Runtime.getRuntime().halt(status);
        }
    }

    void attach() {
        Thread.setDefaultUncaughtExceptionHandler(this);
        Watch.whenAsked(this);
        System.setOut(new Streams.Screen() {
            @Override
            public void write(byte[] data, int offset, int length) throws IOException {
                synchronized (screen) {
                    screen.write(data, offset, length);
                }
            }
        }.printer());
        new Streams.Keyboard() {
            @Override
            byte[] fetch() throws IOException {
                return readLine();
            }
        }.attach();
    }

    /** Reads one line, which the terminal may hand over in pieces. It is empty at the end of the input. */
    private byte[] readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] piece = new byte[4096];
        int count;
        do {
            report('r', "");
            count = Math.max(0, keys.read(piece));
            line.write(piece, 0, count);
        } while (count > 0 && piece[count - 1] != '\n');
        return line.toByteArray();
    }

    private byte[] encode(char tag, String text) {
        String hex = HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
        return ("\033_" + mark + tag + hex + "\007").getBytes(StandardCharsets.UTF_8);
    }

    @Override
    void report(char tag, String text) {
        try {
            synchronized (screen) {
                screen.write(tag == 'm' ? outOfMemory : encode(tag, text));
            }
        } catch (IOException closed) {
            // The program has closed the descriptor itself. Its exit status still tells how it ended.
        }
    }
}

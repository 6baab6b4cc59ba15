package grader;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The standard streams as a program gets them. Closing one leaves the descriptor behind it open. */
final class Streams {
    /** Hands over one line for each read, as a terminal does. */
    abstract static class Keyboard extends InputStream {
        private static volatile Keyboard attached;
        private static volatile boolean ended;
        private byte[] line = {};
        private int at;

        /** The next line, or nothing at the end of the input. */
        abstract byte[] fetch() throws IOException;

        final void attach() {
            attached = this;
            ended = false;
            System.setIn(new BufferedInputStream(this));
        }

        /** Gives the program its whole input at once, in the place of a keyboard. */
        static void replaceWith(byte[] input) {
            ended = false;
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        }

        static boolean hasEnded() {
            return ended;
        }

        static void readAtTheEnd() {
            try {
                attached.fetch();
            } catch (IOException closed) {
                // The program has closed the descriptor, and is left to the limits.
            }
        }

        @Override
        public final int read(byte[] buffer, int offset, int length) throws IOException {
            if (at == line.length) {
                line = fetch();
                at = 0;
                ended = line.length == 0;
            }
            int count = Math.min(length, line.length - at);
            System.arraycopy(line, at, buffer, offset, count);
            at += count;
            return line.length == 0 ? -1 : count;
        }

        @Override
        public final int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }
    }

    abstract static class Screen extends OutputStream {
        @Override
        public abstract void write(byte[] data, int offset, int length) throws IOException;

        @Override
        public final void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        /** A PrintStream buffered like the JVM's own: a byte from write(int) waits for a line break or a flush. */
        final PrintStream printer() {
            return new PrintStream(new BufferedOutputStream(this), true, StandardCharsets.UTF_8);
        }
    }
}

package grader;

import java.io.ByteArrayOutputStream;
import java.io.Flushable;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** What java.io.Console is rewritten to on pipes, where Java gives a program none. */
public final class Console implements Flushable {
    private static Console instance;

    private final InputStream keys = System.in;
    private final Reader reader = new InputStreamReader(keys, charset());
    private final PrintWriter writer = new PrintWriter(System.out, true, charset());

    /** Makes the console. It must come before the program can replace the standard streams, which it ignores. */
    static void attach() {
        instance = new Console();
    }

    /** What System.console is rewritten to. */
    public static Console console() {
        return instance;
    }

    public Console format(Locale locale, String format, Object... args) {
        writer.format(locale, format, args).flush();
        return this;
    }

    public Console format(String format, Object... args) {
        return format(Locale.getDefault(), format, args);
    }

    public Console printf(Locale locale, String format, Object... args) {
        return format(locale, format, args);
    }

    public Console printf(String format, Object... args) {
        return format(format, args);
    }

    public String readLine() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            for (int next = keys.read(); next != '\n'; next = keys.read()) {
                if (next < 0) {
                    return null;
                }
                line.write(next);
            }
        } catch (IOException error) {
            throw new IOError(error);
        }
        return line.toString(charset());
    }

    public String readLine(Locale locale, String format, Object... args) {
        return format(locale, format, args).readLine();
    }

    public String readLine(String format, Object... args) {
        return format(format, args).readLine();
    }

    public char[] readPassword() {
        String line = readLine();
        writer.println();
        return line == null ? null : line.toCharArray();
    }

    public char[] readPassword(Locale locale, String format, Object... args) {
        return format(locale, format, args).readPassword();
    }

    public char[] readPassword(String format, Object... args) {
        return format(format, args).readPassword();
    }

    public Reader reader() {
        return reader;
    }

    public PrintWriter writer() {
        return writer;
    }

    public Charset charset() {
        return StandardCharsets.UTF_8;
    }

    public boolean isTerminal() {
        return true;
    }

    @Override
    public void flush() {
        writer.flush();
    }
}

package grader;

import java.util.InputMismatchException;
import java.util.NoSuchElementException;
import java.util.Scanner;

/**
 * What a program's calls on a Scanner are rewritten to. A Scanner that has met the end of its input never reads again,
 * so a program that asks it for ever would run until a limit stopped it. Here each such question counts as a read.
 */
public final class Scanners {
    private static final int FREE_QUESTIONS = 100;
    private static Scanner lastEmpty;
    private static int timesEmpty;

    private Scanners() {}

    public static boolean hasNext(Scanner in) {
        return found(in, in.hasNext());
    }

    public static String next(Scanner in) {
        try {
            return in.next();
        } catch (NoSuchElementException none) {
            throw missed(in, none);
        }
    }

    public static boolean hasNextLine(Scanner in) {
        return found(in, in.hasNextLine());
    }

    public static String nextLine(Scanner in) {
        try {
            return in.nextLine();
        } catch (NoSuchElementException none) {
            throw missed(in, none);
        }
    }

    public static boolean hasNextInt(Scanner in) {
        return found(in, in.hasNextInt());
    }

    public static int nextInt(Scanner in) {
        try {
            return in.nextInt();
        } catch (NoSuchElementException none) {
            throw missed(in, none);
        }
    }

    public static boolean hasNextLong(Scanner in) {
        return found(in, in.hasNextLong());
    }

    public static long nextLong(Scanner in) {
        try {
            return in.nextLong();
        } catch (NoSuchElementException none) {
            throw missed(in, none);
        }
    }

    public static boolean hasNextDouble(Scanner in) {
        return found(in, in.hasNextDouble());
    }

    public static double nextDouble(Scanner in) {
        try {
            return in.nextDouble();
        } catch (NoSuchElementException none) {
            throw missed(in, none);
        }
    }

    private static boolean found(Scanner in, boolean found) {
        // A Scanner that has no number may still have a word. Asking is safe only once it cannot wait for one.
        if (!found && Streams.Keyboard.hasEnded() && !in.hasNext()) {
            noteEmpty(in);
        }
        return found;
    }

    private static NoSuchElementException missed(Scanner in, NoSuchElementException none) {
        if (Streams.Keyboard.hasEnded() && !(none instanceof InputMismatchException)) {
            noteEmpty(in);
        }
        return none;
    }

    /**
     * Counts a question to an empty Scanner as a read at the end of the input. The first questions are free, since a
     * program may run through a Scanner for each line that it has kept.
     */
    private static void noteEmpty(Scanner in) {
        timesEmpty = in == lastEmpty ? timesEmpty + 1 : 1;
        lastEmpty = in;
        if (timesEmpty > FREE_QUESTIONS) {
            Streams.Keyboard.readAtTheEnd();
        }
    }
}

package grader;

import java.util.InputMismatchException;
import java.util.NoSuchElementException;
import java.util.Scanner;
import java.util.regex.Pattern;

/**
 * What a program's calls on a Scanner are rewritten to. A Scanner that has met the end of its input never reads again,
 * so a program that asks it for ever would run until a limit stopped it. Here each such question counts as a read.
 */
public final class Scanners {
    private static final int FREE_QUESTIONS = 100;
    private static Scanner lastEmpty;
    private static int timesEmpty;
    /** Null while the shortcut is off. It always is in the terminal lane, which has the last word. */
    private static Pattern plainInt;

    private Scanners() {}

    /**
     * Each new Scanner compiles a long pattern for integers such as "1,000", and is slow to match it. Nine digits or
     * fewer are the same int in every locale, so from now on {@link #nextInt} tries a short pattern first.
     */
    static void readPlainIntsQuickly() {
        plainInt = Pattern.compile("-?[0-9]{1,9}");
    }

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
        // The Scanner keeps this answer for its nextInt, and the shortcut would pass it by.
        plainInt = null;
        return found(in, in.hasNextInt());
    }

    public static int nextInt(Scanner in) {
        try {
            Pattern plain = plainInt;
            if (plain != null && in != null && in.radix() == 10 && in.hasNext(plain)) {
                return Integer.parseInt(in.next(plain));
            }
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

    /** The first questions are free: a program may run through a Scanner for each line that it has kept. */
    private static void noteEmpty(Scanner in) {
        timesEmpty = in == lastEmpty ? timesEmpty + 1 : 1;
        lastEmpty = in;
        if (timesEmpty > FREE_QUESTIONS) {
            Streams.Keyboard.readAtTheEnd();
        }
    }
}

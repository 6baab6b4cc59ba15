package grader;

import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * What a program's sources of chance are rewritten to, so that a case comes out the same in every run and in both
 * lanes. Each source gets the next seed of one stream, which starts from the case's own.
 */
public final class Chance {
    private static final long NEAR_MILLIS = 5_000;
    private static SplittableRandom seeds;
    private static volatile Local shared;

    static {
        // The warm lane begins anew for each case.
        begin(Long.parseLong(System.getenv().getOrDefault("GRADER_SEED", "0")));
    }

    private Chance() {}

    static synchronized void begin(long seed) {
        seeds = new SplittableRandom(seed);
        shared = new Local();
    }

    private static synchronized long nextSeed() {
        return seeds.nextLong();
    }

    /** Keeps a seed that the program chose, but replaces one that it read from a clock, which was meant as chance. */
    private static long unlessFromClock(long seed) {
        boolean fromMillis = Math.abs((double) seed - System.currentTimeMillis()) < NEAR_MILLIS;
        boolean fromNanos = Math.abs((double) seed - System.nanoTime()) < NEAR_MILLIS * 1e6;
        return (fromMillis || fromNanos) && seed != (int) seed ? nextSeed() : seed;
    }

    public static double random() {
        return shared.nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, shared);
    }

    public static UUID randomUUID() {
        long versionFour = shared.nextLong() & ~0xF000L | 0x4000L;
        long variantTwo = shared.nextLong() >>> 2 | Long.MIN_VALUE;
        return new UUID(versionFour, variantTwo);
    }

    public static RandomGenerator getDefault() {
        return new Seeded();
    }

    public static SplittableRandom splittable() {
        return new SplittableRandom(nextSeed());
    }

    /** What Random is rewritten to, where one is made or extended. */
    public static class Seeded extends Random {
        public Seeded() {
            super(nextSeed());
        }

        public Seeded(long seed) {
            super(unlessFromClock(seed));
        }

        @Override
        public synchronized void setSeed(long seed) {
            super.setSeed(unlessFromClock(seed));
        }
    }

    /** What SecureRandom is rewritten to, where one is made or extended. */
    public static class Secure extends SecureRandom {
        private final Random source = new Seeded();

        public Secure() {}

        public Secure(byte[] seed) {}

        @Override
        public void nextBytes(byte[] bytes) {
            source.nextBytes(bytes);
        }
    }

    /** What ThreadLocalRandom is rewritten to. */
    public static final class Local extends Seeded {
        public static Local current() {
            return shared;
        }
    }
}

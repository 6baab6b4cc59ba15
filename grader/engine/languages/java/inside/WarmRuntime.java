package grader;

/** What java.lang.Runtime is rewritten to in the warm lane, so that exit and halt end only the case. */
public final class WarmRuntime {
    private static final WarmRuntime INSTANCE = new WarmRuntime();

    public static WarmRuntime getRuntime() {
        return INSTANCE;
    }

    public void exit(int status) {
        Warm.exit(status);
    }

    public void halt(int status) {
        Warm.exit(status);
    }

    public void gc() {
        System.gc();
    }

    public int availableProcessors() {
        return Runtime.getRuntime().availableProcessors();
    }

    public long freeMemory() {
        return Runtime.getRuntime().freeMemory();
    }

    public long totalMemory() {
        return Runtime.getRuntime().totalMemory();
    }

    public long maxMemory() {
        return Runtime.getRuntime().maxMemory();
    }
}

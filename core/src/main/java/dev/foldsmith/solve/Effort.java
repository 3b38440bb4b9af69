package dev.foldsmith.solve;

/**
 * How hard a solver may try.
 *
 * @param work about the milliseconds that it may take on an idle machine. It is counted in solver steps, so that the
 *     answer does not depend on load. With 0, only evaluation and decision diagrams are tried.
 * @param limitMillis the wall-clock time after which it stops in any case
 */
public record Effort(long work, long limitMillis) {
    public static Effort of(long work) {
        return new Effort(work, 1000 + 10 * work);
    }

    /** What is left of the limit, for work that began at the given {@link System#nanoTime}. */
    public long millisLeft(long start) {
        return limitMillis - (System.nanoTime() - start) / 1_000_000;
    }

    /** This effort, within what is left of a budget. */
    public Effort within(long millis) {
        return new Effort(work, Math.clamp(millis, 1, limitMillis));
    }
}

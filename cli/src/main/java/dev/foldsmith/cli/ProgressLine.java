package dev.foldsmith.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** One line on a terminal that tells which stage the oldest running pair is in. Threads may share it. */
final class ProgressLine implements AutoCloseable {
    private static final String ERASE = "\r\033[K";
    private static final int TITLE_COLUMNS = 36;
    private static final int TICK_MILLIS = 200;

    private final PrintWriter terminal;
    private final boolean shown;
    private final Map<String, String> stages = new LinkedHashMap<>();
    private final long start = System.nanoTime();
    private final Thread ticker = Thread.ofPlatform().daemon().unstarted(this::tick);
    private int finished;

    ProgressLine(PrintWriter terminal, boolean shown) {
        this.terminal = terminal;
        this.shown = shown;
        if (shown) {
            ticker.start();
        }
    }

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    static boolean isWanted() {
        return Boolean.getBoolean("foldsmith.terminal");
    }

    synchronized void show(String title, String stage) {
        if (!stage.equals(stages.put(title, stage))) {
            draw();
        }
    }

    synchronized void finish(String title) {
        stages.remove(title);
        finished++;
    }

    /** Takes the line away while something else is printed. */
    synchronized void aside(Runnable printing) {
        write(ERASE);
        printing.run();
        draw();
    }

    private void tick() {
        try {
            while (true) {
                Thread.sleep(TICK_MILLIS);
                draw();
            }
        } catch (InterruptedException _) {
            // The display was closed.
        }
    }

    private synchronized void draw() {
        if (shown && !stages.isEmpty()) {
            Map.Entry<String, String> oldest = stages.entrySet().iterator().next();
            String title = oldest.getKey();
            long seconds = (System.nanoTime() - start) / 1_000_000_000;
            write(ERASE + "[" + seconds + " s, " + finished + " done] "
                    + OutcomeText.printable(title.substring(Math.max(0, title.length() - TITLE_COLUMNS))) + ": "
                    + oldest.getValue());
        }
    }

    private void write(String text) {
        if (shown) {
            terminal.print(text);
            terminal.flush();
        }
    }

    @Override
    public synchronized void close() {
        ticker.interrupt();
        stages.clear();
        write(ERASE);
    }
}

package dev.foldsmith.service.messaging;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import org.jboss.logging.Logger;

/** Waits for the broker or the database, for as long as it takes. */
public final class Outages {
    private static final Logger LOG = Logger.getLogger(Outages.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private Outages() {}

    /** Repeats a step, which must bear repeating, for as long as it fails in a way that passes. */
    public static void outlast(String doing, Predicate<RuntimeException> passes, Runnable step) {
        while (true) {
            try {
                step.run();
                return;
            } catch (RuntimeException e) {
                if (!passes.test(e)) {
                    throw e;
                }
                LOG.warnf("%s failed, and will be tried again: %s", doing, e.toString());
                pause(PAUSE);
            }
        }
    }

    /** Sleeps. An interrupt means that the service stops, and cancels the caller's work. */
    public static void pause(Duration time) {
        try {
            Thread.sleep(time);
        } catch (InterruptedException _) {
            throw new CancellationException("the service stops");
        }
    }
}

package dev.foldsmith.service.messaging;

import org.jboss.logging.MDC;

/** Puts a job's id into the lines that a thread logs. */
public final class JobLog {
    private static final String KEY = "job";

    private JobLog() {}

    public static void within(String job, Runnable work) {
        Object outer = MDC.put(KEY, job);
        try {
            work.run();
        } finally {
            if (outer == null) {
                MDC.remove(KEY);
            } else {
                MDC.put(KEY, outer);
            }
        }
    }
}

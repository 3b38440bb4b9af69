package dev.foldsmith.workflow;

/** How a job's budget is divided among its rounds. */
final class Budget {
    /** The search leaves one part in so many, for proving its rule at other widths. */
    private static final int RESERVE = 10;

    /** A job's first and last checks get this much in any case. Together they keep it less than a second late. */
    private static final long LEAST_MILLIS = 400;

    /** Relatives get one part in so many of what is left, so that they never cost the rule its confirmation. */
    private static final int FAMILY_SHARE = 2;

    private Budget() {}

    static long forSearch(Options options, Progress progress) {
        return options.budgetMillis() - options.budgetMillis() / RESERVE - progress.millis();
    }

    static long forRound(Stage stage, Options options, Progress progress) {
        long left = options.budgetMillis() - progress.millis();
        return switch (stage) {
            case DISCOVER, INSTANCE, RECHECK, CONFIRM -> Math.max(left, LEAST_MILLIS);
            case WIDTHS -> left;
            case FAMILY, MORE_RELATIVES -> forSearch(options, progress) / FAMILY_SHARE;
            default -> forSearch(options, progress);
        };
    }
}

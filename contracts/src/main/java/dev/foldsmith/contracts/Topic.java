package dev.foldsmith.contracts;

import java.util.List;
import java.util.stream.Stream;

/** The topics. A deployment puts its own prefix before each name. */
public enum Topic {
    INTAKE("intake", Submission.class),
    GENERALIZED_RULES("generalized-rules", RuleEvent.class),
    OUTCOMES("outcomes", OutcomeEvent.class),
    DEAD_LETTERS("dead-letters", DeadLetter.class),
    PROPOSER("work.proposer", WorkEvent.class),
    INSTANTIATOR("work.instantiator", WorkEvent.class),
    SYNTAX_CHECKER("work.syntax-checker", WorkEvent.class),
    VERIFIER("work.verifier", WorkEvent.class),
    SLOW_VERIFIER("work.verifier-slow", WorkEvent.class),
    PROFITABILITY("work.profitability", WorkEvent.class),
    VERDICTS("verdicts", WorkEvent.class),
    WITHDRAWALS("withdrawals", Withdrawal.class),
    SEARCHES("work.searches", SearchRequest.class),
    SEARCH_ANSWERS("search-answers", SearchAnswer.class);

    public static final String DEFAULT_PREFIX = "foldsmith.";

    /** The largest record on any topic. */
    public static final int MAX_RECORD_BYTES = 8 << 20;

    /** The inner topics. */
    public static final List<Topic> PIPELINE =
            List.of(PROPOSER, INSTANTIATOR, SYNTAX_CHECKER, VERIFIER, SLOW_VERIFIER, PROFITABILITY, VERDICTS);

    /**
     * Whatever a record gives rise to, within its round, goes to a topic further on in this list. A rule that gets no proof
     * for every width passes the instantiator and the verifier twice.
     */
    public static final List<Topic> ROUTE = Stream.concat(
                    Stream.of(INSTANTIATOR, VERIFIER, SLOW_VERIFIER), PIPELINE.stream())
            .toList();

    private final String label;
    private final Class<? extends Record> event;

    Topic(String label, Class<? extends Record> event) {
        this.label = label;
        this.event = event;
    }

    public String label() {
        return label;
    }

    public Class<? extends Record> event() {
        return event;
    }

    public String under(String prefix) {
        return prefix + label;
    }

    /** The one consumer group in which the services read this topic. */
    public String group(String prefix) {
        return under(prefix);
    }

    /** Whether any worker of the topic's kind may take any of its records. */
    public boolean isWork() {
        return label.startsWith("work.");
    }
}

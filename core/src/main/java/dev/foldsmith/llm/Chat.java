package dev.foldsmith.llm;

/** A model that answers one question at a time. Implementations may be shared between threads. */
@FunctionalInterface
public interface Chat {
    /** Throws {@link Unavailable} where no reply can be had, retries included. */
    Reply ask(Question question);

    /** A prompt, and the most tokens that its reply may take, reasoning included. */
    record Question(String model, String system, String user, int maxTokens) {
        /** A cautious estimate of the prompt's size. */
        public long tokens() {
            return estimate(system) + estimate(user);
        }
    }

    /**
     * The model's answer.
     *
     * @param text without the reasoning that the server sent apart; may be empty
     * @param cutOff whether the reply ended at its token limit
     */
    record Reply(String text, boolean cutOff, long promptTokens, long replyTokens) {}

    /** Why there is no reply, in words that are safe to store and show. */
    final class Unavailable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Unavailable(String reason) {
            super(reason, null, false, false);
        }
    }

    /** The tokens in a text, for budgets where the server has not counted them. */
    static long estimate(String text) {
        return Math.ceilDiv(text.length(), 3);
    }
}

package dev.foldsmith.llm;

import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** Remembers the latest replies, so that a repeated or redelivered request costs nothing. Failures are not kept. */
public final class CachedChat implements Chat {
    private static final int CAPACITY = 1000;

    private final Chat model;
    private final SequencedMap<Question, Reply> replies = new LinkedHashMap<>();

    public CachedChat(Chat model) {
        this.model = model;
    }

    @Override
    public Reply ask(Question question) {
        synchronized (replies) {
            Reply known = replies.get(question);
            if (known != null) {
                return known;
            }
        }
        Reply reply = model.ask(question);
        synchronized (replies) {
            replies.putLast(question, reply);
            if (replies.size() > CAPACITY) {
                replies.pollFirstEntry();
            }
        }
        return reply;
    }
}

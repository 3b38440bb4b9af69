package dev.foldsmith.llm;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.worker.Proposer.Proposal;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.ModelOptions;
import dev.foldsmith.workflow.Usage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes the calls of one request within what its job has left, and accounts for them. */
final class Allowance {
    /** No rule fits in fewer tokens. */
    private static final int SHORTEST_REPLY = 128;

    private final Chat chat;
    private final ModelOptions model;
    private final Usage before;
    private final List<String> notes = new ArrayList<>();
    private Usage used = Usage.NONE;

    Allowance(Chat chat, ModelOptions model, Usage before) {
        this.chat = chat;
        this.model = model;
        this.before = before;
    }

    /** Empty where the budget is spent or the model has failed, which a note then says. */
    Optional<Chat.Reply> ask(String prompt) {
        return ask(Prompts.SYSTEM, prompt);
    }

    Optional<Chat.Reply> ask(String system, String prompt) {
        Usage spent = before.plus(used);
        long room = model.tokens() - spent.tokens() - Chat.estimate(system + prompt);
        if (spent.failed()) {
            return Optional.empty();
        } else if (spent.calls() >= model.calls() || room < SHORTEST_REPLY) {
            note("was not asked further: its budget of "
                    + (spent.calls() >= model.calls() ? model.calls() + " calls" : model.tokens() + " tokens")
                    + " is spent");
            return Optional.empty();
        }
        long start = System.nanoTime();
        try {
            Chat.Question question =
                    new Chat.Question(model.name(), system, prompt, (int) Math.min(room, model.replyTokens()));
            Chat.Reply reply = Deadline.aside(() -> chat.ask(question));
            account(start, reply.promptTokens(), reply.replyTokens(), false);
            return Optional.of(reply);
        } catch (Chat.Unavailable failure) {
            account(start, 0, 0, true);
            note("gave no reply and was not asked again: " + failure.getMessage());
            return Optional.empty();
        }
    }

    private void account(long start, long promptTokens, long replyTokens, boolean failed) {
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        used = used.plus(new Usage(model.name(), 1, promptTokens, replyTokens, millis, failed));
    }

    /** Tells the user something about the model, which is the sentence's subject. */
    void note(String predicate) {
        notes.add("the model " + model.name() + " " + predicate);
    }

    /** A draft always asks for another attempt, in which its verdict comes back. */
    Proposal proposal(List<Draft> drafts, List<WidthCondition> predicate) {
        return new Proposal(drafts, !drafts.isEmpty(), List.copyOf(notes), used, predicate);
    }
}

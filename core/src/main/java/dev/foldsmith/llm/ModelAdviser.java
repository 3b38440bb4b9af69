package dev.foldsmith.llm;

import dev.foldsmith.discover.Adviser;
import dev.foldsmith.ir.Pair;
import java.util.List;
import java.util.Optional;

/** Asks a model for one source's target, within the calls and tokens that one job may spend. */
public final class ModelAdviser implements Adviser {
    private static final String SYSTEM = "You are a superoptimizer for LLVM IR.";

    private final Allowance allowance;

    ModelAdviser(Allowance allowance) {
        this.allowance = allowance;
    }

    @Override
    public Optional<String> suggest(Pair best, String objection) {
        return allowance
                .ask(SYSTEM, Prompts.target(best, objection))
                .map(Chat.Reply::text)
                .filter(reply -> !Replies.declines(reply))
                .map(reply -> Replies.pair(reply).orElse("; The reply held no complete function."));
    }

    /** Whether a call failed for good. */
    public boolean hasFailed() {
        return allowance.proposal(List.of(), List.of()).usage().failed();
    }

    /** What the user should know of how the model fared. */
    public List<String> notes() {
        return allowance.proposal(List.of(), List.of()).notes();
    }
}

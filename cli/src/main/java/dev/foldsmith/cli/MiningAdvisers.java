package dev.foldsmith.cli;

import dev.foldsmith.discover.Adviser;
import dev.foldsmith.llm.ModelAdviser;
import dev.foldsmith.llm.ModelProposer;
import dev.foldsmith.worker.Proposer;
import dev.foldsmith.workflow.ModelOptions;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Gives each graph the model's allowance. Once a call has failed for good, all further attempts are put off to a later run. */
final class MiningAdvisers implements Supplier<Adviser> {
    private final Proposer proposer;
    private final ModelOptions model;
    private final Consumer<String> warn;
    private final AtomicBoolean failed = new AtomicBoolean();

    MiningAdvisers(Proposer proposer, ModelOptions model, Consumer<String> warn) {
        this.proposer = proposer;
        this.model = model;
        this.warn = warn;
    }

    @Override
    public Adviser get() {
        if (!(proposer instanceof ModelProposer asking)) {
            return Adviser.NONE;
        }
        ModelAdviser adviser = asking.adviser(model);
        return (best, objection) -> {
            Optional<String> reply = failed.get() ? Optional.empty() : adviser.suggest(best, objection);
            if (adviser.hasFailed() && !failed.getAndSet(true)) {
                adviser.notes().forEach(warn);
            }
            if (reply.isEmpty() && failed.get()) {
                throw new CancellationException("the model has failed");
            }
            return reply;
        };
    }
}

package dev.foldsmith.llm;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Proposer;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.ModelOptions;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Workflow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** A model that answers by a function of the prompt, and keeps the prompts. */
final class Script implements Chat {
    static final ModelOptions MODEL = new ModelOptions("scripted", 16, 200_000, 4000);
    private static final Toolchain TOOLS = Toolchain.discover().without(Tool.ALIVE_TV);

    final List<String> prompts = new ArrayList<>();
    private final UnaryOperator<String> answers;

    Script(UnaryOperator<String> answers) {
        this.answers = answers;
    }

    /** Gives the replies in turn, and then declines. */
    static Script of(String... replies) {
        List<String> left = new ArrayList<>(List.of(replies));
        return new Script(_ -> left.isEmpty() ? "NONE" : left.removeFirst());
    }

    @Override
    public Reply ask(Question question) {
        prompts.add(question.user());
        return new Reply(answers.apply(question.user()), false, 1000, 100);
    }

    static Options options(Options.Proposing proposer, ModelOptions model) {
        return new Options(600_000, Options.Prover.BUILTIN, proposer, CostOptions.DEFAULT, false).with(model);
    }

    static Outcome run(Chat chat, String instance, Options options) {
        return drive(new ModelProposer(chat), instance, options);
    }

    private static Outcome drive(Proposer proposer, String instance, Options options) {
        return new LocalRun(new Workers(TOOLS, proposer)).run(instance, options, _ -> {});
    }

    /** The model under {@code auto}, behind a search that finds nothing. */
    Outcome runAfterFruitlessSearch(String instance) {
        Proposer model = new ModelProposer(this);
        Proposer.Proposal nothing = new Proposer.Proposal(List.of());
        return drive(
                (request, prover) ->
                        ModelProposer.asksModel(request.brief()) ? model.propose(request, prover) : nothing,
                instance,
                options(Options.Proposing.AUTO, MODEL));
    }

    /** The model, behind a search that frees no constant, and an Alive2 that refutes each rule with one. */
    Outcome runAgainstAlive2(String instance, Options.Proposing proposing) {
        Proposer model = new ModelProposer(this);
        Proposer.Proposal nothing = new Proposer.Proposal(List.of());
        Workers workers = new Workers(
                TOOLS,
                (request, prover) ->
                        ModelProposer.asksModel(request.brief()) ? model.propose(request, prover) : nothing);
        Workflow.Transition step = Workflow.start("job", instance, options(proposing, MODEL));
        Deque<Message> pending = new ArrayDeque<>(step.requests());
        while (step.job().outcome() == null) {
            switch (pending.removeFirst()) {
                case Request.Confirm confirm
                when !confirm.brief().requireRule().constants().isEmpty() ->
                    pending.add(
                            new Event.Confirmed(confirm.ticket(), 1, "", Evidence.Confirmation.UNCONFIRMED, "refuted"));
                case Request.Confirm confirm ->
                    pending.add(
                            new Event.Confirmed(confirm.ticket(), 1, "proof", Evidence.Confirmation.CONFIRMED, null));
                case Request request -> pending.addAll(workers.handle(request));
                case Event event -> {
                    step = Workflow.step(step.job(), event);
                    pending.addAll(step.requests());
                }
            }
        }
        return step.job().outcome();
    }

    /** The model alone, within the usual budgets. */
    Outcome run(String instance) {
        return run(this, instance, options(Options.Proposing.LLM, MODEL));
    }
}

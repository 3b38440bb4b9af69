package dev.foldsmith.llm;

import dev.foldsmith.discover.Adviser;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.worker.Proposer;
import dev.foldsmith.worker.SearchProposer;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.ModelOptions;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Usage;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Asks a model in the stages that a job's options give to it, and the search in all others. It keeps no state: a
 * rejected answer comes back as the next attempt's feedback, and goes to the model with the checker's diagnosis.
 */
public final class ModelProposer implements Proposer {
    private static final int REPAIRS = 3;

    /** Each costs a proof, and the search has found the plain ones. */
    private static final int MAX_RELATIVES = 4;

    private final Chat chat;
    private final SearchProposer search = new SearchProposer();

    public ModelProposer(Chat chat) {
        this.chat = new CachedChat(chat);
    }

    /** Whether the stage is the model's, and not the search's. */
    public static boolean asksModel(Brief brief) {
        return brief.stage() == Stage.DISCOVER
                ? brief.options().model().isNamed()
                : Task.of(brief.stage(), brief.options()).isPresent();
    }

    /** The model as a source of targets, for one source. */
    public ModelAdviser adviser(ModelOptions model) {
        return new ModelAdviser(new Allowance(chat, model, Usage.NONE));
    }

    @Override
    public Proposal advise(Request.Propose request, Function<Adviser, List<Draft>> searching) {
        Allowance allowance = new Allowance(chat, request.brief().options().model(), request.spent());
        List<Draft> drafts = searching.apply(asksModel(request.brief()) ? new ModelAdviser(allowance) : Adviser.NONE);
        Proposal account = allowance.proposal(List.of(), List.of());
        return new Proposal(drafts, false, account.notes(), account.usage(), List.of());
    }

    @Override
    public Proposal propose(Request.Propose request, Prover prover) {
        Options options = request.brief().options();
        Task task = Task.of(request.brief().stage(), options).orElse(null);
        if (task == null) {
            return search.propose(request, prover);
        }
        Allowance allowance = new Allowance(chat, options.model(), request.spent());
        if (task == Task.RELATIVES) {
            return allowance.proposal(relatives(request, allowance), List.of());
        }
        return task == Task.WIDTH_PREDICATE
                ? allowance.proposal(List.of(), predicate(request, allowance))
                : allowance.proposal(
                        draft(task, request, allowance, prover).stream().toList(), List.of());
    }

    private Optional<Draft> draft(Task task, Request.Propose request, Allowance allowance, Prover prover) {
        Brief brief = request.brief();
        Event.Rejected rejected =
                request.feedback().isEmpty() ? null : request.feedback().getFirst();
        if (request.attempt() > 0 && rejected == null) {
            return Optional.empty();
        } else if (request.attempt() > REPAIRS && rejected != null) {
            allowance.note("gave no acceptable answer in the stage '%s'; its last: %s"
                    .formatted(brief.stage().label(), rejected.reason()));
            return Optional.empty();
        }
        Rule rule = brief.requireRule();
        Prospect prospect = Prospect.of(task, rule, () -> search.uncovered(rule, prover));
        if (!prospect.worthAsking()) {
            return Optional.empty();
        }
        String repair = rejected == null ? "" : Prompts.repair(rejected, brief, request.attempt());
        Optional<Chat.Reply> reply = allowance.ask(Prompts.task(task, brief, prospect.cases()) + repair);
        if (reply.filter(each -> Replies.declines(each.text())).isPresent()) {
            if (task == Task.UNCOVERED && rejected == null) {
                allowance.note("had nothing to add to the search's rule");
            }
            return Optional.empty();
        }
        return reply.map(each ->
                new Draft(text(each), task.change(), brief.options().model().name()));
    }

    /** One call, and no repairs: a relative that fails costs the rule nothing. */
    private static List<Draft> relatives(Request.Propose request, Allowance allowance) {
        Brief brief = request.brief();
        return allowance.ask(Prompts.relatives(brief.requireRule(), request.kin(), MAX_RELATIVES)).stream()
                .filter(reply -> !Replies.declines(reply.text()))
                .flatMap(reply ->
                        Replies.pairs(reply.text()).reversed().stream()
                                .limit(MAX_RELATIVES)
                                .toList()
                                .reversed()
                                .stream())
                .map(pair -> new Draft(
                        pair, Task.RELATIVES.change(), brief.options().model().name()))
                .toList();
    }

    /** A reply without IR is a draft too, so that the syntax checker rejects it and the repair says why. */
    private static String text(Chat.Reply reply) {
        String remark = reply.cutOff() ? "\n; The reply was cut off at its token limit: be briefer." : "";
        return Replies.pair(reply.text()).orElse("; The reply held no complete function.") + remark;
    }

    /** A predicate is judged against verdicts that the request holds, so its repairs need no further round. */
    private static List<WidthCondition> predicate(Request.Propose request, Allowance allowance) {
        Rule rule = request.brief().requireRule();
        boolean exact =
                rule.evidence().proved().size() == request.widths().proved().size();
        if (exact && request.brief().options().proposer() != Options.Proposing.LLM) {
            return List.of();
        }
        String repair = "";
        for (int attempt = 1; attempt <= REPAIRS + 1; attempt++) {
            Optional<String> reply = allowance
                    .ask(Prompts.widthPredicate(rule, request.widths()) + repair)
                    .map(Chat.Reply::text);
            if (reply.isEmpty() || Replies.declines(reply.get())) {
                return List.of();
            }
            String written = Replies.predicate(reply.get()).orElse("");
            try {
                List<WidthCondition> predicate = Pattern.compile("&&")
                        .splitAsStream(written)
                        .map(WidthCondition::parse)
                        .toList();
                Optional<String> objection = request.widths().objection(rule, predicate);
                if (objection.isEmpty()) {
                    return predicate;
                }
                repair = Prompts.repairPredicate(written, objection.get(), attempt);
            } catch (Refusal refusal) {
                repair = Prompts.repairPredicate(written, refusal.reason(), attempt);
            }
        }
        allowance.note("gave no width predicate that fits, so the one learned from the verdicts stands");
        return List.of();
    }
}

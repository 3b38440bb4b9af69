package dev.foldsmith.worker;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.discover.Discovery;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.proof.WidthPlan;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Event.Rejected.Cause;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Every kind of worker behind one call, which owns the prover and the clock. It may be shared between threads. */
public final class Workers {
    /** Pricing ahead serves no one job, so no budget bounds it. It is given up well before it makes any a second late. */
    private static final long AHEAD_MILLIS = 1000;

    private final Proposer proposer;
    private final Prover prover;
    private final Profitability profitability;
    private final LongSupplier clock;

    public Workers(Toolchain tools) {
        this(tools, new SearchProposer());
    }

    public Workers(Toolchain tools, Proposer proposer) {
        this(tools, proposer, System::nanoTime);
    }

    /** Budgets are spent on the given clock of nanoseconds. */
    public Workers(Toolchain tools, Proposer proposer, LongSupplier clock) {
        this.proposer = proposer;
        this.prover = new Prover(tools);
        this.profitability = new Profitability(tools);
        this.clock = clock;
    }

    /** The prover, as an option asks for it. */
    public Prover prover(Options.Prover choice) {
        return prover.asking(
                switch (choice) {
                    case BUILTIN -> Prover.Alive2.NOTHING;
                    case AUTO -> Prover.Alive2.WHAT_STAYS_OPEN;
                    case ALIVE2 -> Prover.Alive2.EVERYTHING;
                });
    }

    /** Prices several instances at once, so that their jobs find the costs remembered. It changes no outcome. */
    public void priceAhead(List<String> instances, Options options) {
        measureAhead(instances.stream().map(Drafts::instance), options);
    }

    /** The same for candidates with equal options of cost. */
    public void priceAhead(List<Request.Price> requests) {
        measureAhead(
                requests.stream().map(Request.Price::candidate),
                requests.getFirst().brief().options());
    }

    private void measureAhead(Stream<Rule> rules, Options options) {
        try {
            Deadline.start(clock, AHEAD_MILLIS)
                    .runWhileItLasts(() -> profitability.measureAhead(rules.toList(), options.cost()));
        } catch (RuntimeException | StackOverflowError _) {
            // The rule's own request reports it.
        }
    }

    /** Events for the workflow, and requests for other workers. A failure is an event too, as is running out of time. */
    public List<Message> handle(Request request) {
        long start = clock.getAsLong();
        LongSupplier millis = () -> request.millis() + Math.round((clock.getAsLong() - start) / 1e6);
        try {
            return Deadline.start(clock, request.brief().remainingMillis() - request.millis())
                    .run(() -> answer(request, millis))
                    .orElseGet(() -> List.of(
                            new Event.Rejected(request, millis.getAsLong(), Cause.UNKNOWN, "the budget ran out")));
        } catch (RuntimeException | StackOverflowError | LinkageError failure) {
            System.getLogger(Workers.class.getName()).log(System.Logger.Level.DEBUG, "a worker failed", failure);
            return List.of(new Event.Faulted(
                    request.ticket(),
                    millis.getAsLong(),
                    failure instanceof Refusal refusal ? refusal.reason() : failure.toString()));
        }
    }

    private List<Message> answer(Request request, LongSupplier millis) {
        Prover chosen = prover(request.brief().options().verifier());
        Verification verification = new Verification(chosen, millis);
        WidthTrials trials = new WidthTrials(chosen, millis);
        return switch (request) {
            case Request.Propose propose when propose.brief().stage() == Stage.DISCOVER -> discover(propose, millis);
            case Request.Propose propose -> fanOut(propose, proposer.propose(propose, prover), millis);
            case Request.CheckSyntax check -> List.of(checkSyntax(check, millis));
            case Request.Verify verify
            when verify.brief().stage().seeksRelatives() -> List.of(new Membership(chosen, millis).verify(verify));
            case Request.Verify verify -> List.of(verification.verify(verify));
            case Request.Price price -> List.of(price(price, millis));
            case Request.Instantiate instantiate -> instantiate(instantiate, millis);
            case Request.ProveEveryWidth prove -> List.of(trials.proveEveryWidth(prove));
            case Request.ProveWidths prove -> List.of(trials.proveWidths(prove));
            case Request.Lift lift -> List.of(AssemblyWork.installed().generalize(lift, millis));
            case Request.PriceMachineRule price -> List.of(price(price, millis));
            case Request.Confirm confirm -> List.of(verification.confirm(confirm));
        };
    }

    private List<Message> discover(Request.Propose request, LongSupplier millis) {
        Brief brief = request.brief();
        try {
            Discovery discovery = new Discovery(profitability, prover);
            return fanOut(
                    request,
                    proposer.advise(request, adviser -> TargetSearch.drafts(discovery, brief, adviser)),
                    millis);
        } catch (Refusal refusal) {
            return List.of(new Event.Rejected(request, millis.getAsLong(), Cause.UNSUPPORTED, refusal.reason()));
        }
    }

    private static List<Message> fanOut(Request.Propose request, Proposer.Proposal proposal, LongSupplier millis) {
        Event.FannedOut items = new Event.FannedOut(
                request.ticket(),
                millis.getAsLong(),
                proposal.drafts().size(),
                proposal.again(),
                proposal.notes(),
                proposal.usage(),
                proposal.predicate());
        Brief share = request.brief().sharedBy(items);
        List<Message> messages = new ArrayList<>(List.of(items));
        proposal.drafts()
                .forEach(draft ->
                        messages.add(new Request.CheckSyntax(request.ticket().forItem(messages.size()), share, draft)));
        return messages;
    }

    private static Message checkSyntax(Request.CheckSyntax request, LongSupplier millis) {
        try {
            String text = request.draft().text();
            Rule rule = request.brief().stage().checksInstance()
                    ? Drafts.instance(text)
                    : request.brief().recheck() ? Drafts.stored(text) : Drafts.candidate(text, request.brief());
            return new Request.Verify(request.ticket(), request.brief(), request.draft(), rule, millis.getAsLong());
        } catch (Refusal refusal) {
            Cause cause = refusal.kind() == Refusal.Kind.MALFORMED ? Cause.MALFORMED : Cause.UNSUPPORTED;
            String reason = (refusal.line() > 0 ? "line " + refusal.line() + ": " : "") + refusal.reason();
            return new Event.Rejected(request, millis.getAsLong(), cause, reason);
        }
    }

    /** Where the deadline stops llc, instructions are counted. That may spare an instance, but admits no candidate. */
    private Event price(Request.Price request, LongSupplier millis) {
        Pricing pricing = profitability.judge(
                request.candidate(), request.brief().options().cost());
        if (!request.brief().stage().checksInstance()) {
            Deadline.check();
        }
        long total = millis.getAsLong();
        return pricing.pays()
                ? new Event.Accepted(
                        request.ticket(), total, request.draft(), request.candidate(), request.broader(), pricing)
                : new Event.Rejected(
                        request.ticket(),
                        total,
                        request.draft(),
                        Cause.UNPROFITABLE,
                        pricing.reason(),
                        Map.of(),
                        pricing);
    }

    private Event price(Request.PriceMachineRule request, LongSupplier millis) {
        MachineRule rule = request.rule();
        Pricing pricing = profitability.judge(
                rule.source(), rule.target(), request.brief().options().cost().on(rule.architecture()));
        return pricing.pays()
                ? new Event.Lifted(request.ticket(), millis.getAsLong(), rule, pricing)
                : new Event.Rejected(
                        request.ticket(),
                        millis.getAsLong(),
                        request.draft(),
                        Cause.UNPROFITABLE,
                        pricing.reason(),
                        Map.of(),
                        pricing);
    }

    private static List<Message> instantiate(Request.Instantiate request, LongSupplier millis) {
        Brief brief = request.brief();
        if (!request.inChunks() && brief.requireRule().scalesIntegersOnly()) {
            return List.of(new Request.ProveEveryWidth(request.ticket(), brief));
        }
        List<WidthPlan.Chunk> chunks =
                WidthPlan.of(brief.requireRule(), brief.options().allWidths(), brief.formerWidths());
        Event.FannedOut items = new Event.FannedOut(
                request.ticket(), millis.getAsLong(), chunks.size(), false, List.of(), Usage.NONE, List.of());
        Brief share = brief.sharedBy(items);
        List<Message> messages = new ArrayList<>(List.of(items));
        chunks.forEach(chunk -> messages.add(new Request.ProveWidths(
                request.ticket().forItem(messages.size()), share, chunk.widths(), chunk.thorough())));
        return messages;
    }
}

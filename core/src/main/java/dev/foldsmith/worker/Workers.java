package dev.foldsmith.worker;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.discover.Discovery;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.proof.RuleProver;
import dev.foldsmith.proof.WidthPlan;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Verifier;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Every kind of worker behind one call. It may be shared between threads. */
public final class Workers {
    private final Proposer proposer;
    private final Verification verification;
    private final Profitability profitability;

    public Workers(Toolchain tools) {
        this(tools, new SearchProposer());
    }

    public Workers(Toolchain tools, Proposer proposer) {
        this.proposer = proposer;
        this.verification = new Verification(
                tools,
                proposer instanceof SearchProposer search ? search.prover() : new RuleProver(new BuiltinVerifier()));
        this.profitability = new Profitability(tools);
    }

    /** The verifier that an option names. It is refused where that is Alive2 and alive-tv is not installed. */
    public Verifier verifier(Options.Prover prover) {
        return verification.prover(prover);
    }

    /** Prices several instances at once, so that their jobs find the costs remembered. It changes no outcome. */
    public void priceAhead(List<String> instances, Options options) {
        try {
            profitability.measureAhead(instances.stream().map(Drafts::instance).toList(), options.cost());
        } catch (RuntimeException | StackOverflowError _) {
            // The instance's own job reports it.
        }
    }

    /** Events for the workflow, and requests for other workers. A failure is an event too. */
    public List<Message> handle(Request request) {
        long start = System.nanoTime();
        LongSupplier millis = () -> Math.round((System.nanoTime() - start) / 1e6);
        try {
            return switch (request) {
                case Request.Propose propose
                when propose.brief().stage() == Stage.DISCOVER -> discover(propose, millis);
                case Request.Propose propose -> fanOut(propose, proposer.propose(propose), millis);
                case Request.CheckSyntax check -> List.of(checkSyntax(check, millis));
                case Request.Verify verify ->
                    List.of(verification.verify(verify, () -> verify.millis() + millis.getAsLong()));
                case Request.Price price -> List.of(price(price, millis));
                case Request.Instantiate instantiate -> instantiate(instantiate, millis);
                case Request.ProveWidths prove -> List.of(verification.proveWidths(prove, millis));
                case Request.Confirm confirm -> List.of(verification.confirm(confirm, millis));
            };
        } catch (RuntimeException | StackOverflowError | LinkageError failure) {
            System.getLogger(Workers.class.getName()).log(System.Logger.Level.DEBUG, "a worker failed", failure);
            return List.of(new Event.Faulted(
                    request.ticket(),
                    millis.getAsLong(),
                    failure instanceof Refusal refusal ? refusal.reason() : failure.toString()));
        }
    }

    private List<Message> discover(Request.Propose request, LongSupplier millis) {
        Brief brief = request.brief();
        try {
            Discovery discovery = new Discovery(profitability);
            return fanOut(
                    request,
                    proposer.advise(request, adviser -> TargetSearch.drafts(discovery, brief, adviser)),
                    millis);
        } catch (Refusal refusal) {
            return List.of(new Event.Rejected(
                    request.ticket(),
                    millis.getAsLong(),
                    new Draft(brief.instance(), "", ""),
                    Event.Rejected.Cause.UNSUPPORTED,
                    refusal.reason(),
                    Map.of(),
                    null));
        }
    }

    private static List<Message> fanOut(Request.Propose request, Proposer.Proposal proposal, LongSupplier millis) {
        List<Message> messages = new ArrayList<>();
        messages.add(new Event.FannedOut(
                request.ticket(),
                millis.getAsLong(),
                proposal.drafts().size(),
                proposal.again(),
                proposal.notes(),
                proposal.usage(),
                proposal.predicate()));
        proposal.drafts()
                .forEach(draft -> messages.add(
                        new Request.CheckSyntax(request.ticket().forItem(messages.size()), request.brief(), draft)));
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
            Event.Rejected.Cause cause = refusal.kind() == Refusal.Kind.MALFORMED
                    ? Event.Rejected.Cause.MALFORMED
                    : Event.Rejected.Cause.UNSUPPORTED;
            String reason = (refusal.line() > 0 ? "line " + refusal.line() + ": " : "") + refusal.reason();
            return new Event.Rejected(
                    request.ticket(), millis.getAsLong(), request.draft(), cause, reason, Map.of(), null);
        }
    }

    private Event price(Request.Price request, LongSupplier millis) {
        Pricing pricing = profitability.judge(
                request.candidate(), request.brief().options().cost());
        long total = request.millis() + millis.getAsLong();
        return pricing.pays()
                ? new Event.Accepted(
                        request.ticket(), total, request.draft(), request.candidate(), request.broader(), pricing)
                : new Event.Rejected(
                        request.ticket(),
                        total,
                        request.draft(),
                        Event.Rejected.Cause.UNPROFITABLE,
                        pricing.reason(),
                        Map.of(),
                        pricing);
    }

    private static List<Message> instantiate(Request.Instantiate request, LongSupplier millis) {
        Brief brief = request.brief();
        List<WidthPlan.Chunk> chunks =
                WidthPlan.of(brief.requireRule(), brief.options().allWidths(), brief.formerWidths());
        Brief share = brief.within(brief.remainingMillis() / chunks.size());
        List<Message> messages = new ArrayList<>();
        messages.add(new Event.FannedOut(request.ticket(), millis.getAsLong(), chunks.size(), false, List.of()));
        chunks.forEach(chunk -> messages.add(new Request.ProveWidths(
                request.ticket().forItem(messages.size()), share, chunk.widths(), chunk.thorough())));
        return messages;
    }
}

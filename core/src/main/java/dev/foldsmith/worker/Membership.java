package dev.foldsmith.worker;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.family.Kinship;
import dev.foldsmith.proof.EveryWidth;
import dev.foldsmith.proof.Proof;
import dev.foldsmith.proof.Reduction;
import dev.foldsmith.proof.WidthPlan;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Event.Rejected.Cause;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Rounds;
import dev.foldsmith.workflow.Ticket;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/** Takes one relative through all that a job's own rule goes through: a proof, its widths, and Alive2's word. */
final class Membership {
    private final Verification verification;
    private final WidthTrials trials;
    private final Prover prover;
    private final LongSupplier millis;

    Membership(Prover prover, LongSupplier millis) {
        this.prover = prover;
        this.verification = new Verification(prover, millis);
        this.trials = new WidthTrials(prover, millis);
        this.millis = millis;
    }

    /** A request to price the relative, whose draft is then its published proof, or else its rejection. */
    Message verify(Request.Verify request) {
        Brief brief = request.brief();
        Rule lead = brief.requireRule();
        Optional<EveryWidth> outright = likeLead(request.candidate(), lead);
        Message checked = outright.isEmpty()
                ? verification.verify(request)
                : verification.verify(
                        request,
                        new Reduction.Attempt(
                                request.candidate().instanceWidths(), new Verdict.Proved(false, BuiltinVerifier.NAME)));
        if (!(checked instanceof Request.Price proved)) {
            return checked;
        }
        Optional<String> objection = Kinship.objection(proved.candidate(), lead, prover.asking(Prover.Alive2.NOTHING));
        if (objection.isPresent()) {
            return new Event.Rejected(request, millis.getAsLong(), Cause.NOT_BROADER, objection.get());
        }
        Rule member = Rounds.widened(
                proved.candidate(),
                outright.map(proof -> List.of(trials.report(request, proof)))
                        .orElseGet(() -> widths(request.ticket(), brief.about(proved.candidate()), lead)));
        if (member.evidence().proved().isEmpty()) {
            return new Event.Rejected(
                    request, millis.getAsLong(), Cause.UNKNOWN, "it is proved at no width that it admits");
        }
        // A slow alive-tv must leave the time to price the member.
        Request.Confirm confirm = new Request.Confirm(request.ticket(), brief.about(member), List.of());
        Event.Confirmed word = Deadline.in(Deadline.current().millisLeft() / 2)
                .run(() -> verification.confirm(confirm, Effort.MEMBER_CONFIRMATION))
                .orElseGet(() -> new Event.Confirmed(
                        request.ticket(),
                        0,
                        Deadline.aside(() -> Proof.of(member)),
                        Evidence.Confirmation.UNCONFIRMED,
                        null));
        if (word.refutation() != null) {
            Draft file = new Draft(
                    member.with(Evidence.NONE).toString(),
                    request.draft().change(),
                    request.draft().proposer());
            return new Event.Rejected(
                    request.ticket(), millis.getAsLong(), file, Cause.DISPUTED, word.refutation(), Map.of(), null);
        }
        Draft published = new Draft(
                word.proof(), request.draft().change(), request.draft().proposer());
        return new Request.Price(
                request.ticket(),
                brief,
                published,
                member.with(member.evidence().with(word.confirmation())),
                true,
                millis.getAsLong());
    }

    /** Where the lead has a proof for every width, most relatives get one at once, and need none at a single width. */
    private Optional<EveryWidth> likeLead(Rule relative, Rule lead) {
        boolean likely = lead.evidence().coversEveryWidth()
                && relative.at(relative.instanceWidths())
                        .filter(claim -> !Prover.looksWrong(claim))
                        .isPresent();
        return likely
                ? prover.proveEveryWidth(relative, Effort.EVERY_WIDTH)
                        .map(method -> new EveryWidth(relative, method, List.of()))
                : Optional.empty();
    }

    /**
     * One proof for every width. Else the usual widths at which the lead has a proof, and all others only on request. A
     * third of the time is kept for the checks that follow.
     */
    private List<Event.WidthsTried> widths(Ticket ticket, Brief brief, Rule lead) {
        if (trials.proveEveryWidth(new Request.ProveEveryWidth(ticket, brief)) instanceof Event.WidthsTried every) {
            return List.of(every);
        }
        Rule member = brief.requireRule();
        boolean all = brief.options().allWidths();
        List<Widths> planned = WidthPlan.of(member, all, List.of()).stream()
                .filter(WidthPlan.Chunk::thorough)
                .flatMap(chunk -> chunk.widths().stream())
                .filter(widths -> all
                        || !lead.instanceWidths().equals(member.instanceWidths())
                        || lead.evidence().proved().contains(widths)
                        || member.evidence().proved().contains(widths))
                .toList();
        return Deadline.in(Deadline.current().millisLeft() * 2 / 3)
                .run(() -> trials.proveWidths(new Request.ProveWidths(ticket, brief, planned, true)))
                .stream()
                .toList();
    }
}

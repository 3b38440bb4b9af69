package dev.foldsmith.worker;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.family.Kinship;
import dev.foldsmith.proof.WidthPlan;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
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
    private final Prover prover;
    private final LongSupplier millis;

    Membership(Verification verification, Prover prover, LongSupplier millis) {
        this.prover = prover;
        this.verification = verification;
        this.millis = millis;
    }

    /** A request to price the relative, or its rejection. */
    Message verify(Request.Verify request) {
        Message checked = verification.verify(request);
        if (!(checked instanceof Request.Price proved)) {
            return checked;
        }
        Brief brief = request.brief();
        Optional<String> objection = Kinship.objection(proved.candidate(), brief.requireRule(), prover);
        if (objection.isPresent()) {
            return new Event.Rejected(request, millis.getAsLong(), Cause.NOT_BROADER, objection.get());
        }
        Rule member = Rounds.widened(proved.candidate(), widths(request.ticket(), brief.about(proved.candidate())));
        if (member.evidence().proved().isEmpty()) {
            return new Event.Rejected(
                    request, millis.getAsLong(), Cause.UNKNOWN, "it is proved at no width that it admits");
        }
        Event.Confirmed word = verification.confirm(
                new Request.Confirm(request.ticket(), brief.about(member)), Effort.MEMBER_CONFIRMATION);
        if (word.refutation() != null) {
            Draft file = new Draft(
                    member.with(Evidence.NONE).toString(),
                    request.draft().change(),
                    request.draft().proposer());
            return new Event.Rejected(
                    request.ticket(), millis.getAsLong(), file, Cause.DISPUTED, word.refutation(), Map.of(), null);
        }
        return new Request.Price(
                request.ticket(),
                brief,
                request.draft(),
                member.with(member.evidence().with(word.confirmation())),
                true,
                millis.getAsLong());
    }

    /**
     * One proof for every width, or else the usual widths with little solver time, and all others only on request. A
     * third of the time is kept for the checks that follow.
     */
    private List<Event.WidthsTried> widths(Ticket ticket, Brief brief) {
        if (verification.proveEveryWidth(new Request.ProveEveryWidth(ticket, brief)) instanceof Event.WidthsTried all) {
            return List.of(all);
        }
        boolean thorough = brief.options().allWidths();
        List<WidthPlan.Chunk> chunks = WidthPlan.of(brief.requireRule(), thorough, List.of());
        Deadline deadline = Deadline.in(Deadline.current().millisLeft() * 2 / 3);
        return chunks.stream()
                .limit(thorough ? chunks.size() : 1)
                .flatMap(chunk -> deadline
                        .run(() -> verification.proveWidths(
                                new Request.ProveWidths(ticket, brief, chunk.widths(), thorough)))
                        .stream())
                .toList();
    }
}

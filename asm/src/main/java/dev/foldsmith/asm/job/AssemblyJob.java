package dev.foldsmith.asm.job;

import dev.foldsmith.asm.pattern.Listing;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.asm.pattern.PeepholePrinter;
import dev.foldsmith.asm.pattern.PeepholeReader;
import dev.foldsmith.asm.widen.Widening;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.verify.Counterexample;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.worker.AssemblyWork;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Request;
import java.util.Map;
import java.util.function.LongSupplier;

/** The verifier's part of a job whose instance is assembly. */
public final class AssemblyJob implements AssemblyWork {
    @Override
    public Message generalize(Request.Lift request, LongSupplier millis) {
        String text = request.brief().instance();
        try {
            PeepholeReader reader = new PeepholeReader(Listing.of(text));
            Peephole pair = reader.pair();
            if (MachineRule.isRule(text)) {
                throw Refusal.cannot(0, "this is a rule already: give the pair that it came from");
            }
            if (pair.source().equals(pair.target())) {
                throw Refusal.malformed(0, "the target is the same as the source");
            }
            Widening.Widened widened = Widening.of(pair, reader.statesLiveness());
            Verdict verdict = widened.verdict();
            if (!verdict.holds()) {
                return new Event.Rejected(
                        request.ticket(),
                        millis.getAsLong(),
                        request.draft(),
                        verdict.isRefuted() ? Event.Rejected.Cause.INVALID : Event.Rejected.Cause.UNKNOWN,
                        verdict.describe(),
                        verdict.counterexample().map(Counterexample::printed).orElse(Map.of()),
                        null);
            }
            PeepholePrinter printer = new PeepholePrinter(widened.rule());
            MachineRule rule = new MachineRule(
                    pair.isa().name(),
                    printer.text(),
                    MachineRule.sealed(printer.rule(), pair.isa().comment()),
                    printer.lines(pair.source()),
                    printer.lines(pair.target()),
                    !widened.rule().source().equals(pair.source()));
            return new Request.PriceMachineRule(request.ticket(), request.brief(), rule, millis.getAsLong());
        } catch (Refusal refusal) {
            return new Event.Rejected(
                    request,
                    millis.getAsLong(),
                    refusal.kind() == Refusal.Kind.MALFORMED
                            ? Event.Rejected.Cause.MALFORMED
                            : Event.Rejected.Cause.UNSUPPORTED,
                    (refusal.line() > 0 ? "line " + refusal.line() + ": " : "") + refusal.reason());
        }
    }
}

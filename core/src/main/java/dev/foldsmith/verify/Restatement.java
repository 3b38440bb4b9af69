package dev.foldsmith.verify;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import java.util.ArrayList;
import java.util.List;

/**
 * Another claim, whose verdict may settle one that stayed open.
 *
 * @param proves whether the first holds if this does
 * @param refutes whether the first fails if this does
 */
record Restatement(Claim claim, boolean proves, boolean refutes) {
    /** Those that differ from the claim, the most exact first. */
    static List<Restatement> of(Claim claim) {
        List<Restatement> all = new ArrayList<>(UndefReads.restate(claim));
        Pair pair = claim.pair();
        Function lean = RedundantCalls.removed(pair.source());
        if (lean.instructions().size() < pair.source().instructions().size()) {
            Claim other = claim.withPair(pair.withSource(lean));
            all.add(new Restatement(other, true, false));
            UndefReads.restate(other).stream()
                    .filter(Restatement::proves)
                    .forEach(each -> all.add(new Restatement(each.claim(), true, false)));
        }
        if (pair.has(Restatement::isLibraryCall) && !pair.has(each -> isNamesake(each, pair))) {
            Substitution opaque = Substitution.ofInstructions(
                    each -> isLibraryCall(each) ? each.annotated(Annotation.NO_BUILTIN) : each);
            all.add(new Restatement(claim.withPair(pair.map(opaque::apply)), true, false));
        }
        return all;
    }

    private static boolean isLibraryCall(Instruction call) {
        return Builtin.of(call).filter(known -> !known.marksLifetime()).isPresent();
    }

    /** A call that is not the library's beside one of that name that is. As opaque calls, the two would pass for one. */
    private static boolean isNamesake(Instruction call, Pair pair) {
        return call.isOpaqueCall()
                && pair.has(other -> isLibraryCall(other) && other.names().equals(call.names()));
    }

    boolean isSettledBy(Verdict verdict) {
        return verdict.holds() ? proves : verdict.isRefuted() && refutes;
    }
}

package dev.foldsmith.proof;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Proves a rule at its instance's widths or, where that is too hard, at narrower ones. */
public final class Reduction {

    /** Z3 spends more on merely reading a wider product than a candidate's proof is worth, and then seldom finds it. */
    private static final int WIDEST_PRODUCT = 16;

    private Reduction() {}

    /** A verdict, and the widths that it is about. */
    public record Attempt(Widths widths, Verdict verdict) {}

    /**
     * Tries the proof for every width before any solver. Then the instance's widths and, on each time-out, half of them. The answer says
     * nothing of any other widths. A proof at reduced widths where the rule is vacuous is no answer.
     */
    public static Attempt prove(Rule rule, Prover prover) {
        if (suitsDiagrams(rule)) {
            Verdict quick = prover.verify(rule.atInstance(), Effort.WITHOUT_Z3, false);
            if (quick.holds() || quick.isRefuted()) {
                return new Attempt(rule.instanceWidths(), quick);
            }
        }
        if (EveryWidth.holdsFromSmallWidthsUp(rule, prover)) {
            return new Attempt(rule.instanceWidths(), new Verdict.Proved(false, BuiltinVerifier.NAME));
        }
        Attempt attempt = null;
        List<Widths> ladder = ladder(rule, prover);
        for (Widths widths : ladder) {
            Claim claim = rule.at(widths).orElseThrow();
            boolean tooWide = widths.largest() > WIDEST_PRODUCT && rule.scalesIntegersOnly() && isNonlinear(rule);
            Effort effort = widths.equals(ladder.getLast())
                    ? Effort.LAST_RESORT
                    : tooWide ? Effort.WITHOUT_Z3 : Effort.BEFORE_REDUCING;
            attempt = new Attempt(widths, prover.verify(claim, effort, false));
            if (!(attempt.verdict() instanceof Verdict.Unknown)) {
                break;
            }
        }
        Attempt last = requireNonNull(attempt);
        Widths own = rule.instanceWidths();
        // Pointers keep their width, so a narrower index may fail where the instance's does not.
        if (!last.verdict().holds()
                && last.verdict().counterexample().isPresent()
                && !last.widths().equals(own)
                && rule.source().has(Op.GETELEMENTPTR)) {
            Verdict again = prover.verify(rule.atInstance(), Effort.WITHOUT_REDUCING, false);
            return again.kind() == Verdict.Kind.UNKNOWN ? last : new Attempt(own, again);
        }
        return last;
    }

    /** Without products and shifts by symbolic constants, one width is decided even sooner than all. */
    private static boolean suitsDiagrams(Rule rule) {
        return rule.scalesIntegersOnly()
                && !isNonlinear(rule)
                && (rule.constants().isEmpty()
                        || Stream.of(Op.SHL, Op.LSHR, Op.ASHR).noneMatch(rule.pair()::has));
    }

    /** Whether it multiplies or divides by what is no literal. A solver's time then grows steeply with the width. */
    public static boolean isNonlinear(Rule rule) {
        return rule.pair().instructions().stream()
                .anyMatch(each ->
                        (each.op().isDivision() || each.op().multiplies()) && !(each.operand(1) instanceof Literal));
    }

    /** The instance's widths, then each reduction at which the rule has instances. */
    private static List<Widths> ladder(Rule rule, Prover prover) {
        List<Widths> ladder = new ArrayList<>(List.of(rule.instanceWidths()));
        boolean general = Graph.all(Literal.class, rule.pair().instructions()).stream()
                .allMatch(literal -> !(literal.type() instanceof Type.Var)
                        || literal.type().isFloat()
                        || literal.value().bitLength() < Widths.LEAST_HALVED);
        Widths widths = rule.instanceWidths();
        while (general && !widths.halved().equals(widths)) {
            widths = widths.halved();
            if (rule.at(widths)
                    .filter(claim -> !prover.isVacuous(claim, Effort.WITHOUT_Z3))
                    .isPresent()) {
                ladder.add(widths);
            }
        }
        return ladder;
    }
}

package dev.foldsmith.proof;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Proves rules at given widths, and remembers recent verdicts, since a search and its check ask the same questions. */
public final class RuleProver implements Verifier {
    private static final int REMEMBERED = 512;
    private static final int LEAST_WIDTH = 4;
    private static final long WORK_BEFORE_REDUCING = 40;
    private static final long WORK_WITHOUT_REDUCING = 400;
    private static final long WORK_AT_LEAST_WIDTH = 1000;

    private final Verifier verifier;
    private final Map<String, Verdict> verdicts = Collections.synchronizedMap(new LinkedHashMap<>());

    /** A verdict, and the widths that it is about. */
    public record Attempt(Widths widths, Verdict verdict) {}

    public RuleProver(Verifier verifier) {
        this.verifier = verifier;
    }

    @Override
    public Verdict verify(Claim claim, Effort effort, boolean undef) {
        Pair pair = claim.pair();
        if (undef && !Freezes.exposed(pair).isEmpty()) {
            return verifier.verify(claim, effort, true);
        }
        Function source = pair.source()
                .prepend(claim.conditions().stream().map(Instruction::assume).toList());
        String key = claim.conditions().size() + Printer.print(pair.withSource(source));
        Verdict verdict = verdicts.get(key);
        verdict = verdict != null ? verdict : verdicts.get(effort.work() + " " + key);
        if (verdict == null) {
            verdict = verifier.verify(claim, effort, false);
            boolean open = verdict instanceof Verdict.Unknown;
            if (verdicts.size() >= REMEMBERED) {
                verdicts.clear();
            }
            if (!open || effort.equals(Effort.of(effort.work()))) {
                verdicts.put(open ? effort.work() + " " + key : key, verdict);
            }
        }
        return verdict;
    }

    /**
     * Tries the instance's widths and, on each time-out, half of them. The answer says nothing of any other widths. A
     * proof at widths where the rule is vacuous is no answer.
     */
    public Attempt proveOrReduce(Rule rule, long remainingMillis) {
        Attempt attempt = null;
        List<Widths> ladder = ladder(rule);
        for (Widths widths : ladder) {
            Claim claim = rule.at(widths).orElseThrow();
            Effort effort = Effort.of(widths.equals(ladder.getLast()) ? WORK_AT_LEAST_WIDTH : WORK_BEFORE_REDUCING)
                    .within(remainingMillis);
            attempt = new Attempt(widths, verify(claim, effort, false));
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
                && scalesOnce(rule)) {
            Verdict again =
                    verify(rule.atInstance(), Effort.of(WORK_WITHOUT_REDUCING).within(remainingMillis), false);
            return again.kind() == Verdict.Kind.UNKNOWN ? last : new Attempt(own, again);
        }
        return last;
    }

    /** Whether the source's only product is one address's. With more, a proof at full width is hopeless. */
    private static boolean scalesOnce(Rule rule) {
        List<Op> products = rule.source().instructions().stream()
                .map(Instruction::op)
                .filter(op -> op == Op.GETELEMENTPTR || op == Op.MUL || op.isDivision())
                .toList();
        return products.equals(List.of(Op.GETELEMENTPTR));
    }

    /** The instance's widths, then each reduction at which the rule has instances. */
    private static List<Widths> ladder(Rule rule) {
        List<Widths> ladder = new ArrayList<>(List.of(rule.instanceWidths()));
        boolean general = Graph.all(Literal.class, rule.pair().instructions()).stream()
                .allMatch(literal -> !(literal.type() instanceof Type.Var)
                        || literal.type().isFloat()
                        || literal.value().bitLength() < LEAST_WIDTH);
        Widths widths = rule.instanceWidths();
        while (general && !halved(widths).equals(widths)) {
            widths = halved(widths);
            if (rule.at(widths)
                    .filter(claim -> !new BuiltinVerifier().isVacuous(claim, Effort.of(0)))
                    .isPresent()) {
                ladder.add(widths);
            }
        }
        return ladder;
    }

    /** Integer widths keep their order, and floats go from double to float to half. */
    private static Widths halved(Widths widths) {
        int[] least = {LEAST_WIDTH - 1};
        return widths.map(type -> {
            if (type.isFloat()) {
                return type.equals(Type.DOUBLE) ? Type.FLOAT : Type.HALF;
            }
            least[0] = Math.min(type.bits(), Math.max(type.bits() / 2, least[0] + 1));
            return new Type.Int(least[0]);
        });
    }
}

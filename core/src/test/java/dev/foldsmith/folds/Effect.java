package dev.foldsmith.folds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rewrite.Rewritten;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.Verdict;
import java.util.Optional;

/** What {@code apply} does to one function with one rule. */
public enum Effect {
    KEPT,
    /** Rewritten, and the verifier proves that the result refines the function. */
    REWRITTEN,
    /** Rewritten, and the verifier refutes that or cannot decide. */
    WRONG;

    /** Far more steps than any of these small functions needs, so that only a real change leaves one undecided. */
    private static final Effort PROOF = Effort.of(20_000);

    public static Effect of(Rule rule, IrFile.Definition function) {
        return of(Family.of(rule), function);
    }

    public static Effect of(Family family, IrFile.Definition function) {
        return rewrite(family, function).map(Effect::of).orElse(KEPT);
    }

    /** Each function of the file that expects an effect must get it. */
    public static void assertAsExpected(Rule rule, IrFile file) {
        assertAsExpected(Family.of(rule), file);
    }

    public static void assertAsExpected(Family family, IrFile file) {
        for (IrFile.Definition function : file.cases()) {
            assertThat(of(family, function))
                    .as("%s %s under %s", file, function, family.text())
                    .isEqualTo(function.notes().expected(Effect.class));
        }
    }

    static Effect of(Pair rewrite) {
        Verdict verdict = Rules.VERIFIER.verify(Claim.of(rewrite), PROOF, false);
        return verdict.holds() ? REWRITTEN : WRONG;
    }

    /** The function before and after, where the rule fires. */
    static Optional<Pair> rewrite(Rule rule, IrFile.Definition function) {
        return rewrite(Family.of(rule), function);
    }

    private static Optional<Pair> rewrite(Family family, IrFile.Definition function) {
        Rewritten result = Rewritten.by(new Rewriter(family.members(), Rules.VERIFIER), function.module());
        if (result.rewrites().isEmpty()) {
            return Optional.empty();
        }
        Pair before = function.unchanged();
        Pair after = new IrFile.Definition(function.name(), function.notes(), result.module()).unchanged();
        return Optional.of(PairParser.pair(before.source(), after.source(), before.layout(), 0));
    }
}

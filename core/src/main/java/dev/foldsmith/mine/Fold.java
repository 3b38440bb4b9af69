package dev.foldsmith.mine;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.Printer;
import java.util.List;
import java.util.Optional;

/**
 * A proved rule that LLVM lacks, before its sites are known.
 *
 * @param pair the core of one real site beside its rewrite, as {@code @src} and {@code @tgt}
 * @param proof the family's lead as one plain pair
 */
public record Fold(String pair, Family family, String proof, Gain gain) {
    /** Empty where the core's job ended without a rule. */
    static Optional<Fold> of(Pair core, Prospecting.Yield job, Gain gain) {
        return Optional.ofNullable(job.family())
                .map(family -> new Fold(
                        Printer.print(family.lead().evidence().freeze() ? core.withTarget(Freezes.insert(core)) : core),
                        family,
                        job.proof(),
                        gain));
    }

    static List<Rule> members(List<Fold> folds) {
        return folds.stream().flatMap(fold -> fold.family().members().stream()).toList();
    }

    /** What a fold saves, which tells whose it is. */
    public enum Gain {
        /** A fold for InstCombine. */
        INSTRUCTIONS,
        /** As many instructions or more, which the back end would select better. */
        UOPS;

        CostOptions on(CostOptions machine) {
            return new CostOptions(
                    this == UOPS ? CostOptions.Policy.STRICT : CostOptions.Policy.IR, machine.target(), machine.cpu());
        }
    }
}

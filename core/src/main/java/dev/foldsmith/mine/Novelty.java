package dev.foldsmith.mine;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.export.InstalledOpt;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells by the installed {@code opt} what a fold adds to LLVM. It only judges: no target ever comes from it. */
public final class Novelty {
    private static final String TRIVIAL = "define void @src() {\n ret void\n}\ndefine void @tgt() {\n ret void\n}\n";

    private final InstalledOpt opt;
    private final Profitability profitability;
    private final CostOptions machine;

    public Novelty(Toolchain tools, CostOptions machine) {
        this.opt = new InstalledOpt(tools);
        this.profitability = new Profitability(tools);
        this.machine = machine;
    }

    /**
     * The pairs whose target is still better after {@code -O2} on both sides, so that LLVM neither gets there nor undoes
     * it. One that saves instructions is no gain in uOps alone.
     */
    Set<Pair> newAndLasting(List<Pair> pairs, Fold.Gain gain) {
        Map<Pair, Pair> optimized = optimized(pairs, InstalledOpt.O2);
        List<Pair> kept = pairs.stream()
                .filter(pair -> optimized.containsKey(pair)
                        && (saved(requireNonNull(optimized.get(pair))) > 0) == (gain == Fold.Gain.INSTRUCTIONS))
                .toList();
        if (gain == Fold.Gain.INSTRUCTIONS || kept.isEmpty()) {
            return Set.copyOf(kept);
        }
        List<Pricing> pricings =
                profitability.judge(kept.stream().map(optimized::get).toList(), gain.on(machine));
        return IntStream.range(0, kept.size())
                .filter(i -> pricings.get(i).pays())
                .mapToObj(kept::get)
                .collect(Collectors.toSet());
    }

    /** How many instructions each target saves once InstCombine has run on both sides. */
    Map<Pair, Integer> savedAfterInstCombine(List<Pair> pairs) {
        Map<Pair, Integer> saved = new HashMap<>();
        optimized(pairs, InstalledOpt.INSTCOMBINE).forEach((pair, after) -> saved.put(pair, saved(after)));
        return saved;
    }

    /** The rules whose instance {@code -O2} already folds. */
    Set<Rule> inLlvm(List<Rule> rules) {
        List<Optional<InstalledOpt.Treatment>> treatments = opt.treatments(rules);
        return IntStream.range(0, rules.size())
                .filter(i -> treatments.get(i).equals(Optional.of(InstalledOpt.Treatment.FOLDS)))
                .mapToObj(rules::get)
                .collect(Collectors.toSet());
    }

    private static int saved(Pair pair) {
        return pair.source().size() - pair.target().size();
    }

    /** InstCombine changes types only towards those that the target has registers for. */
    private Map<Pair, Pair> optimized(List<Pair> pairs, String passes) {
        List<String> options = List.of(passes, "-mtriple=" + machine.target() + "-unknown-linux-gnu");
        Map<Pair, Pair> optimized = opt.optimized(pairs, options);
        // A broken or interrupted opt would make every fold look old, and the journal would keep that.
        if (!optimized.keySet().containsAll(pairs)
                && opt.optimized(List.of(PairParser.parse(TRIVIAL)), options).isEmpty()) {
            throw new UncheckedIOException(new IOException("LLVM's opt fails even on an empty function"));
        }
        return optimized;
    }
}

package dev.foldsmith.export;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Verdict;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Asks the installed {@code opt} what it makes of a fold. It is given only IR that Foldsmith printed. */
public final class InstalledOpt {
    static final String LOOP = "InstCombine turns the target back into the source, so this fold would loop.";

    private final Toolchain tools;

    public InstalledOpt(Toolchain tools) {
        this.tools = tools;
    }

    /** What {@code opt -O2} does with an instance. */
    public enum Treatment {
        FOLDS("already folds the instance"),
        REVERSES("turns the instance's target into its source"),
        LEAVES("does not fold the instance");

        private final String phrase;

        Treatment(String phrase) {
            this.phrase = phrase;
        }

        /** The rest of a sentence whose subject is {@code opt}. */
        public String phrase() {
            return phrase;
        }
    }

    /** Empty where it cannot be found out. */
    public Optional<Treatment> treatment(Rule rule) {
        Pair instance = Example.ofInstance(rule).pair();
        return optimized(Printer.print(instance), "default<O2>").flatMap(text -> {
            try {
                return Optional.of(treatment(instance, PairParser.parse(text)));
            } catch (Refusal _) {
                return Optional.empty();
            }
        });
    }

    /** Where both sides come out alike, the coarsest likeness that told them apart tells which of them gave way. */
    private static Treatment treatment(Pair before, Pair after) {
        int size = after.source().size();
        if (size < before.source().size()
                && size <= Math.min(before.target().size(), after.target().size())) {
            return Treatment.FOLDS;
        }
        Likeness telling = Arrays.stream(Likeness.values())
                .filter(each -> !each.holds(before.source(), before.target()))
                .findFirst()
                .orElse(Likeness.FLAGS);
        if (!Likeness.GRAPH.holds(after.source(), after.target()) || !telling.holds(after.source(), after.target())) {
            return Treatment.LEAVES;
        } else if (telling.holds(after.target(), before.source())) {
            return Treatment.REVERSES;
        }
        return size <= before.target().size() ? Treatment.FOLDS : Treatment.LEAVES;
    }

    /** Whether the rule matches again once InstCombine has seen its instance's target. */
    boolean undoes(Rule rule) {
        Example example = Example.ofInstance(rule);
        String target = new Printer(example.pair().layout())
                .add("f", example.withFacts(example.pair().target()))
                .toString();
        Rewriter rewriter = new Rewriter(List.of(rule), (_, _, _) -> new Verdict.Unknown("", ""));
        return optimized(target, "instcombine<no-verify-fixpoint>")
                .filter(text -> !rewriter.matches(text).isEmpty())
                .isPresent();
    }

    private Optional<String> optimized(String module, String passes) {
        return tools.find(Tool.OPT)
                .map(opt -> ChildProcess.run(opt, List.of("-S", "-passes=" + passes), module, Duration.ofSeconds(10)))
                .filter(ChildProcess.Result::succeeded)
                .map(ChildProcess.Result::output);
    }
}

package dev.foldsmith.export;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Asks the installed {@code opt} what it makes of a fold. It is given only IR that Foldsmith printed. */
public final class InstalledOpt {

    /** The pipeline that tells whether LLVM has a fold. */
    public static final String O2 = "-passes=default<O2>";

    public static final String INSTCOMBINE = "-passes=instcombine<no-verify-fixpoint>";

    /** Without legal integers InstCombine changes few types. */
    static final String LEGAL_INTEGERS = "n8:16:32:64";

    static final List<String> ON_LEGAL_INTEGERS = List.of(INSTCOMBINE, "-data-layout=" + LEGAL_INTEGERS);

    /** Starting opt costs as much as a few dozen pairs, and this many are still done within a few seconds. */
    private static final int BATCH = 256;

    private static final Duration LIMIT = Duration.ofMinutes(1);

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
        return treatments(List.of(rule)).getFirst();
    }

    /** The treatment of each rule, with few starts of opt. */
    public List<Optional<Treatment>> treatments(List<Rule> rules) {
        List<Pair> instances =
                rules.stream().map(rule -> Example.ofInstance(rule).pair()).toList();
        Map<Pair, Pair> optimized = optimized(instances, List.of(O2));
        return instances.stream()
                .map(before -> Optional.ofNullable(optimized.get(before)).map(after -> treatment(before, after)))
                .toList();
    }

    /** Each pair once opt has run on both sides. One is left out where opt fails on it, or its answer cannot be read. */
    public Map<Pair, Pair> optimized(List<Pair> pairs, List<String> options) {
        Map<Pair, Pair> results = new HashMap<>();
        pairs.stream().collect(Collectors.groupingBy(Pair::layout)).values().stream()
                .flatMap(alike -> alike.stream().gather(Gatherers.windowFixed(BATCH)))
                .forEach(batch -> optimize(batch, options, results));
        return results;
    }

    private void optimize(List<Pair> batch, List<String> options, Map<Pair, Pair> results) {
        Printer module = new Printer(batch.getFirst().layout());
        for (int i = 0; i < batch.size(); i++) {
            module.add("src" + i, batch.get(i).source())
                    .add("tgt" + i, batch.get(i).target());
        }
        Optional<String> printed = optimized(module.toString(), options);
        if (printed.isPresent()) {
            Declarations answer = Declarations.of(printed.get());
            for (int i = 0; i < batch.size(); i++) {
                try {
                    results.put(
                            batch.get(i),
                            PairParser.parse(
                                    answer, PairParser.named(answer, "src" + i), PairParser.named(answer, "tgt" + i)));
                } catch (Refusal _) {
                    // Nothing is claimed of this pair.
                }
            }
        } else if (batch.size() > 1 && tools.find(Tool.OPT).isPresent()) {
            batch.stream()
                    .gather(Gatherers.windowFixed(Math.ceilDiv(batch.size(), 2)))
                    .forEach(half -> optimize(half, options, results));
        }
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

    Optional<String> optimized(String module, List<String> options) {
        List<String> arguments =
                Stream.concat(Stream.of("-S"), options.stream()).toList();
        return tools.find(Tool.OPT)
                .map(opt -> ChildProcess.run(opt, arguments, module, LIMIT))
                .filter(ChildProcess.Result::succeeded)
                .map(ChildProcess.Result::output);
    }
}

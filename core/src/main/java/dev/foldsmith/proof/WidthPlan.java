package dev.foldsmith.proof;

import dev.foldsmith.ir.Type;
import dev.foldsmith.rule.AdmittedWidths;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The widths at which a rule is tried, in chunks that run from easy to hard. */
public final class WidthPlan {
    static final List<Integer> USUAL = List.of(8, 16, 32, 64);
    private static final int MAX_COMBINATIONS = 48;
    private static final int CHUNK = 30;

    private WidthPlan() {}

    /** A thorough chunk holds widths that compilers meet, and gets more solver time. */
    public record Chunk(List<Widths> widths, boolean thorough) {}

    /**
     * One integer variable is tried at 1 to 64. Several are tried at each combination of 8, 16, 32 and 64, and of 1 to 4,
     * which shows what they need of each other; two are tried at all combinations on request. The former widths,
     * which a rule used to claim, are tried in any case.
     */
    public static List<Chunk> of(Rule rule, boolean allWidths, List<Widths> former) {
        long integers = rule.instanceWidths().types().values().stream()
                .filter(Type::isInteger)
                .count();
        List<Widths> usual = combinations(rule, USUAL, true).stream()
                .limit(allWidths ? Integer.MAX_VALUE : MAX_COMBINATIONS)
                .toList();
        int widest = (integers == 1 && rule.instanceWidths().types().size() == 1) || (allWidths && integers <= 2)
                ? 64
                : integers <= 2 ? 4 : 0;
        List<Widths> first = Stream.concat(usual.stream(), rule.evidence().proved().stream())
                .distinct()
                .sorted()
                .toList();
        List<Widths> others = Stream.concat(
                        combinations(
                                rule, IntStream.rangeClosed(1, widest).boxed().toList(), false)
                                .stream(),
                        former.stream().filter(widths -> !first.contains(widths)))
                .filter(widths -> !usual.contains(widths))
                .distinct()
                .sorted()
                .toList();
        List<Chunk> chunks = new ArrayList<>(List.of(new Chunk(first, true)));
        for (int from = 0; from < others.size(); from += CHUNK) {
            chunks.add(new Chunk(others.subList(from, Math.min(from + CHUNK, others.size())), allWidths));
        }
        return chunks;
    }

    private static List<Widths> combinations(Rule rule, List<Integer> sizes, boolean withOwn) {
        List<Widths> all = AdmittedWidths.combinations(
                rule,
                own -> Stream.concat(
                                own.isFloat()
                                        ? Stream.<Type>of(Type.HALF, Type.FLOAT, Type.DOUBLE)
                                        : sizes.stream().map(Type.Int::new),
                                Stream.of(own).filter(_ -> withOwn))
                        .distinct());
        boolean oneVariable = rule.instanceWidths().types().size() == 1;
        return all.stream()
                .filter(widths -> oneVariable || rule.at(widths).isPresent())
                .sorted()
                .toList();
    }
}

package dev.foldsmith.input;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Several instances of one fold, for which one rule is wanted.
 *
 * @param lead the instance that the job starts from, whose shape the rule gets
 * @param others the rest as the workflow takes them, without repeats
 */
public record Together(Instance.Read lead, List<String> others) {
    /**
     * The lead has the commonest shape, since a rarer one is often a special case, as a shift is of a product. Among
     * those it has the fewest flags, which a rule for all cannot ask for, and then the most different constants.
     *
     * @param instances at least one
     */
    public static Together of(List<Instance.Read> instances) {
        Map<List<Op>, Long> counts =
                instances.stream().collect(Collectors.groupingBy(Together::shape, Collectors.counting()));
        Instance.Read lead = Collections.max(
                instances,
                Comparator.comparingLong((Instance.Read each) -> counts.getOrDefault(shape(each), 0L))
                        .thenComparingInt(each -> -flags(each))
                        .thenComparingLong(Together::constants));
        String own = lead.text();
        return new Together(
                lead,
                instances.stream()
                        .map(Instance.Read::text)
                        .filter(text -> !text.equals(own))
                        .distinct()
                        .toList());
    }

    /** Those of the instances that could be read. Empty where none could. */
    public static Optional<Together> among(List<Instance> instances) {
        List<Instance.Read> read = instances.stream()
                .filter(Instance.Read.class::isInstance)
                .map(Instance.Read.class::cast)
                .toList();
        return read.isEmpty() ? Optional.empty() : Optional.of(of(read));
    }

    /** What is left to work on and to report: the instances that were refused, and then the lead. */
    public List<Instance> inPlaceOf(List<Instance> instances) {
        return Stream.concat(instances.stream().filter(Instance.Refused.class::isInstance), Stream.of(lead))
                .toList();
    }

    /** All as one input. Each is a code block, so that it keeps its own declarations. */
    public String text() {
        return Stream.concat(Stream.of(lead.text()), others.stream())
                .map(pair -> "```llvm\n" + pair + "\n```\n")
                .collect(Collectors.joining());
    }

    private static List<Op> shape(Instance.Read instance) {
        return instance.pair().instructions().stream().map(Instruction::op).toList();
    }

    private static int flags(Instance.Read instance) {
        return instance.pair().source().instructions().stream()
                .mapToInt(each -> each.flags().size())
                .sum();
    }

    private static long constants(Instance.Read instance) {
        return Graph.all(Literal.class, instance.pair().instructions()).stream()
                .filter(literal -> literal.value().bitLength() > 1)
                .distinct()
                .count();
    }
}

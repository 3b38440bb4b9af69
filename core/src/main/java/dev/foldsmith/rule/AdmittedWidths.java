package dev.foldsmith.rule;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.syntax.Limits;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds widths at which a rule is well-typed and its width predicate holds. */
public final class AdmittedWidths {
    /** Combinations grow exponentially with the variables, and each costs a copy of the rule. */
    private static final int MAX_TRIED = 1 << 14;

    static final List<Integer> USUAL = List.of(8, 16, 32, 64, 128);
    private static final List<Type> PRECISIONS = List.of(Type.FLOAT, Type.DOUBLE, Type.HALF);

    private AdmittedWidths() {}

    /** A type of the right sort for each variable, with which a rule can be built and then given to {@link #instantiate}. */
    static Widths any(Pair pair, List<Value> conditions) {
        return Widths.of(WellFormedness.typeVariables(pair, conditions).stream()
                .collect(Collectors.toMap(Type.Var::name, variable -> variable.floating() ? Type.FLOAT : Type.I8)));
    }

    /** A rule that names no instance takes widths that it admits, and usual ones where it can. */
    static Rule instantiate(Rule rule, String advice) {
        Widths admitted = first(rule)
                .orElseThrow(() -> Refusal.malformed(
                        0,
                        "no widths were found at which the rule is well-typed and its width predicate holds: "
                                + advice));
        return rule.withInstance(admitted, rule.binding());
    }

    private static Optional<Widths> first(Rule rule) {
        List<Integer> all = IntStream.rangeClosed(1, Limits.WIDTH).boxed().toList();
        return Stream.of(USUAL, sizesNearBounds(rule), all)
                .flatMap(sizes -> combinations(rule, sizes, PRECISIONS).stream())
                .filter(widths ->
                        rule.withInstance(widths, rule.binding()).at(widths).isPresent())
                .findFirst();
    }

    /** The usual sizes, and those on both sides of each bound in the width predicate. */
    public static List<Integer> sizesNearBounds(Rule rule) {
        return Stream.concat(
                        USUAL.stream(),
                        rule.widthConditions().stream()
                                .map(condition -> Math.abs(condition.offset()))
                                .flatMap(bound -> Stream.of(bound, bound + 1, bound - 1, bound + 8, 2 * bound)))
                .filter(size -> size >= 1 && size <= Limits.WIDTH)
                .distinct()
                .toList();
    }

    /** Each way to give the integer variables one of the sizes, and the others one of the precisions, up to a limit. */
    public static List<Widths> combinations(Rule rule, List<Integer> sizes, List<Type> precisions) {
        List<Type> integers = sizes.stream().<Type>map(Type.Int::new).toList();
        return combinations(rule, own -> (own.isFloat() ? precisions : integers).stream());
    }

    /** Each way to give the variables one of the types that are offered in place of their instance's. */
    public static List<Widths> combinations(Rule rule, Function<Type, Stream<Type>> offered) {
        List<Widths> all = List.of(Widths.NONE);
        for (Map.Entry<String, Type> variable : rule.instanceWidths().types().entrySet()) {
            all = all.stream()
                    .flatMap(widths ->
                            offered.apply(variable.getValue()).map(type -> widths.with(variable.getKey(), type)))
                    .limit(MAX_TRIED)
                    .toList();
        }
        return all;
    }
}

package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Infix;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What the installed InstCombine does with a general rule: at many constants, and with known bits as real code has them.
 *
 * @param done the points whose source it already makes as short as the target
 * @param left the points whose source it leaves for the fold
 * @param loop where it turns the target back, if anywhere
 */
record Trial(List<Points.Point> done, List<Points.Point> left, int tried, Optional<String> loop) {
    /** How many points are also tried with known bits. */
    private static final int WITH_KNOWN_BITS = 4;

    private static final int NIBBLE = 15;

    private record Probe(Points.Point point, List<Value> known, Pair pair) {}

    /** InstCombine may undo a result only once that has its flags: those that are always set, or all that are passed on. */
    static Trial of(Fold fold, InstalledOpt opt) {
        Trial plain = asWritten(fold, List.of(fold), opt);
        Optional<String> loop = plain.loop.or(() -> Stream.of(
                        fold.carried.stream()
                                .filter(each -> each.donors().isEmpty())
                                .toList(),
                        fold.carried)
                .filter(flags -> !flags.isEmpty())
                .distinct()
                .map(flags -> new Fold(CarriedFlag.applied(fold, flags)))
                .flatMap(flagged -> asWritten(flagged, List.of(flagged, fold), opt).loop.stream())
                .findFirst());
        return new Trial(plain.done, plain.left, plain.tried, loop);
    }

    /** @param forms those in which the fold may fire again */
    private static Trial asWritten(Fold fold, List<Fold> forms, InstalledOpt opt) {
        Rewriter rewriter = Fold.rewriter(forms);
        List<Points.Point> points = Points.of(fold);
        List<Probe> probes = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            Points.Point point = points.get(i);
            Example example = Example.of(fold.plan.at(point.widths()).orElseThrow(), point.constants());
            Pair pair = example.pair().map(example::withFacts);
            for (List<Value> known : i < WITH_KNOWN_BITS || i == points.size() - 1
                    ? contexts(pair.source())
                    : List.of(List.<Value>of())) {
                probes.add(new Probe(
                        point,
                        known,
                        pair.map(side -> side.prepend(
                                known.stream().map(Instruction::assume).toList()))));
            }
        }
        Map<Pair, Pair> optimized =
                opt.optimized(probes.stream().map(Probe::pair).toList(), InstalledOpt.ON_LEGAL_INTEGERS);
        List<Points.Point> done = new ArrayList<>();
        List<Points.Point> left = new ArrayList<>();
        Map<Pair, Probe> again = new LinkedHashMap<>();
        for (Probe probe : probes) {
            Pair after = optimized.get(probe.pair);
            if (after != null) {
                if (probe.known.isEmpty() && Likeness.GRAPH.holds(probe.pair.source(), after.source())) {
                    left.add(probe.point);
                } else if (probe.known.isEmpty()
                        && after.source().size() <= after.target().size()) {
                    done.add(probe.point);
                }
                rewriter.apply(after.target(), after.layout())
                        .ifPresent(rewritten -> again.put(new Pair(after.target(), rewritten, after.layout()), probe));
            }
        }
        // A fold may go on matching what it made. It loops where InstCombine then brings back the same.
        Map<Pair, Pair> second = opt.optimized(List.copyOf(again.keySet()), InstalledOpt.ON_LEGAL_INTEGERS);
        return new Trial(
                done,
                left,
                points.size(),
                again.keySet().stream()
                        .filter(pair -> second.containsKey(pair)
                                && Likeness.GRAPH.holds(
                                        thawed(pair.source()),
                                        thawed(second.get(pair).target())))
                        .findFirst()
                        .map(again::get)
                        .map(Trial::where));
    }

    /** Nothing known; then each input small, or a multiple of 16, or not negative; then one of them unlike the others. */
    private static List<List<Value>> contexts(Function source) {
        List<Variable> inputs = source.variables().stream()
                .filter(each -> each.type() instanceof Type.Int(int width) && width > 4)
                .toList();
        UnaryOperator<Value> small = input -> Instruction.compare(Relation.ULT, input, Literal.of(input.type(), 4));
        UnaryOperator<Value> aligned = input -> Instruction.compare(
                Relation.EQ,
                Instruction.of(Op.AND, input, Literal.of(input.type(), NIBBLE)),
                Literal.of(input.type(), 0));
        UnaryOperator<Value> positive = input -> Instruction.compare(Relation.SGT, input, Literal.of(input.type(), -1));
        List<List<Value>> contexts = new ArrayList<>(List.of(List.of()));
        for (UnaryOperator<Value> fact :
                inputs.isEmpty() ? List.<UnaryOperator<Value>>of() : List.of(small, aligned, positive)) {
            contexts.add(inputs.stream().map(fact).toList());
        }
        for (Variable odd : inputs.size() > 1 ? inputs : List.<Variable>of()) {
            contexts.add(List.of(small.apply(odd)));
            contexts.add(inputs.stream()
                    .map(input -> (input.equals(odd) ? small : aligned).apply(input))
                    .toList());
        }
        return contexts;
    }

    /** Only the first round of a loop adds a freeze. */
    private static Function thawed(Function function) {
        return Substitution.each((_, value) ->
                        value instanceof Instruction step && step.op() == Op.FREEZE ? step.operand(0) : value)
                .apply(function);
    }

    private static String where(Probe probe) {
        String facts = Stream.concat(
                        Stream.of(probe.point.describe()), probe.known.stream().map(Infix::print))
                .filter(each -> !each.isEmpty())
                .collect(joining(", "));
        return (probe.known.isEmpty() ? "" : " wherever it knows enough bits")
                + (facts.isEmpty() ? "" : ", as with " + facts);
    }

    /** Why the fold must not be in a patch, if anything speaks against it. */
    Optional<String> objection() {
        return loop.map(where ->
                        "InstCombine turns the target back into the source" + where + ", so the patch would loop")
                .or(
                        () -> !left.isEmpty()
                                ? Optional.empty()
                                : Optional.of(
                                        tried == 0
                                                ? "no constants were found to test it with"
                                                : done.size() == tried
                                                        ? "InstCombine already does it"
                                                        : "where i8 to i64 are legal, InstCombine rewrites its source first, so it would never fire"));
    }

    /** Which part LLVM already does. */
    String finding() {
        return done.isEmpty()
                ? (tried == 1
                                || left.stream()
                                        .allMatch(point -> point.constants().isEmpty())
                        ? "InstCombine does not fold it"
                        : "InstCombine folds it for none of the " + tried + " sets of constants tried")
                : "InstCombine already folds it for " + done.size() + " of the " + tried + " sets of constants tried ("
                        + done.stream().limit(WITH_KNOWN_BITS).map(Trial::name).collect(joining("; "))
                        + "), but not for " + name(left.getFirst());
    }

    private static String name(Points.Point point) {
        return point.constants().isEmpty() ? point.widths().toString() : point.describe();
    }
}

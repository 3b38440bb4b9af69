package dev.foldsmith.learn;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fills a sketch's holes from the instance alone, for folds about bytes, which have no likeness at tiny widths:
 *
 * <pre>{@code bswap(x) == 1536 => x == 393216}</pre>
 *
 * becomes {@code bswap(x) == C1 => x == bswap(C1)}. An expression is a guess where it gives the instance's constant, and
 * the first guesses that are proved without a precondition win.
 */
public final class Fitting {
    private static final int GUESSES_FOR_A_HOLE = 6;
    private static final int MAX_HOLES = 3;
    private static final int MAX_SYMBOLS = 8;
    private static final int RANDOM_ROWS = 8;

    private final Sketch sketch;
    private final Widths widths;
    private final Evaluator instance;

    private Fitting(Sketch sketch) {
        this.sketch = sketch;
        this.widths = sketch.rule().instanceWidths();
        this.instance = new Evaluator(sketch.symbols(), widths, List.of(sketch.instanceValues(sketch.symbols())));
    }

    public static Optional<Rule> of(Sketch sketch, Predicate<Rule> isProved) {
        if (sketch.holes().size() > MAX_HOLES
                || sketch.symbols().size() > MAX_SYMBOLS
                || sketch.rule().instanceWidths().largest() > Long.SIZE) {
            return Optional.empty();
        }
        return new Fitting(sketch)
                .guesses()
                .map(fillings -> sketch.filled(fillings, List.of()))
                .filter(isProved)
                .findFirst();
    }

    private Stream<List<Value>> guesses() {
        Enumerator enumerator = new Enumerator(
                new ConstantGrammar(sketch),
                Enumerator.Cost.SIZE,
                List.of(instance, new Evaluator(sketch.symbols(), widths, randomRows())));
        long[] wanted = sketch.instanceValues(sketch.holes());
        Stream<List<Value>> all = Stream.of(List.of());
        for (int hole = 0; hole < wanted.length; hole++) {
            Type type = sketch.holes().get(hole).type();
            long value = wanted[hole];
            List<Value> fitting = Stream.of(
                            enumerator.level(0).stream(),
                            rearrangements(type).flatMap(each -> Expr.parse(each).stream()),
                            enumerator.level(1).stream(),
                            enumerator.level(2).stream())
                    .flatMap(exprs -> exprs)
                    .filter(expr -> expr.type.equals(type) && instance.compute(expr)[0] == value)
                    .limit(GUESSES_FOR_A_HOLE)
                    .map(Expr::value)
                    .toList();
            all = all.flatMap(earlier -> fitting.stream()
                    .map(next ->
                            Stream.concat(earlier.stream(), Stream.of(next)).toList()));
        }
        return all;
    }

    /** The ways to move the bytes of the source's integers into one of this type. */
    private Stream<Value> rearrangements(Type type) {
        List<Value> found = new ArrayList<>();
        List<Variable> integers = sketch.symbols().stream()
                .filter(symbol -> symbol.type().isInteger() && type.isInteger())
                .toList();
        for (Variable symbol : integers) {
            if (symbol.type().equals(type)) {
                found.add(Instruction.of(Op.BSWAP, symbol));
            } else if (bits(symbol.type()) > bits(type)) {
                IntStream.range(1, bits(symbol.type()) / Byte.SIZE)
                        .mapToObj(bytes ->
                                Instruction.of(Op.LSHR, symbol, Literal.of(symbol.type(), (long) bytes * Byte.SIZE)))
                        .forEach(shifted -> found.add(Instruction.cast(Op.TRUNC, shifted, type)));
            } else {
                joined(Collections.nCopies(bits(type) / bits(symbol.type()), symbol), type)
                        .ifPresent(found::add);
            }
        }
        joined(integers, type).ifPresent(found::add);
        joined(integers.reversed(), type).ifPresent(found::add);
        return found.stream();
    }

    /** The parts side by side, the first lowest, where they fill the type. */
    private Optional<Value> joined(List<Variable> parts, Type type) {
        if (parts.size() < 2
                || parts.stream().mapToInt(part -> bits(part.type())).sum() != bits(type)) {
            return Optional.empty();
        }
        Value whole = Instruction.cast(Op.ZEXT, parts.getFirst(), type);
        int filled = bits(parts.getFirst().type());
        for (Variable part : parts.subList(1, parts.size())) {
            Value placed = Instruction.of(Op.SHL, Instruction.cast(Op.ZEXT, part, type), Literal.of(type, filled));
            whole = Instruction.of(Op.OR, whole, placed);
            filled += bits(part.type());
        }
        return Optional.of(whole);
    }

    /** These keep expressions apart that agree on the instance. */
    private List<long[]> randomRows() {
        SplittableRandom random = new SplittableRandom(6);
        return Stream.generate(() -> sketch.symbols().stream()
                        .mapToLong(symbol -> random.nextLong() >>> (Long.SIZE - bits(symbol.type())))
                        .toArray())
                .limit(RANDOM_ROWS)
                .toList();
    }

    private int bits(Type type) {
        return widths.resolve(type).bits();
    }
}

package dev.foldsmith.learn;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Widths so small that all inputs can be tried, in the same order as the instance's. */
public final class TinyWidths {
    private static final int[][][] INTEGERS = {
        {{}},
        {{4}, {5}, {6}, {3}, {8}, {16}},
        {{3, 5}, {4, 6}, {3, 6}, {2, 4}, {4, 8}, {6, 8}, {2, 8}, {8, 16}},
        {{3, 4, 6}, {3, 5, 6}, {2, 3, 5}, {4, 6, 8}},
        {{2, 3, 4, 6}, {3, 4, 5, 6}}
    };
    private static final List<Type.Fp> FLOATS = List.of(new Type.Fp(3, 2), new Type.Fp(4, 3), Type.HALF, Type.FLOAT);

    private TinyWidths() {}

    /** All at which the rule is well-typed, the most useful first. */
    public static List<Widths> of(Rule rule) {
        List<String> integers = names(rule, false);
        List<String> floats = names(rule, true);
        Set<Widths> found = new LinkedHashSet<>();
        for (int[] sizes : integers.size() < INTEGERS.length ? INTEGERS[integers.size()] : new int[0][]) {
            for (int first = 0; first < (floats.size() == 1 ? 2 : 1) && floats.size() <= FLOATS.size(); first++) {
                Map<String, Type> types = new HashMap<>();
                for (int i = 0; i < floats.size(); i++) {
                    types.put(floats.get(i), FLOATS.get(first + i));
                }
                for (int i = 0; i < sizes.length; i++) {
                    int own = rule.instanceWidths().bits(integers.get(i));
                    types.put(
                            integers.get(i),
                            new Type.Int(sizes.length > 1 && own <= 4 ? Math.min(own, sizes[i]) : sizes[i]));
                }
                found.add(Widths.of(types));
            }
        }
        return found.stream()
                .filter(widths -> rule.at(widths)
                        .filter(claim -> hasWholeBytesInLanes(claim.pair()))
                        .isPresent())
                .toList();
    }

    /** A vector in memory has no meaning here where its lanes are parts of bytes. */
    private static boolean hasWholeBytesInLanes(Pair pair) {
        return pair.instructions().stream()
                .filter(each -> each.op() == Op.LOAD || each.op() == Op.STORE)
                .map(each ->
                        each.op() == Op.LOAD ? each.type() : each.operand(0).type())
                .allMatch(type -> !(type instanceof Type.Vector && type.scalar().isNumber())
                        || type.scalar().bits() % Byte.SIZE == 0);
    }

    private static List<String> names(Rule rule, boolean floating) {
        return rule.instanceWidths().variables().stream()
                .filter(variable -> variable.floating() == floating)
                .map(Type.Var::name)
                .toList();
    }

    /** The rule at some widths. Where those are tiny, so are pointers, and an index as wide as a pointer stays so. */
    public static Optional<Claim> claim(Rule rule, Widths widths) {
        return rule.at(widths).map(claim -> {
            Layout layout = claim.pair().layout();
            OptionalInt index = widths.variables().stream()
                    .filter(type -> type.isInteger()
                            && rule.instanceWidths().resolve(type).bits() == layout.pointerBits())
                    .mapToInt(type -> widths.resolve(type).bits())
                    .findFirst();
            if (widths.equals(rule.instanceWidths()) || widths.largest() > (index.isPresent() ? 16 : 8)) {
                return claim;
            }
            int bits = index.orElse(Math.max(7, widths.largest() + 1));
            Layout tiny = new Layout(layout.bigEndian(), bits);
            boolean fits = Graph.all(Value.Global.class, claim.pair().instructions()).stream()
                    .allMatch(global -> tiny.fits(Math.max(global.size(), global.align())));
            return fits ? claim.withPair(claim.pair().withLayout(tiny)) : claim;
        });
    }

    /** A guess at what plays a constant's part at another width: the same number, or the same place in the word. */
    static long scale(Literal constant, Type to, int way) {
        if (to instanceof Type.Fp format) {
            double value = constant.real();
            double near = value == 0 || !Double.isFinite(value)
                    ? value
                    : Math.scalb(value, way % 3 - 1 - Math.getExponent(value));
            return format.encode(way == 0 && Double.isFinite(format.decode(format.encode(value))) ? value : near);
        }
        int from = constant.type().bits();
        int width = to.bits();
        BigInteger value = constant.value();
        long scaled;
        if (way == 0 && value.signum() > 0 && value.compareTo(BigInteger.valueOf(from)) <= 0 && value.intValue() > 2) {
            scaled = value.intValue() >= from - 1
                    ? width - from + value.intValue()
                    : Math.max(1, value.intValue() * width / from);
        } else if (way == 1 || value.abs().bitLength() <= 2) {
            scaled = value.longValue();
        } else {
            scaled = 0;
            int length = way == 3 ? Math.min(from, value.bitLength() + 2) : from;
            for (int bit = 0; bit < width; bit++) {
                scaled |= value.testBit(width == 1 ? 0 : (bit * (length - 1) + width / 2 - 1) / (width - 1))
                        ? 1L << bit
                        : 0;
            }
        }
        return scaled & (-1L >>> (64 - width));
    }
}

package dev.foldsmith.discover;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.analysis.Analysis;
import dev.foldsmith.analysis.Bound;
import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.analysis.KnownConditions;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What is known at one place of a host, said of the copies that a {@link Cutter} makes of its values. */
final class Context {
    private final HostValues values;
    private final List<Value> known;
    private final Analysis analysis;

    Context(Statement place, HostValues values) {
        this.values = values;
        this.known = KnownConditions.at(place, values);
        this.analysis = new Analysis(values, known);
    }

    /** The input with the narrower of its signed and unsigned ranges. Zero bits that the range leaves open become an assume. */
    Parameter describe(Value host, Variable input, List<Instruction> assumes) {
        if (!(input.type() instanceof Type.Int(int width)) || width == 1) {
            return Parameter.of(input);
        }
        BigInteger largest = tightest(host, Bound.Kind.UNSIGNED_MAX);
        BigInteger zeros = tightest(host, Bound.Kind.ZEROS).mod(BigInteger.ONE.shiftLeft(largest.bitLength()));
        if (zeros.signum() != 0) {
            Value masked = Instruction.of(Op.AND, input, Literal.of(input.type(), zeros));
            assumes.add(Instruction.assume(Instruction.compare(Relation.EQ, masked, Literal.of(input.type(), 0))));
        }
        BigInteger low = tightest(host, Bound.Kind.UNSIGNED_MIN);
        BigInteger span = largest.subtract(low);
        BigInteger signedLow = tightest(host, Bound.Kind.SIGNED_MIN);
        BigInteger signedSpan = tightest(host, Bound.Kind.SIGNED_MAX).subtract(signedLow);
        Literal from = Literal.of(input.type(), signedSpan.compareTo(span) < 0 ? signedLow : low);
        Literal to =
                Literal.of(input.type(), from.value().add(span.min(signedSpan)).add(BigInteger.ONE));
        return from.equals(to)
                ? Parameter.of(input)
                : new Parameter(input, Attributes.NONE.withRange(new Attributes.Range(from.value(), to.value())));
    }

    private BigInteger tightest(Value host, Bound.Kind kind) {
        return new Bound(host, kind, host, 0).tightest(host, analysis);
    }

    /** An assume for each known comparison of two copied values, or of a copied instruction with a constant. */
    List<Instruction> comparisons(Map<Value, Value> copies) {
        List<Instruction> assumes = new ArrayList<>();
        for (Value condition : known) {
            if (values.definition(condition) instanceof Instruction test
                    && test.detail() instanceof Relation relation
                    && copies.containsKey(test.operand(0))) {
                Value left = requireNonNull(copies.get(test.operand(0)));
                Value right = test.operand(1) instanceof Literal && (left instanceof Instruction || relation.isFloat())
                        ? test.operand(1)
                        : copies.get(test.operand(1));
                if (right != null) {
                    assumes.add(Instruction.assume(Instruction.compare(relation, left, right)));
                }
            }
        }
        return assumes;
    }
}

package dev.foldsmith.input;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Limits;
import dev.foldsmith.syntax.Token;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the bracketed notes that end a line of Souper's format. */
record SouperFacts(Cursor in) {
    /** What the notes say of the value, each as an {@code i1}. */
    List<Value> about(Value value) {
        List<Value> facts = new ArrayList<>();
        while (in.accept("(")) {
            String name = in.take(Token.Kind.WORD, "a fact");
            if (!name.equals("hasExternalUses")) {
                facts.add(fact(name, value));
                in.limitAhead(facts.size(), Limits.NESTING, "the number of facts about a value");
            }
            in.expect(")");
        }
        return facts;
    }

    /** The mask of the result's bits that matter, where the notes give one. */
    @Nullable
    Value demandedBits(Type type) {
        Value mask = null;
        while (in.accept("(")) {
            if (!in.accept("harvestedFromUse")) {
                in.expect("demandedBits");
                mask = Literal.of(type, new BigInteger(bits(type, "[01]+"), 2));
            }
            in.expect(")");
        }
        return mask;
    }

    private Value fact(String name, Value value) {
        Type type = value.type();
        if (!type.isInteger()) {
            throw in.malformed("the fact " + name + " needs an integer");
        }
        return switch (name) {
            case "nonZero" -> compare(Relation.NE, value, BigInteger.ZERO);
            case "negative" -> compare(Relation.SLT, value, BigInteger.ZERO);
            case "nonNegative" -> compare(Relation.SGE, value, BigInteger.ZERO);
            case "powerOfTwo" -> compare(Relation.EQ, Instruction.of(Op.CTPOP, value), BigInteger.ONE);
            case "knownBits" -> {
                String bits = bits(type, "[01x]+");
                Value known =
                        Literal.of(type, new BigInteger(bits.replace('0', '1').replace('x', '0'), 2));
                yield compare(
                        Relation.EQ, Instruction.of(Op.AND, value, known), new BigInteger(bits.replace('x', '0'), 2));
            }
            case "signBits" -> {
                in.expect("=");
                long copies = in.natural();
                if (copies < 1 || copies > type.bits()) {
                    throw in.malformed("signBits must be from 1 to " + type.bits());
                }
                BigInteger bound = BigInteger.ONE.shiftLeft(type.bits() - (int) copies);
                yield within(value, bound.negate(), bound);
            }
            case "range" -> {
                in.expect("=");
                in.expect("[");
                BigInteger low = SouperInstruction.number(in);
                in.expect(",");
                BigInteger high = SouperInstruction.number(in);
                in.expect(")");
                yield within(value, low, high);
            }
            default -> throw in.unsupported("Souper's fact " + name);
        };
    }

    private String bits(Type type, String alphabet) {
        in.expect("=");
        String bits = in.next().text();
        if (bits.length() != type.bits() || !bits.matches(alphabet)) {
            throw in.malformed("expected one digit for each bit of " + type);
        }
        return bits;
    }

    /** The range wraps around, and equal bounds stand for all values. */
    private static Value within(Value value, BigInteger low, BigInteger high) {
        Value offset = low.signum() == 0 ? value : Instruction.of(Op.SUB, value, Literal.of(value.type(), low));
        return compare(Relation.ULE, offset, high.subtract(low).subtract(BigInteger.ONE));
    }

    private static Value compare(Relation relation, Value value, BigInteger number) {
        return Instruction.compare(relation, value, Literal.of(value.type(), number));
    }
}

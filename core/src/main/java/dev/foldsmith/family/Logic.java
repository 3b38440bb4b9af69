package dev.foldsmith.family;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.Optional;
import java.util.stream.Stream;

/** The connectives on truth values, which IR writes either bitwise or, to stop poison, as a {@code select}. */
record Logic(boolean isAnd, boolean logical, Value left, Value right) {
    static Optional<Logic> of(Value value) {
        if (!(value instanceof Instruction node) || !isTruth(node)) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (node.op()) {
                    case AND, OR -> new Logic(node.op() == Op.AND, false, node.operand(0), node.operand(1));
                    case SELECT ->
                        !node.operand(0).type().equals(node.type())
                                ? null
                                : is(node.operand(2), 0)
                                        ? new Logic(true, true, node.operand(0), node.operand(1))
                                        : is(node.operand(1), -1)
                                                ? new Logic(false, true, node.operand(0), node.operand(2))
                                                : null;
                    default -> null;
                });
    }

    static boolean isTruth(Value value) {
        return value.type().scalar().equals(Type.BOOL);
    }

    /** Whether the value is this integer, in each lane. */
    static boolean is(Value value, long number) {
        return value.type().scalar().isInteger() && value.equals(number(value.type(), number));
    }

    static Value number(Type type, long number) {
        return Value.Aggregate.splat(type, Literal.of(type.scalar(), number));
    }

    static boolean isNot(Instruction node) {
        return node.op() == Op.XOR && is(node.operand(1), -1);
    }

    Logic dual() {
        return new Logic(!isAnd, logical, left, right);
    }

    Logic otherForm() {
        return new Logic(isAnd, !logical, left, right);
    }

    Logic commuted() {
        return new Logic(isAnd, logical, /* left= */ right, /* right= */ left);
    }

    Instruction value() {
        if (!logical) {
            return Instruction.of(isAnd ? Op.AND : Op.OR, left, right);
        }
        return isAnd
                ? Instruction.of(Op.SELECT, left, right, number(left.type(), 0))
                : Instruction.of(Op.SELECT, left, number(left.type(), -1), right);
    }

    /** The opposite of a truth value or of an extended one, with the negation pushed as far in as it is free. */
    static Optional<Value> negation(Value value) {
        if (value instanceof Instruction cast
                && (cast.op() == Op.ZEXT || cast.op() == Op.SEXT)
                && isTruth(cast.operand(0))) {
            return Optional.of(Instruction.cast(cast.op(), not(cast.operand(0)), cast.type()));
        }
        return isTruth(value) ? Optional.of(not(value)) : Optional.empty();
    }

    private static Value not(Value truth) {
        return freeNot(truth)
                .orElseGet(() -> of(truth)
                        .filter(both -> Stream.of(both.left, both.right)
                                .anyMatch(side -> side instanceof Instruction node && isNot(node)))
                        .map(Logic::deMorgan)
                        .orElseGet(() -> Instruction.not(truth)));
    }

    private Value deMorgan() {
        return new Logic(!isAnd, logical, not(left), not(right)).value();
    }

    private static Optional<Value> freeNot(Value truth) {
        if (is(truth, 0) || is(truth, -1)) {
            return Optional.of(number(truth.type(), is(truth, 0) ? -1 : 0));
        }
        if (!(truth instanceof Instruction node)) {
            return Optional.empty();
        } else if (node.detail() instanceof Relation relation) {
            return Optional.of(node.withDetail(relation.negated()));
        } else if (isNot(node)) {
            return Optional.of(node.operand(0));
        } else if (node.op() == Op.XOR) {
            return freeNot(node.operand(1))
                    .map(right -> (Value) Instruction.of(Op.XOR, node.operand(0), right))
                    .or(() -> freeNot(node.operand(0)).map(left -> Instruction.of(Op.XOR, left, node.operand(1))));
        }
        return of(node).filter(both ->
                        freeNot(both.left).isPresent() && freeNot(both.right).isPresent())
                .map(Logic::deMorgan);
    }
}

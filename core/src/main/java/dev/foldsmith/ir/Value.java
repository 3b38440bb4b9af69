package dev.foldsmith.ir;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operand. Instructions are equal by identity, all other values by content. */
public sealed interface Value
        permits Instruction, Literal, Variable, Value.Poison, Value.Undef, Value.Aggregate, Value.Global, Value.Sized {
    Type type();

    /** Whether the compiler knows this value: a literal, a symbolic constant, or pure arithmetic on them. */
    default boolean isConstant() {
        return switch (this) {
            case Variable variable -> variable.constant();
            case Aggregate aggregate -> aggregate.elements().stream().allMatch(Value::isConstant);
            case Global _ -> false;
            default -> true;
        };
    }

    /** The values that this one is made of. */
    default List<Value> operands() {
        return this instanceof Aggregate aggregate ? aggregate.elements() : List.of();
    }

    /** The constant {@code poison}. */
    record Poison(Type type) implements Value {}

    /** The constant {@code undef}. */
    record Undef(Type type) implements Value {}

    /** A vector, array or struct of constants, which may be symbolic. */
    record Aggregate(Type type, List<Value> elements) implements Value {
        /** The element in each lane of a vector type, or the element itself for a scalar type. */
        public static Value splat(Type type, Value element) {
            return type instanceof Type.Vector vector
                    ? new Aggregate(type, Collections.nCopies(vector.lanes(), element))
                    : element;
        }

        public boolean isSplat() {
            return type instanceof Type.Vector && elements.stream().allMatch(elements.getFirst()::equals);
        }
    }

    /** The address of a global variable. Only a constant one has known contents. */
    record Global(
            String name, Type content, long align, @Nullable Value constant) implements Value {
        @Override
        public Type type() {
            return Type.PTR;
        }
    }

    /** An integer that depends on the width of type {@code of}, zero-extended or truncated to {@code type}. */
    record Sized(Kind kind, Type of, Type type) implements Value {
        /** Which integer. */
        public enum Kind {
            WIDTH,
            SMIN,
            SMAX
        }

        /** The value, where both types are concrete. */
        public Literal resolve() {
            BigInteger sign = BigInteger.ONE.shiftLeft(of.bits() - 1);
            return Literal.of(
                    type,
                    switch (kind) {
                        case WIDTH -> BigInteger.valueOf(of.bits());
                        case SMIN -> sign;
                        case SMAX -> sign.subtract(BigInteger.ONE);
                    });
        }
    }
}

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

    /**
     * The address of a global variable.
     *
     * @param size in bytes. Unless the linkage is {@code DEFINED}, the variable may be larger.
     * @param unnamed whether the address is insignificant, so that it may equal another variable's
     * @param constant the bytes, where they are known and never change
     */
    record Global(
            String name,
            long size,
            long align,
            Linkage linkage,
            boolean readOnly,
            boolean unnamed,
            @Nullable Value constant)
            implements Value {
        /** What the linker may make of the variable. */
        public enum Linkage {
            DEFINED,
            DECLARED,
            /** Weak, link-once or common: any other definition, or an alias of another variable, may take its place. */
            REPLACEABLE,
            /** No variable, but a function. */
            FUNCTION
        }

        @Override
        public Type type() {
            return Type.PTR;
        }

        /** The address of a function, whose size is not known. */
        public static Global function(String name) {
            return new Global(name, 0, 1, Linkage.FUNCTION, true, false, null);
        }

        /** Whether another variable may have the same address. */
        public boolean isShareable() {
            return linkage == Linkage.REPLACEABLE || unnamed;
        }

        /** Whether the host's variable has all that a proof about this one alone may have used. */
        public boolean admits(Global host) {
            return name.equals(host.name)
                    && size == host.size
                    && align <= host.align
                    && (linkage != Linkage.DEFINED || host.linkage == Linkage.DEFINED)
                    && (!readOnly || host.readOnly)
                    && (constant == null || constant.equals(host.constant));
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

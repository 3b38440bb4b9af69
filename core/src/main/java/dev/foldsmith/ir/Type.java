package dev.foldsmith.ir;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/** An LLVM type, or a variable that stands for any integer or any float type. */
public sealed interface Type extends CommonTypes {
    /** The element of a vector, else this type. */
    default Type scalar() {
        return this instanceof Vector vector ? vector.element() : this;
    }

    /** This type's shape, scalar or vector, over another element. */
    default Type withScalar(Type element) {
        return this instanceof Vector vector ? new Vector(vector.lanes(), element) : element;
    }

    default boolean isInteger() {
        return this instanceof Int || (this instanceof Var variable && !variable.floating());
    }

    default boolean isFloat() {
        return this instanceof Fp || (this instanceof Var variable && variable.floating());
    }

    default boolean isNumber() {
        return isInteger() || isFloat();
    }

    /** The size in bits of a concrete integer, a float or a vector of them. */
    default int bits() {
        return switch (this) {
            case Int integer -> integer.width();
            case Fp fp -> 1 + fp.exponent() + fp.fraction();
            case Vector vector -> vector.lanes() * vector.element().bits();
            default -> throw new IllegalStateException(this + " has no fixed size in bits");
        };
    }

    /** The types of a vector's lanes, an array's elements or a struct's fields. */
    default List<Type> members() {
        return switch (this) {
            case Vector vector -> Collections.nCopies(vector.lanes(), vector.element());
            case Array array -> Collections.nCopies((int) array.length(), array.element());
            case Struct struct -> struct.fields();
            default -> List.of();
        };
    }

    /** The scalars that a value of this type consists of, in order. */
    default List<Type> leaves() {
        return switch (this) {
            case Vector _, None _ -> members();
            case Array _, Struct _ ->
                members().stream().flatMap(member -> member.leaves().stream()).toList();
            default -> List.of(this);
        };
    }

    /** This type with each scalar in it replaced. */
    default Type map(UnaryOperator<Type> scalars) {
        return switch (this) {
            case Vector vector -> new Vector(vector.lanes(), scalars.apply(vector.element()));
            case Array array -> new Array(array.length(), array.element().map(scalars));
            case Struct struct ->
                new Struct(
                        struct.fields().stream()
                                .map(field -> field.map(scalars))
                                .toList(),
                        struct.packed());
            default -> scalars.apply(this);
        };
    }

    /** An integer of any width. */
    record Int(int width) implements Type {
        // Written out for speed, as in Variable.
        @Override
        public boolean equals(Object other) {
            return other instanceof Int integer && width == integer.width;
        }

        @Override
        public int hashCode() {
            return width;
        }

        @Override
        public String toString() {
            return "i" + width;
        }
    }

    /** An IEEE 754 binary format, by the bits of its fields. The search also uses tiny ones that LLVM lacks. */
    record Fp(int exponent, int fraction) implements Type {
        public int bias() {
            return (1 << (exponent - 1)) - 1;
        }

        /** The bits of the nearest value. A NaN keeps the top of its payload. */
        public long encode(double value) {
            long raw = Double.doubleToRawLongBits(value);
            long sign = (raw >>> 63) << (exponent + fraction);
            long infinity = ((1L << exponent) - 1) << fraction;
            if (Double.isNaN(value)) {
                long payload = (raw & ((1L << 52) - 1)) >>> (52 - fraction);
                return sign | infinity | (payload == 0 ? 1L << (fraction - 1) : payload);
            }
            int power = Math.max(Math.getExponent(value), 1 - bias());
            if (power > bias()) {
                return sign | infinity;
            }
            long significand = (long) Math.rint(Math.scalb(Math.abs(value), fraction - power));
            return sign | (((long) (power + bias() - 1) << fraction) + significand);
        }

        /** The value of the bits, exactly. */
        public double decode(long bits) {
            long sign = ((bits >>> (exponent + fraction)) & 1) << 63;
            int field = (int) (bits >>> fraction) & ((1 << exponent) - 1);
            long low = bits & ((1L << fraction) - 1);
            if (field == (1 << exponent) - 1) {
                return Double.longBitsToDouble(sign | (0x7FFL << 52) | (low << (52 - fraction)));
            }
            long significand = field == 0 ? low : low | (1L << fraction);
            double magnitude = Math.scalb((double) significand, Math.max(field, 1) - bias() - fraction);
            return sign == 0 ? magnitude : -magnitude;
        }

        @Override
        public String toString() {
            return switch (fraction) {
                case 7 -> "bfloat";
                case 10 -> "half";
                case 23 -> "float";
                case 52 -> "double";
                default -> "e" + exponent + "m" + fraction;
            };
        }
    }

    /** A width variable such as {@code iW1}, or a precision variable such as {@code fP}. */
    record Var(String name, boolean floating) implements Type {
        /** The variable of that name which may stand for the type. */
        public static Var of(String name, Type example) {
            return new Var(name, example.isFloat());
        }

        /** The conventional variable for the type at an index among so many of its sort: W, or W1, W2 and so on. */
        public static Var numbered(Type example, int index, int count) {
            return of((example.isFloat() ? "P" : "W") + (count == 1 ? "" : String.valueOf(index + 1)), example);
        }

        @Override
        public String toString() {
            return (floating() ? "f" : "i") + name;
        }
    }

    /** A pointer in the default address space. */
    record Ptr() implements Type {
        @Override
        public String toString() {
            return "ptr";
        }
    }

    /** A fixed vector. */
    record Vector(int lanes, Type element) implements Type {
        @Override
        public String toString() {
            return "<" + lanes + " x " + element + ">";
        }
    }

    /** An array. */
    record Array(long length, Type element) implements Type {
        @Override
        public String toString() {
            return "[" + length + " x " + element + "]";
        }
    }

    /** A literal struct. */
    record Struct(List<Type> fields, boolean packed) implements Type {
        @Override
        public String toString() {
            String inner = fields.stream().map(Type::toString).collect(joining(", ", "{ ", " }"));
            return packed ? "<" + inner + ">" : inner;
        }
    }

    /** The type of an instruction that has no result. */
    record None() implements Type {
        @Override
        public String toString() {
            return "void";
        }
    }
}

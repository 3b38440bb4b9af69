package dev.foldsmith.asm.isa;

import dev.foldsmith.term.Term;
import org.jspecify.annotations.Nullable;

/**
 * A load or a store.
 *
 * @param insn the place of its instruction in the sequence
 * @param stored absent for a load
 */
public record MemoryAccess(int insn, Span span, @Nullable Term stored) {
    public boolean isStore() {
        return stored != null;
    }

    /** Some bytes of memory in a row. Addresses wrap. */
    public record Span(Term address, int bytes) {
        private static boolean hasOffset(Term address) {
            return address.kind() == Term.Kind.ADD && address.arg(1).isConstant();
        }

        /** The address without the constant that is added last. */
        public Term base() {
            return hasOffset(address) ? address.arg(0) : address;
        }

        public long offset() {
            return hasOffset(address) ? address.arg(1).value().longValue() : 0;
        }

        /** How far this lies above the other. It is a constant where both have one base. */
        public Term above(Span other) {
            return base().sub(other.base()).add(offset() - other.offset());
        }

        public Term contains(Span other, int index) {
            Term distance = other.above(this).add(index);
            return distance.ult(distance.like(bytes));
        }

        /** Whether the terms show that all of the other lies within. */
        public boolean plainlyContains(Span other) {
            long distance = other.offset() - offset();
            return base() == other.base() && distance >= 0 && distance <= bytes - other.bytes;
        }

        public Term overlaps(Span other) {
            return contains(other, 0).or(other.contains(this, 0));
        }
    }
}

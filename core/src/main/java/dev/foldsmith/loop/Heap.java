package dev.foldsmith.loop;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Piecewise;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Memory after some accesses, over unknown contents. It is a map from addresses to cells of one size, which every access of
 * the pair covers whole, and so is aligned to.
 */
record Heap(Start start, List<Access> accesses) {
    /** An access of one cell, through a pointer that comes from the base. */
    record Access(Term guard, Term address, @Nullable Lane written, Value base, List<String> tags) {
        /** Whether making this one gives the right to make the other, wherever both happen at one address. */
        boolean covers(Access other) {
            boolean exact = other.written != null || !other.tags.isEmpty();
            return base.equals(other.base)
                    && tags.containsAll(other.tags)
                    && (!exact || (written == null) == (other.written == null));
        }
    }

    /** What memory holds before the accesses. Both functions share it. */
    static final class Start {
        final Map<Term, Lane> cells = new LinkedHashMap<>();
        private final Layout layout;
        private final int cellBytes;
        private final UnaryOperator<Term> canonical;
        private final Map<List<Term>, Term> agreements = new HashMap<>();

        Start(Layout layout, int cellBytes, UnaryOperator<Term> canonical) {
            this.layout = layout;
            this.cellBytes = cellBytes;
            this.canonical = canonical;
        }

        Heap untouched() {
            return new Heap(this, List.of());
        }

        private Lane cell(Term address) {
            Terms terms = address.owner();
            return cells.computeIfAbsent(
                    address, _ -> Piecewise.lane(terms.variable(Byte.SIZE * cellBytes), terms.flag(), null));
        }

        /** That cells with equal addresses are equal. */
        List<Term> consistency() {
            List<Term> facts = new ArrayList<>();
            cells.forEach((address, cell) -> cells.forEach((other, theirs) -> {
                if (address.id() < other.id()) {
                    facts.add(agreements.computeIfAbsent(
                            List.of(address, other),
                            _ -> canonical
                                    .apply(address.eq(other))
                                    .implies(cell.bits()
                                            .eq(theirs.bits())
                                            .and(cell.poison().eq(theirs.poison())))));
                }
            }));
            return facts;
        }
    }

    /** The largest cell that suits the pair. */
    static int cellBytes(Pair pair) {
        int bytes = Long.BYTES;
        for (Instruction each : pair.instructions()) {
            if (each.op() == Op.LOAD || each.op() == Op.STORE) {
                Type scalar = accessed(each).scalar();
                if (!scalar.isNumber() || scalar.bits() % Byte.SIZE != 0) {
                    throw Refusal.unsupported(0, "induction over an access of " + accessed(each));
                }
                bytes = Math.min(
                        bytes,
                        Math.min(
                                Integer.lowestOneBit(scalar.bits() / Byte.SIZE),
                                each.numbers().getFirst()));
            }
        }
        return bytes;
    }

    private static Type accessed(Instruction access) {
        return access.op() == Op.LOAD ? access.type() : access.operand(0).type();
    }

    List<Access> writes() {
        return accesses.stream().filter(each -> each.written() != null).toList();
    }

    Lane read(Term address) {
        Lane cell = start.cell(address);
        for (Access access : accesses) {
            Lane value = access.written();
            if (value != null) {
                Term hit = access.guard()
                        .and(start.canonical.apply(access.address().eq(address)));
                cell = Piecewise.lane(hit.ite(value.bits(), cell.bits()), hit.ite(value.poison(), cell.poison()), null);
            }
        }
        return cell;
    }

    /** Makes a load or a store, adds its cells to the accesses, and gives what a load reads. */
    List<Lane> access(Instruction instruction, List<List<Lane>> operands, Term guard, Value base) {
        Type type = accessed(instruction);
        int cellBits = Byte.SIZE * start.cellBytes;
        int parts = type.scalar().bits() / cellBits;
        List<String> tags =
                instruction.resultAttributes().texts(Annotation.Kind.ALIASING).toList();
        List<Lane> loaded = new ArrayList<>();
        for (int lane = 0; lane < type.leaves().size(); lane++) {
            List<Lane> cells = new ArrayList<>();
            for (int significance = parts - 1; significance >= 0; significance--) {
                long index = (long) lane * parts + (start.layout.bigEndian() ? parts - 1 - significance : significance);
                Term address = start.canonical.apply(
                        operands.getLast().getFirst().bits().add(index * start.cellBytes));
                Lane written = null;
                if (instruction.op() == Op.LOAD) {
                    cells.add(read(address));
                } else {
                    Lane value = operands.getFirst().get(lane);
                    written = Piecewise.lane(
                            value.bits().extract(significance * cellBits, cellBits), value.poison(), null);
                }
                accesses.add(new Access(guard, address, written, base, tags));
            }
            cells.stream()
                    .reduce((high, low) -> Piecewise.lane(
                            high.bits().concat(low.bits()), high.poison().or(low.poison()), null))
                    .ifPresent(loaded::add);
        }
        return loaded;
    }

    /** A copy that can take further accesses. */
    Heap continued() {
        return new Heap(start, new ArrayList<>(accesses));
    }
}

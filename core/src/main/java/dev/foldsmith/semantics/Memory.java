package dev.foldsmith.semantics;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One function's memory, as the guarded writes made so far over what the environment held. Stack objects lie in an
 * address space of their own, which no call touches and no caller sees.
 */
final class Memory {
    /** Each byte of a memset or memcpy is a write of its own, and reads cost their number times that. */
    private static final int MAX_BLOCK_BYTES = 256;

    /** With the limit on instructions, all slots then fit below the addresses' sign bit. */
    private static final int MAX_SLOT_BYTES = 1 << 24;

    private final Environment environment;
    private final Contents contents;
    private final Terms terms;
    private final Doubts doubts;
    private final boolean target;
    private final List<Write> writes = new ArrayList<>();
    private final Map<List<Term>, Integer> reads = new HashMap<>();
    private long stack = 1L << 12;
    private boolean storedPointer;
    private boolean storedNumber;

    /** When an instruction runs, and how many calls have been made by then. */
    record Moment(Term guard, Term time) {}

    private sealed interface Write {}

    private record Stored(Term guard, Term local, Term address, Cell value) implements Write {}

    private record Clobber(Moment end) implements Write {}

    Memory(Environment environment, Contents contents, Doubts doubts, boolean target) {
        this.environment = environment;
        this.contents = contents;
        this.terms = environment.terms();
        this.doubts = doubts;
        this.target = target;
    }

    /** How many writes there have been, which names the present state. */
    int state() {
        return writes.size();
    }

    /** A slot is aligned no better than it asks, and may be aligned no worse. */
    Lane allocate(Term size, int align) {
        stack = Math.ceilDiv(stack, 2L * align) * 2 * align + align;
        Term start = terms.constant(environment.layout().pointerBits(), stack);
        stack += size(size, MAX_SLOT_BYTES);
        if (Long.SIZE - Long.numberOfLeadingZeros(stack) >= start.width()) {
            throw Refusal.unsupported(0, "a stack that fills half of the address space");
        }
        return new Lane(start, terms.truth(false), start, environment.forEver(start, start.like(stack), true));
    }

    private static int size(Term size, int limit) {
        if (!size.isConstant() || size.value().compareTo(BigInteger.valueOf(limit)) > 0) {
            throw Refusal.unsupported(0, "a block of memory whose size is symbolic or above " + limit + " bytes");
        }
        return size.value().intValue();
    }

    static int blockSize(Term length) {
        return size(length, MAX_BLOCK_BYTES);
    }

    /** An opaque call, which has just ended, may have written anything but the stack. */
    void clobber(Moment end) {
        writes.add(new Clobber(end));
    }

    /** When an access of so many bytes is undefined. */
    Term faults(Lane pointer, Term time, long bytes, long align, boolean writing) {
        Term address = pointer.bits();
        Region object = environment.regionOf(pointer);
        Term inside = Addresses.inside(object, address)
                .and(address.like(bytes).ule(object.high().sub(address)));
        Term aligned = pointer.isAligned(align);
        return pointer.poison()
                .or(inside.and(aligned).and(object.isLiveAt(time)).not())
                .or(writing ? isReadOnly(object).and(object.local().not()) : terms.truth(false));
    }

    private Term isReadOnly(Region object) {
        Term readOnly = environment.lookUp("read-only", 0, object.low(), object.life());
        for (Map.Entry<Value.Global, Lane> global : environment.globals().entrySet()) {
            readOnly = object.sameObject(environment.regionOf(global.getValue()))
                    .ite(terms.truth(global.getKey().readOnly()), readOnly);
        }
        return readOnly;
    }

    /** The byte that a caller or a callee would see in a state. */
    Cell visible(int state, Term address) {
        return cell(state, terms.truth(false), address, contents.hasPointers(), terms.constant(8, 0));
    }

    /** An uninitialized byte of the stack is taken as poison in a target, and as zero in a source. */
    private Cell cell(int state, Term local, Term address, boolean withRegion, Term difference) {
        Cell zero = Cell.of(terms.constant(8, 0), terms.truth(target));
        Cell blank = new Cell(zero.bits(), zero.poison(), zero.format(), terms.truth(true), null);
        boolean outside = !local.isOnesConstant();
        Cell cell = outside
                ? blank.or(local, contents.unknown(environment.start(), address, withRegion, difference))
                : blank;
        for (Write write : writes.subList(0, state)) {
            cell = switch (write) {
                case Stored(Term guard, Term where, Term at, Cell value) ->
                    value.or(guard.and(where.eq(local)).and(at.eq(address)), cell);
                case Clobber(Moment end) ->
                    outside
                            ? contents.unknown(end.time(), address, withRegion, difference)
                                    .or(end.guard().and(local.not()), cell)
                            : cell;
            };
        }
        return outside ? contents.orConstant(cell, local, address, withRegion, difference) : cell;
    }

    private Cell read(Moment now, Lane pointer, long offset, boolean withRegion) {
        Term address = pointer.bits().add(offset);
        Term local = environment.regionOf(pointer).local();
        Term difference = target
                ? contents.targetDifference(now.guard().and(local.not()), now.time(), address)
                : contents.sourceDifference(
                        reads.merge(List.of(now.time(), address), 1, Integer::sum) - 1, now.time(), address);
        Cell cell = cell(state(), local, address, withRegion, difference);
        doubts.add("memory is read that is uninitialized or undef", now.guard().and(cell.undef()));
        return cell;
    }

    private int scalarBytes(Type type) {
        if (type instanceof Type.Struct
                || type instanceof Type.Array
                || (environment.layout().bits(type.scalar()) % 8 != 0 && type instanceof Type.Vector)) {
            throw Refusal.unsupported(0, "a load or store of " + type);
        }
        return environment.layout().storeSize(type.scalar());
    }

    /** With {@code noundef}, a byte that is undef counts as poison, since both are undefined there. */
    List<Lane> load(Moment now, Lane pointer, Type type, boolean noundef) {
        int bytes = scalarBytes(type);
        boolean isPointer = type.scalar() instanceof Type.Ptr;
        if (isPointer ? storedNumber : storedPointer) {
            throw Refusal.unsupported(0, "a load that may read a pointer as a number, or a number as a pointer");
        }
        List<Lane> lanes = new ArrayList<>();
        for (int lane = 0; lane < type.leaves().size(); lane++) {
            List<Cell> cells = new ArrayList<>();
            for (int i = 0; i < bytes; i++) {
                cells.add(read(now, pointer, (long) lane * bytes + i, isPointer && (i == 0 || contents.hasPointers())));
            }
            lanes.add(scalar(cells, type.scalar()).poisonedIf(noundef ? any(cells, Cell::undef) : terms.truth(false)));
        }
        return lanes;
    }

    private Lane scalar(List<Cell> cells, Type type) {
        Term whole = (environment.layout().bigEndian() ? cells : cells.reversed())
                .stream().map(Cell::bits).reduce(Term::concat).orElseThrow();
        Term bits = whole.resize(environment.layout().bits(type));
        Term poison = any(cells, Cell::poison).or(bits.resize(whole.width()).ne(whole));
        Term foreign = terms.truth(false);
        for (int i = 0; contents.hasFormats() && i < cells.size(); i++) {
            foreign = foreign.or(cells.get(i).format().ne(Cell.format(type, i, bits)));
        }
        Region held = cells.getFirst().object();
        if (type instanceof Type.Ptr && contents.hasFormats()) {
            Term isNull =
                    bits.isZero().and(any(cells, cell -> cell.isPlain().not()).not());
            Term mixed =
                    any(cells, cell -> differ(cell.object(), cells.getFirst().object()));
            foreign = foreign.or(mixed).and(isNull.not());
            held = Region.either(mixed.or(isNull.and(contents.punning().not())), null, held);
        }
        return new Lane(
                bits,
                poison.or(foreign.and(contents.punning().not())),
                bits,
                held == null ? null : environment.admitted(held, bits));
    }

    private Term differ(@Nullable Region one, @Nullable Region other) {
        return one == null || other == null
                ? terms.truth(false)
                : one.same(other).not();
    }

    private Term any(List<Cell> cells, java.util.function.Function<Cell, Term> trait) {
        return cells.stream().map(trait).reduce(terms.truth(false), Term::or);
    }

    void store(Moment now, Lane pointer, Type type, List<Lane> lanes) {
        int bytes = scalarBytes(type);
        storedPointer |= type.scalar() instanceof Type.Ptr;
        storedNumber |= !(type.scalar() instanceof Type.Ptr);
        for (int lane = 0; lane < lanes.size(); lane++) {
            Lane value = lanes.get(lane);
            for (int i = 0; i < bytes; i++) {
                int significance = environment.layout().bigEndian() ? bytes - 1 - i : i;
                Term bits = value.bits().resize(8 * bytes).extract(8 * significance, 8);
                Term format = contents.hasFormats()
                        ? Cell.format(type.scalar(), i, value.bits())
                        : terms.constant(Cell.FORMAT_BITS, 0);
                Cell cell = new Cell(bits, value.poison(), format, terms.truth(false), value.object());
                write(now, pointer, (long) lane * bytes + i, cell);
            }
        }
    }

    void set(Moment now, Lane to, Lane value, int bytes) {
        fill(now, to, Collections.nCopies(bytes, Cell.of(value.bits(), value.poison())));
    }

    void copy(Moment now, Lane to, Lane from, int bytes) {
        fill(
                now,
                to,
                IntStream.range(0, bytes)
                        .mapToObj(i -> read(now, from, i, true))
                        .toList());
    }

    private void fill(Moment now, Lane to, List<Cell> cells) {
        storedNumber = true;
        for (int i = 0; i < cells.size(); i++) {
            write(now, to, i, cells.get(i));
        }
    }

    private void write(Moment now, Lane pointer, long offset, Cell value) {
        Term local = environment.regionOf(pointer).local();
        writes.add(new Stored(now.guard(), local, pointer.bits().add(offset), value));
    }
}

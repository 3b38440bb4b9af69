package dev.foldsmith.semantics;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One function's memory, as the guarded writes made so far over what the environment held. Stack slots whose
 * addresses do not show lie in an address space of their own, which no call touches and no caller sees.
 */
final class Memory {
    /** Each byte of a memset or memcpy is a write of its own, and reads cost their number times that. */
    static final int MAX_BLOCK_BYTES = 256;

    /** With the limit on instructions, all slots then fit below the addresses' sign bit. */
    private static final int MAX_SLOT_BYTES = 1 << 24;

    /** The stack starts well above null. */
    private static final int STACK_START_BITS = 12;

    private final Environment environment;
    private final Contents contents;
    private final Terms terms;
    private final Doubts doubts;
    private final boolean target;
    private final List<Write> writes = new ArrayList<>();
    private final Map<List<Term>, Integer> reads = new HashMap<>();
    private final ExposedSlots slots;
    private final Lifetimes lifetimes;
    private long stack;

    /** For each store of a pointer, and of a number, whether it went to the stack. */
    private final Set<Term> storedPointers = new HashSet<>();

    private final Set<Term> storedNumbers = new HashSet<>();

    /** When an instruction runs, and how many calls had been made when the last one that may write ended. */
    record Moment(Term guard, Term time) {}

    private sealed interface Write {}

    private record Stored(Term guard, Term local, Term address, Cell value) implements Write {}

    private record Clobber(Moment end, UnaryOperator<Term> reaches) implements Write {}

    /** Makes bytes uninitialized. One thing that they may then be is what they were, unless that is poison. */
    private record Blank(Term guard, Region bytes, boolean keeps) implements Write {}

    Memory(Environment environment, Contents contents, ExposedSlots slots, Doubts doubts, boolean target) {
        this.slots = slots;
        this.lifetimes = new Lifetimes(environment.terms());
        this.stack = 1L << Math.clamp(environment.layout().indexBits() - 4L, 0, STACK_START_BITS);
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

    Lifetimes lifetimes() {
        return lifetimes;
    }

    Lane allocate(Instruction slot, Term size, Term reached) {
        Optional<Region> exposed = slots.objectOf(slot, target);
        exposed.ifPresent(object -> writes.add(new Blank(reached, object, false)));
        Region object = exposed.orElseGet(() -> push(size, slot.numbers().getFirst()));
        return Lane.of(object.low()).into(object);
    }

    /** A lifetime marker, which leaves the slot uninitialized. */
    void mark(Term reached, Region slot, boolean starts) {
        boolean keeps = environment.refutes() ? target : starts && !target;
        doubts.add(
                "a live stack slot starts again",
                reached.and(terms.truth(keeps && !target))
                        .and(lifetimes.isDead(slot).not()));
        lifetimes.set(slot, reached, !starts);
        writes.add(new Blank(reached, slot, keeps));
    }

    /** A store of {@code undef}. */
    void erase(Moment now, Lane pointer, int bytes) {
        Term local = environment.regionOf(pointer).local();
        for (int i = 0; i < bytes; i++) {
            writes.add(new Stored(now.guard(), local, pointer.bits().add(i), Cell.erased(terms.truth(target))));
        }
    }

    /** A slot is aligned no better than it asks, and may be aligned no worse. */
    private Region push(Term size, int align) {
        stack = Math.ceilDiv(stack, 2L * align) * 2 * align + align;
        Term start = terms.constant(environment.layout().pointerBits(), stack);
        stack += size(size, MAX_SLOT_BYTES);
        if (!environment.layout().fits(stack)) {
            throw Refusal.unsupported(0, "a stack that fills half of the address space");
        }
        return environment.forEver(start, start.like(stack), true);
    }

    static int size(Term size, int limit) {
        if (!size.isConstant() || size.value().compareTo(BigInteger.valueOf(limit)) > 0) {
            throw Refusal.unsupported(0, "a block of memory whose size is symbolic or above " + limit + " bytes");
        }
        return size.value().intValue();
    }

    static int blockSize(Term length) {
        return size(length, MAX_BLOCK_BYTES);
    }

    /** An opaque call, which has just ended, may have written the addresses that pass the test. */
    void clobber(Moment end, UnaryOperator<Term> reaches) {
        writes.add(new Clobber(end, address -> reaches.apply(address).and(slots.letCalleeReach(address))));
    }

    /** When an access of so many bytes is undefined. Reading a dead slot is so for Alive2, and gives poison for LangRef. */
    Term faults(Lane pointer, Term time, Term bytes, long align, boolean writing) {
        Term address = pointer.bits();
        Region object = environment.regionOf(pointer);
        int width = Math.max(bytes.width(), address.width());
        Term inside = Addresses.inside(object, address)
                .and(bytes.resize(width).ule(object.high().sub(address).resize(width)));
        Term dead = lifetimes.isDead(object);
        doubts.add("a dead stack slot is read", writing ? terms.truth(false) : dead);
        Term aligned = pointer.isAligned(align);
        return pointer.poison()
                .or(writing || target ? dead : terms.truth(false))
                .or(inside.and(aligned).and(object.isLiveAt(time)).not())
                .or(writing ? isReadOnly(object).and(object.local().not()) : terms.truth(false));
    }

    /** A number of bytes, as wide as an address where it fits. */
    Term length(long bytes) {
        return terms.constant(
                environment.layout().fits(bytes) ? environment.layout().pointerBits() : Long.SIZE, bytes);
    }

    private Term isReadOnly(Region object) {
        Term readOnly = environment
                .lookUp("read-only", 0, object.low(), object.life())
                .and(environment.isSlot(object).not());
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

    /** For a proof, a target reads an uninitialized byte as poison and a source as zero. For a refutation it is the reverse. */
    private Cell blank() {
        return environment.refutes()
                ? Cell.of(terms.constant(8, 0), terms.truth(!target))
                : Cell.blank(terms.truth(target));
    }

    /** Where callees leave a slot alone, as for Alive2, its bytes also start as poison. */
    private Cell blank(Region slot) {
        return target || environment.refutes() || slot.local().isOnesConstant()
                ? blank()
                : Cell.blank(slots.areUsedByCallees().not());
    }

    private Cell cell(int state, Term local, Term address, boolean withRegion, Term difference) {
        Cell blank = blank();
        boolean outside = !local.isOnesConstant();
        Cell cell = outside
                ? blank.or(local, contents.unknown(environment.start(), address, withRegion, difference))
                : blank;
        for (Write write : writes.subList(0, state)) {
            cell = switch (write) {
                case Stored(Term guard, Term where, Term at, Cell value) ->
                    value.or(guard.and(where.eq(local)).and(at.eq(address)), cell);
                case Blank(Term guard, Region bytes, boolean keeps) ->
                    blank(bytes)
                            .or(
                                    guard.and(bytes.local().eq(local))
                                            .and(bytes.contains(address))
                                            .and(keeps ? cell.poison() : terms.truth(true)),
                                    cell);
                case Clobber(Moment end, UnaryOperator<Term> reaches) ->
                    outside
                            ? contents.unknown(end.time(), address, withRegion, difference)
                                    .or(end.guard().and(local.not()).and(reaches.apply(address)), cell)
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
        Term local = environment.regionOf(pointer).local();
        if ((isPointer ? storedNumbers : storedPointers)
                .stream().anyMatch(other -> !other.eq(local).isZeroConstant())) {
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

    /** A byte as the C library reads it. */
    Cell character(Moment now, Lane pointer, int offset) {
        Cell cell = read(now, pointer, offset, false);
        doubts.add(
                "the C library reads a byte of a pointer or of an odd-sized integer",
                now.guard().and(cell.format().isNonZero()));
        return cell;
    }

    /** The same as an {@code i8}, which for Alive2 is poison unless it is of a number. */
    Lane number(Cell character) {
        return scalar(List.of(character), Type.I8);
    }

    /** Whether Alive2 cannot compare the two, as one is of a pointer and the other is not. */
    Term areUnlike(Cell one, Cell other) {
        return one.isOfPointer()
                .ne(other.isOfPointer())
                .and(one.bits().isNonZero())
                .and(other.bits().isNonZero())
                .and(contents.punning().not());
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
            held = Region.either(mixed.or(isNull.and(contents.punning().not())), environment.nullObject(), held);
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
        (type.scalar() instanceof Type.Ptr ? storedPointers : storedNumbers)
                .add(environment.regionOf(pointer).local());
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
        storedNumbers.add(environment.regionOf(to).local());
        for (int i = 0; i < cells.size(); i++) {
            write(now, to, i, cells.get(i));
        }
    }

    private void write(Moment now, Lane pointer, long offset, Cell value) {
        Term local = environment.regionOf(pointer).local();
        writes.add(new Stored(now.guard(), local, pointer.bits().add(offset), value));
    }
}

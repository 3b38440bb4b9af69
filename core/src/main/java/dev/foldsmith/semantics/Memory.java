package dev.foldsmith.semantics;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One function's memory, as the guarded writes made so far over what the environment held. Stack objects lie in an
 * address space of their own, which no call touches and no caller sees.
 */
final class Memory {
    private static final int MAX_BLOCK_BYTES = 256;

    private final Environment environment;
    private final Terms terms;
    private final List<Write> writes = new ArrayList<>();
    private final List<Clobber> calls = new ArrayList<>();
    private final boolean uninitializedIsPoison;
    private long stack = 1L << 12;
    private boolean storedPointer;
    private boolean storedNumber;

    private sealed interface Write {}

    private record Stored(Term guard, Term local, Term address, Lane value) implements Write {}

    private record Clobber(Term guard, String call) implements Write {}

    Memory(Environment environment, boolean uninitializedIsPoison) {
        this.environment = environment;
        this.terms = environment.terms();
        this.uninitializedIsPoison = uninitializedIsPoison;
    }

    boolean isUntouched() {
        return writes.isEmpty();
    }

    Lane allocate(Term size, int align) {
        stack = Math.ceilDiv(stack, 2L * align) * 2 * align + align;
        Term start = terms.constant(environment.layout().pointerBits(), stack);
        stack += size(size, 1 << 24);
        return new Lane(start, terms.truth(false), start, new Lane.Region(start, start.like(stack), terms.truth(true)));
    }

    private static int size(Term size, int limit) {
        if (!size.isConstant() || size.value().compareTo(BigInteger.valueOf(limit)) > 0) {
            throw Refusal.unsupported(0, "a block of memory whose size is symbolic or above " + limit + " bytes");
        }
        return size.value().intValue();
    }

    /** An opaque call may write or free anything but the stack. */
    void clobber(Term guard, String call) {
        calls.add(new Clobber(guard, call));
        writes.add(calls.getLast());
    }

    /** When an access of so many bytes is undefined. */
    Term faults(Lane pointer, long bytes, long align, boolean writing) {
        Term address = pointer.bits();
        Lane.Region object = pointer.region();
        Term inside = object.low()
                .ule(address)
                .and(address.ule(object.high()))
                .and(address.like(bytes).ule(object.high().sub(address)));
        Term barred = writing ? environment.lookUp("read-only", 1, object.low()) : terms.truth(false);
        for (Map.Entry<Value.Global, Lane> global : environment.globals().entrySet()) {
            if (writing) {
                barred = object.same(global.getValue().region())
                        .ite(terms.truth(global.getKey().constant() != null), barred);
            }
        }
        for (Clobber call : calls) {
            barred = barred.or(call.guard().and(environment.lookUp("freed by " + call.call(), 1, object.low())));
        }
        Term aligned = address.and(address.like(align - 1)).isZero();
        return pointer.poison()
                .or(inside.and(aligned).not())
                .or(barred.and(object.local().not()));
    }

    /** The byte that a caller would see, with its provenance if pointers matter. */
    Lane visible(Term address, boolean pointer) {
        return read(terms.truth(false), address, pointer);
    }

    private Lane read(Term local, Term address, boolean pointer) {
        Lane blank = Lane.of(terms.constant(8, 0), terms.truth(uninitializedIsPoison));
        Lane value = local.isOnesConstant() ? blank : blank.or(local, unknownByte("start", address, pointer));
        for (Write write : writes) {
            value = switch (write) {
                case Stored stored ->
                    stored.value()
                            .or(
                                    stored.guard()
                                            .and(stored.local().eq(local))
                                            .and(stored.address().eq(address)),
                                    value);
                case Clobber call ->
                    local.isOnesConstant()
                            ? value
                            : unknownByte(call.call(), address, pointer)
                                    .or(call.guard().and(local.not()), value);
            };
        }
        for (Map.Entry<Value.Global, Lane> global : environment.globals().entrySet()) {
            Value contents = global.getKey().constant();
            Term offset = address.sub(global.getValue().bits());
            for (int i = 0; contents != null && i < contents.operands().size(); i++) {
                if (contents.operands().get(i) instanceof Literal known) {
                    value = Lane.of(terms.constant(8, known.bits()))
                            .or(local.not().and(offset.eq(offset.like(i))), value);
                }
            }
        }
        return value;
    }

    private Lane unknownByte(String epoch, Term address, boolean pointer) {
        Term bits = environment.lookUp("byte at " + epoch, 8, address);
        Lane.Region object = !pointer
                ? null
                : new Lane.Region(
                        environment.lookUp("low at " + epoch, address.width(), address),
                        environment.lookUp("high at " + epoch, address.width(), address),
                        terms.truth(false));
        return new Lane(bits, environment.lookUp("poison at " + epoch, 1, address), bits, object);
    }

    private int laneBytes(Type type) {
        int bits = environment.layout().bits(type.leaves().getFirst());
        if (type instanceof Type.Struct
                || type instanceof Type.Array
                || (bits % 8 != 0 && type instanceof Type.Vector)) {
            throw Refusal.unsupported(0, "a load or store of " + type);
        }
        return (bits + 7) / 8;
    }

    private int significance(int index, int bytes) {
        return environment.layout().bigEndian() ? bytes - 1 - index : index;
    }

    List<Lane> load(Lane pointer, Type type, Step step) {
        int bytes = laneBytes(type);
        int width = environment.layout().bits(type.scalar());
        boolean isPointer = type.scalar() instanceof Type.Ptr;
        if (isPointer ? storedNumber : storedPointer) {
            throw Refusal.unsupported(0, "a load that may read a pointer as a number, or a number as a pointer");
        }
        List<Lane> lanes = new ArrayList<>();
        for (int lane = 0; lane < type.leaves().size(); lane++) {
            Lane[] parts = new Lane[bytes];
            for (int i = 0; i < bytes; i++) {
                parts[bytes - 1 - significance(i, bytes)] = read(
                        pointer.region().local(), pointer.bits().add((long) lane * bytes + i), isPointer && i == 0);
            }
            Term bits =
                    Arrays.stream(parts).map(Lane::bits).reduce(Term::concat).orElseThrow();
            Term poison =
                    Arrays.stream(parts).map(Lane::poison).reduce(Term::or).orElseThrow();
            Lane.Region held = parts[bytes - 1 - significance(0, bytes)].object();
            if (!pointer.region().local().isZeroConstant() && (poison.isOnesConstant() || bits.isZeroConstant())) {
                step.approximate("a load from a stack slot that may be uninitialized");
            }
            lanes.add(
                    width < bits.width()
                            ? Lane.of(
                                    bits.resize(width),
                                    poison.or(bits.resize(width)
                                            .resize(bits.width())
                                            .ne(bits)))
                            : new Lane(
                                    bits,
                                    poison,
                                    bits,
                                    isPointer && held != null ? environment.object(held.low(), held.high()) : null));
        }
        return lanes;
    }

    void store(Term guard, Lane pointer, Type type, List<Lane> lanes) {
        int bytes = laneBytes(type);
        storedPointer |= type.scalar() instanceof Type.Ptr;
        storedNumber |= !(type.scalar() instanceof Type.Ptr);
        for (int lane = 0; lane < lanes.size(); lane++) {
            Lane value = lanes.get(lane);
            for (int i = 0; i < bytes; i++) {
                Term bits = value.bits().resize(8 * bytes).extract(8 * significance(i, bytes), 8);
                write(guard, pointer, (long) lane * bytes + i, new Lane(bits, value.poison(), bits, value.object()));
            }
        }
    }

    private void write(Term guard, Lane pointer, long offset, Lane value) {
        writes.add(new Stored(guard, pointer.region().local(), pointer.bits().add(offset), value));
    }

    /** Runs a memset, memcpy or memmove. The ranges of a memcpy must be equal or apart. */
    void fill(Instruction call, Term guard, Lane to, Lane from, Term length, Step step) {
        int bytes = size(length, MAX_BLOCK_BYTES);
        if (bytes == 0) {
            return;
        }
        step.undefinedIf(faults(to, bytes, 1, true));
        List<Lane> values = Collections.nCopies(bytes, from);
        if (call.op() != Op.MEMSET) {
            step.undefinedIf(faults(from, bytes, 1, false));
            values = IntStream.range(0, bytes)
                    .mapToObj(i -> read(from.region().local(), from.bits().add(i), false))
                    .toList();
        }
        if (call.op() == Op.MEMCPY) {
            Term distance = to.bits().sub(from.bits()).abs();
            step.undefinedIf(to.region()
                    .local()
                    .eq(from.region().local())
                    .and(distance.isZero().not())
                    .and(distance.ult(distance.like(bytes))));
        }
        storedNumber = true;
        for (int i = 0; i < bytes; i++) {
            write(guard, to, i, values.get(i));
        }
    }
}

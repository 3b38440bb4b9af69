package dev.foldsmith.semantics;

import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The bytes that neither function wrote: those that they start with, those that a callee leaves, and constants. Only
 * the traits of a byte that the pair can tell apart get variables.
 */
final class Contents {
    private final Environment environment;
    private final Terms terms;
    private final boolean pointers;
    private final boolean formats;
    private final boolean undef;
    private final boolean sourceFreezes;

    /** Whether a byte may outlast a call that writes, so that reads before and after it are of one byte. */
    private final boolean sparesSome;

    private final List<Read> targetReads = new ArrayList<>();

    /** A read of a byte by the target, and the bits in which it differs from the first read there. */
    private record Read(Term guard, Term time, Term address, Term difference) {}

    Contents(Environment environment, Pair pair) {
        this.environment = environment;
        this.terms = environment.terms();
        Set<Object> kinds = new HashSet<>();
        boolean written = false;
        for (Instruction each : pair.instructions()) {
            switch (each.op()) {
                case LOAD -> kinds.add(kind(each.type().scalar()));
                case STORE -> {
                    kinds.add(kind(each.operand(0).type().scalar()));
                    written |= each.operand(0).type().scalar() instanceof Type.Ptr;
                }
                case MEMSET -> kinds.add(Type.I8);
                case CALL -> {
                    if (each.readsMemory()) {
                        kinds.add(Type.I8);
                    }
                }
                case MEMCPY, MEMMOVE -> written = true;
                default -> {}
            }
        }
        environment.globals().keySet().stream()
                .filter(global -> global.constant() != null)
                .forEach(_ -> kinds.add(Type.I8));
        this.pointers = written;
        this.formats = written
                || pair.has(each -> Builtin.of(each)
                        .filter(known -> known == Builtin.MEMCMP || known == Builtin.BCMP)
                        .isPresent())
                || kinds.size() > 1
                || kinds.stream().anyMatch(kind -> kind instanceof Type.Int(int width) && width > Byte.SIZE);
        List<Instruction> reads = pair.target().instructions(Instruction::readsMemory);
        this.sparesSome = pair.has(
                each -> each.isOpaqueCall() && new Callee(each).writes() && !new Callee(each).writesAnywhere());
        this.sourceFreezes = Freezes.freezesWhatItReads(pair.source());
        this.undef = sourceFreezes
                || reads.size() > 1
                || reads.stream()
                        .anyMatch(each ->
                                each.op() == Op.CALL || each.resultAttributes().noundef());
    }

    /** All numbers that fill their bytes lie alike in memory. */
    private static Type kind(Type scalar) {
        return !scalar.isNumber() || scalar.bits() % 8 != 0 ? scalar : Type.I8;
    }

    /** Whether a pointer may be written, so that the regions of bytes must be followed. */
    boolean hasPointers() {
        return pointers;
    }

    /** Whether bytes may be read otherwise than they were written. With one format, any other is as good as poison. */
    boolean hasFormats() {
        return formats;
    }

    /** Whether the target's byte may stand for the source's. What the source froze, the target may not leave undef. */
    Term refines(Cell source, Cell target) {
        Term thawed = sourceFreezes
                ? target.undef().and(source.undef().or(source.poison()).not())
                : terms.truth(false);
        return source.isRefinedBy(target, punning()).and(thawed.not());
    }

    /** Whether the formats of bytes are ignored. */
    Term punning() {
        return formats ? environment.reading(Cell.PUNNING) : terms.truth(false);
    }

    /** The byte at an address once so many calls have been made, as the last of them left it. */
    Cell unknown(Term time, Term address, boolean withRegion, Term difference) {
        Environment.Parts parts = (part, width) -> environment.lookUp(part + " in memory", width, time, address);
        Term varies = undef ? parts.get("undef", 0) : terms.truth(false);
        return new Cell(
                parts.get("byte", 8).xor(varies.ite(difference, difference.like(0))),
                parts.get("poison", 0),
                formats ? parts.get("format", Cell.FORMAT_BITS) : terms.constant(Cell.FORMAT_BITS, 0),
                varies,
                withRegion ? environment.region(parts) : null);
    }

    /** The byte of a constant where the address lies in one, else the given byte. */
    Cell orConstant(Cell cell, Term local, Term address, boolean withRegion, Term difference) {
        for (Map.Entry<Value.Global, Lane> entry : environment.globals().entrySet()) {
            Value bytes = entry.getKey().constant();
            Term start = entry.getValue().bits();
            Term offset = address.sub(start);
            if (entry.getKey().readOnly()
                    && (bytes == null || !bytes.operands().stream().allMatch(Literal.class::isInstance))) {
                Term inside =
                        offset.ult(environment.regionOf(entry.getValue()).high().sub(start));
                cell = unknown(environment.start(), address, withRegion, difference)
                        .or(local.not().and(inside), cell);
            }
            for (int i = 0; bytes != null && i < bytes.operands().size(); i++) {
                if (bytes.operands().get(i) instanceof Literal known) {
                    cell = Cell.of(terms.constant(8, known.bits()), terms.truth(false))
                            .or(local.not().and(offset.eq(offset.like(i))), cell);
                }
            }
        }
        return cell;
    }

    /** How the target's read of an undef byte differs from its first one. */
    Term targetDifference(Term guard, Term time, Term address) {
        Term none = terms.constant(8, 0);
        if (!undef) {
            return none;
        }
        Term again = terms.truth(false);
        for (Read read : targetReads) {
            again = again.or(read.guard()
                    .and(sparesSome ? terms.truth(true) : read.time().eq(time))
                    .and(read.address().eq(address)));
        }
        targetReads.add(new Read(guard, time, address, guard.and(again).ite(terms.variable(8), none)));
        return targetReads.getLast().difference();
    }

    /** The source sees what the target saw in its read of that rank at the same place, else in its last or first one. */
    Term sourceDifference(int rank, Term time, Term address) {
        return targetReads.stream()
                .filter(read -> read.time() == time && read.address() == address)
                .limit(rank + 1L)
                .map(Read::difference)
                .reduce(terms.constant(8, 0), (_, later) -> later);
    }
}

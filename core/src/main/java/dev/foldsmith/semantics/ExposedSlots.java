package dev.foldsmith.semantics;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.PointerUses;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.term.Term;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The stack slots whose addresses show, as objects among all others. The target's may lie anywhere. The source may
 * choose, and takes the place of the target's slot of the same rank where that is as large and as well aligned. Any other
 * slot of the source is taken to lie anywhere too, which can prove a claim but not refute it.
 */
final class ExposedSlots {

    private final Environment environment;
    private final Map<Instruction, Region> ofSource = new LinkedHashMap<>();
    private final Map<Instruction, Region> ofTarget = new LinkedHashMap<>();

    ExposedSlots(Pair pair, Environment environment) {
        this.environment = environment;
        List<Instruction> before = checked(pair.source());
        List<Instruction> after = checked(pair.target());
        if (!environment
                .layout()
                .fits(2
                        * Stream.concat(before.stream(), after.stream())
                                .mapToLong(slot -> size(slot) + alignment(slot))
                                .sum())) {
            throw Refusal.unsupported(0, "a stack that fills a quarter of the address space");
        }
        after.forEach(slot -> ofTarget.put(slot, environment.slot(size(slot), alignment(slot))));
        boolean exact = before.size() <= 1 && after.size() <= 1;
        for (Instruction slot : before) {
            Instruction twin = ofSource.size() < after.size() ? after.get(ofSource.size()) : null;
            boolean shared = twin != null && size(twin) == size(slot) && alignment(twin) >= alignment(slot);
            Region object = shared ? requireNonNull(ofTarget.get(twin)) : environment.slot(size(slot), alignment(slot));
            ofSource.put(slot, object);
            boolean certain = exact
                    && (shared || (after.isEmpty() && !pair.has(Instruction::isOpaqueCall)))
                    && !PointerUses.of(pair.source(), slot).contains(PointerUses.Use.OBSERVED);
            Term leastAligned =
                    object.low().and(object.low().like(alignment(slot))).isNonZero();
            environment
                    .doubts()
                    .add(
                            "the source's stack slots could lie elsewhere",
                            leastAligned.and(environment.terms().truth(certain)).not());
        }
    }

    /** A slot that begins late or is empty, or two with markers, could take an address that another object had. */
    private static List<Instruction> checked(Function function) {
        List<Instruction> slots = PointerUses.exposedSlots(function);
        if (!function.instructions().stream()
                .takeWhile(each -> !each.isOpaqueCall())
                .toList()
                .containsAll(slots)) {
            throw Refusal.unsupported(0, "an alloca whose address shows, after a call,");
        } else if (slots.stream().anyMatch(slot -> size(slot) == 0)) {
            throw Refusal.unsupported(0, "an alloca of no bytes whose address shows");
        } else if (slots.stream()
                        .filter(slot -> Lifetimes.isMarked(function, slot, Builtin::marksLifetime))
                        .count()
                > 1) {
            throw Refusal.unsupported(0, "a second alloca with lifetime markers whose address shows");
        }
        return slots;
    }

    private static long size(Instruction slot) {
        if (slot.operand(0) instanceof Literal size) {
            return size.value().longValue();
        }
        throw Refusal.unsupported(0, "an alloca of symbolic size whose address shows");
    }

    private static int alignment(Instruction slot) {
        return slot.numbers().getFirst();
    }

    Optional<Region> objectOf(Instruction slot, boolean target) {
        return Optional.ofNullable((target ? ofTarget : ofSource).get(slot));
    }

    Term contain(Term address) {
        return Stream.concat(ofSource.values().stream(), ofTarget.values().stream())
                .map(object -> object.contains(address))
                .reduce(environment.terms().truth(false), Term::or);
    }

    /** Whether a callee may see or change the byte. Alive2 takes it to leave the stack alone. */
    Term letCalleeReach(Term address) {
        Term inSlot = contain(address);
        return inSlot.isZeroConstant() ? inSlot.not() : inSlot.implies(areUsedByCallees());
    }

    Term areUsedByCallees() {
        return environment.reading("a callee reads or writes a stack slot");
    }
}

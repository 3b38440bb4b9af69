package dev.foldsmith.asm.widen;

import dev.foldsmith.asm.check.Equivalence;
import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.MachineState;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.asm.pattern.SideConditions;
import dev.foldsmith.asm.table.X86;
import dev.foldsmith.solve.Effort;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Learns what must be dead after a pair, and which of its accesses must not overlap. Whatever a counterexample shows to
 * differ becomes dead, unless it is the source's result, or memory outside the stack.
 */
final class DeadPlaces {
    private DeadPlaces() {}

    /** A pair under conditions, and the last word on it. */
    record Learned(Peephole pair, Equivalence.Decision decision) {}

    /** Only the given places may become dead. The conditions that it gives are ample, and {@link #trimmed} takes them back. */
    static Learned learn(Peephole given, Places mayDie) {
        Peephole pair = given.with(SideConditions.NONE
                .withDeadSlots(given.conditions().deadSlots())
                .withApart(separable(given)));
        while (true) {
            Equivalence.Decision decision = Equivalence.decide(pair, Effort.INSTANCE);
            SideConditions conditions = pair.conditions();
            for (Equivalence.Difference difference : decision.differences()) {
                MemoryAccess store = difference.store();
                Set<Integer> slots = new HashSet<>(conditions.deadSlots());
                if (store != null && isOnStack(pair, store, decision.query().initial()) && !isResult(pair, store)) {
                    slots.addAll(pair.namingAlike(store.insn()));
                }
                conditions = conditions
                        .withDeadSlots(slots)
                        .withDead(conditions
                                .dead()
                                .or(upward(pair, difference.place()).and(mayDie)));
            }
            if (conditions.equals(pair.conditions())) {
                return new Learned(pair, decision);
            }
            pair = pair.with(conditions);
        }
    }

    /** The place and all above it in its register. Flags go together, as other constants would make others differ. */
    private static Places upward(Peephole pair, Places place) {
        if (place.meets(Places.FLAGS)) {
            return Places.FLAGS.and(ReadsAndWrites.of(pair.source())
                    .writes()
                    .or(ReadsAndWrites.of(pair.target()).writes()));
        }
        return place.registers().stream()
                .flatMap(register -> IntStream.range(0, register.bytes())
                        .filter(index -> place.meets(register.places(index, index + 1)))
                        .mapToObj(index -> register.places(index, register.bytes())))
                .reduce(Places.NONE, Places::or);
    }

    /**
     * What may be dead where the user has not said. A target that computes something else than the last instruction of
     * its source is wrong, and not a rule for dead code.
     */
    static Places besideResult(Peephole pair) {
        ReadsAndWrites last = ReadsAndWrites.of(List.of(pair.source().getLast()));
        Places registers = last.writes().without(Places.FLAGS);
        Places result = last.stores()
                ? Places.NONE
                : registers.isEmpty()
                        ? Places.flag(pair.isa().flags().indexOf(pair.isa() == X86.SET ? "zf" : "z"))
                                .and(last.writes())
                        : registers.registers().stream()
                                .map(register -> register.places(0, Integer.BYTES))
                                .reduce(Places.NONE, Places::or);
        return Places.ALL
                .without(onlyDeletes(pair) ? Places.NONE : result)
                .without(pair.isa().convention().stackPointer().places());
    }

    private static boolean onlyDeletes(Peephole pair) {
        return pair.target().size() < pair.source().size() && pair.source().containsAll(pair.target());
    }

    private static boolean isResult(Peephole pair, MemoryAccess store) {
        return store.insn() == pair.source().size() - 1 && !onlyDeletes(pair);
    }

    private static boolean isOnStack(Peephole pair, MemoryAccess access, InitialState initial) {
        InstructionSet.Convention convention = pair.isa().convention();
        return Stream.of(convention.stackPointer(), convention.framePointer())
                .anyMatch(register -> access.span().base() == initial.word(register.word()));
    }

    /** The pairs of a store and another access that a match can be known to keep apart: by their offsets, or as one is a stack slot. */
    private static Set<List<Integer>> separable(Peephole pair) {
        InitialState initial = InitialState.symbolic();
        List<MemoryAccess> accesses =
                new MachineState(initial).run(pair.source()).accesses();
        Set<List<Integer>> apart = new HashSet<>(pair.conditions().apart());
        Set<List<Integer>> overlapping = new HashSet<>();
        for (MemoryAccess one : accesses) {
            for (MemoryAccess other : accesses) {
                Set<List<Integer>> pairs = Peephole.pairs(pair.namingAlike(one.insn()), pair.namingAlike(other.insn()));
                if (one.span().overlaps(other.span()).isOnesConstant()) {
                    overlapping.addAll(pairs);
                } else if ((one.isStore() || other.isStore())
                        && (isOnStack(pair, one, initial)
                                || one.span().base() == other.span().base())) {
                    apart.addAll(pairs);
                }
            }
        }
        apart.removeAll(overlapping);
        return apart;
    }

    /** A proved rule without the dead flags and the separations that it can do without. */
    static Peephole trimmed(Peephole proved) {
        Peephole rule = proved;
        for (int flag = 0; flag < rule.isa().flags().size(); flag++) {
            rule = better(
                    rule, rule.conditions().withDead(rule.conditions().dead().without(Places.flag(flag))));
        }
        for (List<Integer> pair : proved.conditions().apart().stream()
                .sorted(Comparator.comparing(List::toString))
                .toList()) {
            Set<List<Integer>> rest = new HashSet<>(rule.conditions().apart());
            rest.removeAll(Peephole.pairs(rule.namingAlike(pair.getFirst()), rule.namingAlike(pair.getLast())));
            rule = better(rule, rule.conditions().withApart(rest));
        }
        return rule;
    }

    private static Peephole better(Peephole rule, SideConditions weaker) {
        return !weaker.equals(rule.conditions())
                        && Equivalence.decide(rule.with(weaker), Effort.MODEST).holds()
                ? rule.with(weaker)
                : rule;
    }
}

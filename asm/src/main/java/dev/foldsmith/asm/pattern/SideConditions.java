package dev.foldsmith.asm.pattern;

import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.ir.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * When a peephole may fire. Memory is named by the place of an instruction in the source.
 *
 * @param dead what need not agree afterwards
 * @param deadSlots the instructions whose stored bytes need not agree
 * @param apart pairs of instructions, the earlier first, whose accesses do not overlap
 * @param differ pairs of registers, the lower first, that are not the same
 * @param lets the constants that are computed from others
 * @param tests what holds of the constants
 */
public record SideConditions(
        Places dead,
        Set<Integer> deadSlots,
        Set<List<Integer>> apart,
        Set<List<Register>> differ,
        Map<String, Value> lets,
        List<Value> tests) {
    public static final SideConditions NONE =
            new SideConditions(Places.NONE, Set.of(), Set.of(), Set.of(), Map.of(), List.of());

    public static List<Register> pair(Register one, Register other) {
        return one.word() < other.word() ? List.of(one, other) : List.of(other, one);
    }

    public SideConditions withDead(Places other) {
        return new SideConditions(other, deadSlots, apart, differ, lets, tests);
    }

    public SideConditions withDeadSlots(Set<Integer> others) {
        return new SideConditions(dead, Set.copyOf(others), apart, differ, lets, tests);
    }

    public SideConditions withApart(Set<List<Integer>> others) {
        return new SideConditions(dead, deadSlots, Set.copyOf(others), differ, lets, tests);
    }

    public SideConditions withDiffer(Set<List<Register>> others) {
        return new SideConditions(dead, deadSlots, apart, Set.copyOf(others), lets, tests);
    }

    public SideConditions withConstants(Map<String, Value> otherLets, List<Value> otherTests) {
        return new SideConditions(dead, deadSlots, apart, differ, new TreeMap<>(otherLets), List.copyOf(otherTests));
    }
}

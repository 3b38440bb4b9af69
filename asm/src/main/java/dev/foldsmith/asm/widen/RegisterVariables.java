package dev.foldsmith.asm.widen;

import dev.foldsmith.asm.check.Aliasings;
import dev.foldsmith.asm.check.Equivalence;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.asm.pattern.SideConditions;
import dev.foldsmith.solve.Effort;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes variables of a rule's registers, and learns which of them must differ. */
final class RegisterVariables {
    private RegisterVariables() {}

    /** A register stays where an instruction fixes it, or uses it without naming it. */
    static Peephole introduce(Peephole rule) {
        Set<Register> kept = new HashSet<>(Set.of(Register.ZERO));
        rule.insns()
                .forEach(insn -> IntStream.range(0, insn.atoms().size())
                        .filter(i ->
                                insn.opcode().fields().get(i) instanceof Encoding.OfRegister field && field.isFixed())
                        .forEach(i -> kept.add((Register) insn.atoms().get(i))));
        kept.addAll(Aliasings.fixed(renamed(rule, kept)));
        return renamed(rule, kept);
    }

    private static Peephole renamed(Peephole rule, Set<Register> kept) {
        Map<Register, Register> names = new HashMap<>();
        rule.insns()
                .flatMap(insn -> insn.registers().stream())
                .filter(register -> !kept.contains(register))
                .distinct()
                .limit(Register.LIMIT - Register.FIRST_VARIABLE)
                .toList()
                .forEach(register ->
                        names.put(register, new Register(register.vector(), Register.FIRST_VARIABLE + names.size())));
        return rule.renamed(register -> names.getOrDefault(register, register), Places.NONE);
    }

    /** The rule with no two registers the same, which needs no further proof. */
    static Peephole allDifferent(Peephole rule) {
        return rule.with(rule.conditions().withDiffer(Set.copyOf(new Aliasings(rule).pairs())));
    }

    /** Each way in which registers may still be the same is proved. The simplest ways come first, so a pair is blamed by itself. */
    static Peephole separated(Peephole rule) {
        Aliasings aliasings = new Aliasings(rule);
        Map<Map<Register, Register>, Boolean> known = new HashMap<>(Map.of(Map.of(), true));
        Predicate<Map<Register, Register>> fails = way -> !known.computeIfAbsent(
                way,
                _ -> aliasings
                        .in(way)
                        .map(merged -> merged.target().stream().allMatch(rule.isa()::isEncodable)
                                && Equivalence.decide(merged, Effort.MODEST).holds())
                        .orElse(true));
        Set<List<Register>> differ = aliasings.pairs().stream()
                .filter(pair -> fails.test(Map.of(pair.getLast(), pair.getFirst())))
                .collect(Collectors.toCollection(HashSet::new));
        while (true) {
            List<Map<Register, Register>> ways = aliasings.ways(differ);
            Optional<Map<Register, Register>> blamed = ways.size() > Aliasings.LIMIT
                    ? Optional.of(ways.getLast())
                    : ways.stream()
                            .sorted(Comparator.comparingInt(Map::size))
                            .filter(fails)
                            .findFirst();
            if (blamed.isEmpty()) {
                return rule.with(rule.conditions().withDiffer(differ));
            }
            Map.Entry<Register, Register> same =
                    List.copyOf(blamed.get().entrySet()).getLast();
            differ.add(SideConditions.pair(same.getKey(), same.getValue()));
        }
    }
}

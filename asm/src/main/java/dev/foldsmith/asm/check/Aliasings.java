package dev.foldsmith.asm.check;

import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.MachineState;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.asm.pattern.SideConditions;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Counterexample;
import dev.foldsmith.verify.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The ways in which a rule's register variables may be the same as each other, or as a register that it uses. All other
 * registers are alike to the rule, so a proof for each of these ways is one for every choice of registers.
 */
public final class Aliasings {
    /** Seven variables that may all be the same have 877 ways, and each takes a proof. */
    public static final int LIMIT = 1024;

    private final Peephole rule;
    private final Places results;
    private final List<Register> fixed;
    private final List<Register> variables;

    public Aliasings(Peephole rule) {
        this.rule = rule;
        this.results = rule.results();
        this.variables = rule.variables();
        this.fixed = fixed(rule);
    }

    /** The real registers that a rule names, or that its instructions use without naming them. */
    public static List<Register> fixed(Peephole rule) {
        InitialState initial = InitialState.symbolic();
        Set<Integer> words =
                new TreeSet<>(new MachineState(initial).run(rule.source()).writtenWords());
        words.addAll(new MachineState(initial).run(rule.target()).writtenWords());
        initial.usedWords().forEach(words::add);
        return words.stream()
                .filter(word -> word < Places.FIRST_FLAG)
                .map(Register::ofWord)
                .filter(register -> !register.isVariable())
                .distinct()
                .toList();
    }

    /** The pairs of registers that could be the same. */
    public List<List<Register>> pairs() {
        List<Register> all = Stream.concat(fixed.stream(), variables.stream()).toList();
        return variables.stream()
                .flatMap(variable -> all.subList(0, all.indexOf(variable)).stream()
                        .filter(other -> other.vector() == variable.vector())
                        .map(other -> SideConditions.pair(other, variable)))
                .toList();
    }

    /** Each way that keeps these pairs different, as what some variables are the same as. There are more where the list is past the limit. */
    public List<Map<Register, Register>> ways(Set<List<Register>> differ) {
        List<Map<Register, Register>> ways = List.of(Map.of());
        for (Register variable : variables) {
            List<Register> earlier = Stream.concat(
                            fixed.stream(), variables.stream().takeWhile(other -> !other.equals(variable)))
                    .toList();
            ways = ways.stream()
                    .flatMap(way -> Stream.concat(
                            Stream.of(way),
                            earlier.stream()
                                    .filter(other -> other.vector() == variable.vector() && !way.containsKey(other))
                                    .filter(other -> earlier.stream()
                                            .noneMatch(member -> way.getOrDefault(member, member)
                                                            .equals(other)
                                                    && differ.contains(SideConditions.pair(member, variable))))
                                    .map(other -> {
                                        Map<Register, Register> joined = new LinkedHashMap<>(way);
                                        joined.put(variable, other);
                                        return joined;
                                    })))
                    .limit(LIMIT + 1)
                    .toList();
        }
        return ways;
    }

    /** The rule in one way, unless its source cannot be written so. */
    public Optional<Peephole> in(Map<Register, Register> way) {
        return Optional.of(rule.renamed(register -> way.getOrDefault(register, register), results))
                .filter(merged -> merged.source().stream().allMatch(rule.isa()::isEncodable));
    }

    /** The verdict on a pair, or on a rule for every choice of registers and constants. */
    public static Verdict verify(Peephole rule, Effort effort) {
        Aliasings aliasings = new Aliasings(rule);
        List<Map<Register, Register>> ways = aliasings.ways(rule.conditions().differ());
        for (Map<Register, Register> way : ways) {
            Verdict verdict = aliasings
                    .in(way)
                    .map(merged -> Equivalence.decide(merged, effort).verdict())
                    .filter(each -> !each.holds())
                    .orElse(null);
            if (verdict instanceof Verdict.Refuted(Counterexample example, String prover)) {
                String where = way.entrySet().stream()
                        .map(same -> ", where " + rule.isa().name(same.getKey()) + " is "
                                + rule.isa().name(same.getValue()))
                        .collect(Collectors.joining());
                return new Verdict.Refuted(example.withFailure(example.failure() + where), prover);
            } else if (verdict != null) {
                return verdict;
            }
        }
        if (Solver.satisfy(new Equivalence(rule, false).initial().assumed(), effort) instanceof Answer.None) {
            return new Verdict.Unknown("no state meets the conditions", BuiltinVerifier.NAME);
        }
        return ways.size() > LIMIT
                ? new Verdict.Unknown(
                        "its registers may be the same in more than " + LIMIT + " ways", BuiltinVerifier.NAME)
                : new Verdict.Proved(true, BuiltinVerifier.NAME);
    }
}

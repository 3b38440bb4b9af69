package dev.foldsmith.search;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Bounds;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rule.ConditionWord;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Rewrites conditions as a person would write them, where the rule then still holds and keeps its instance. */
public final class PlainConditions {
    private PlainConditions() {}

    public static Rule of(Rule learned, Prover prover, Predicate<Rule> holds) {
        Rule rule = withoutSignCorner(learned, prover, holds).orElse(learned);
        for (Value condition : rule.conditions()) {
            if (condition.isConstant() && ConditionWord.in(condition).isEmpty()) {
                Rule before = rule;
                rule = untruncated(condition)
                        .map(plain -> replacing(before, condition, plain))
                        .filter(Witness::keepsInstance)
                        .or(() -> Bounds.of(condition)
                                .filter(plain -> follows(plain, before, prover))
                                .map(plain -> replacing(before, condition, plain)))
                        .filter(holds)
                        .orElse(before);
            }
        }
        return equated(rule, prover).filter(holds).findFirst().orElse(rule);
    }

    /** A carry out of the sign bit is lost, so a condition on {@code C1} may hold of {@code C1 & SMAX}. Nobody writes that. */
    private static Optional<Rule> withoutSignCorner(Rule rule, Prover prover, Predicate<Rule> holds) {
        if (Graph.instructions(rule.conditions()).stream().allMatch(each -> withSign(each) == each)) {
            return Optional.empty();
        }
        List<Value> conditions = Substitution.each(
                        (_, value) -> value instanceof Instruction each ? withSign(each) : value)
                .apply(rule.conditions());
        Rule plain = rule.withClaim(new Claim(rule.pair(), conditions));
        return Optional.of(plain)
                .filter(Witness::keepsInstance)
                .flatMap(_ -> Stream.concat(withoutXor(plain, prover), Stream.of(plain))
                        .filter(holds)
                        .findFirst());
    }

    private static Value withSign(Instruction masked) {
        Optional<ConditionWord.Use> inclusion = ConditionWord.in(masked)
                .filter(use -> use.word() == ConditionWord.SUBSET
                        && use.operands().getFirst() instanceof Instruction
                        && use.operands().getLast() instanceof Value.Sized sign
                        && sign.kind() == Value.Sized.Kind.SMIN);
        if (inclusion.isPresent()) {
            return masked.withOperands(List.of(
                    inclusion.get().operands().getFirst(),
                    Literal.of(inclusion.get().type(), 0)));
        }
        return masked.isConstant()
                        && masked.operands().size() == 2
                        && masked.operand(1) instanceof Value.Sized mask
                        && ((masked.op() == Op.AND && mask.kind() == Value.Sized.Kind.SMAX)
                                || (masked.op() == Op.OR && mask.kind() == Value.Sized.Kind.SMIN))
                ? masked.operand(0)
                : masked;
    }

    /** Beside {@code (x & C1) == 0}, the condition {@code (x & (C1 ^ C2)) == 0} says {@code (x & C2) == 0}. */
    private static Stream<Rule> withoutXor(Rule rule, Prover prover) {
        return rule.conditions().stream()
                .flatMap(condition -> Graph.instructions(condition).stream()
                        .filter(each -> each.op() == Op.XOR && each.isConstant())
                        .flatMap(xor -> xor.operands().stream()
                                .filter(Variable.class::isInstance)
                                .map(operand ->
                                        Substitution.of(Map.of(xor, operand)).apply(condition)))
                        .filter(plain -> follows(plain, rule, prover))
                        .map(plain -> replacing(rule, condition, plain)));
    }

    private static Rule replacing(Rule rule, Value condition, Value plain) {
        return rule.withClaim(new Claim(
                rule.pair(),
                rule.conditions().stream()
                        .map(each -> each.equals(condition) ? plain : each)
                        .toList()));
    }

    /** Whether it is proved that the condition holds wherever the rule fires at its instance's widths. */
    private static boolean follows(Value condition, Rule rule, Prover prover) {
        return prover.isVacuous(
                rule.withClaim(rule.claim().given(List.of(Instruction.not(condition))))
                        .atInstance(),
                Effort.WITHOUT_Z3);
    }

    /**
     * Two inclusions that meet in the bits of a narrower type are one equation there:
     * {@code isSubsetOf(zext(C1) & C2, C3) && isSubsetOf(trunc(C3), C1)} may be {@code (C1 & trunc(C2)) == trunc(C3)}.
     */
    private static Stream<Rule> equated(Rule rule, Prover prover) {
        List<Value> subsets = rule.conditions().stream()
                .filter(each -> ConditionWord.in(each)
                        .filter(use -> use.word() == ConditionWord.SUBSET && !use.negated())
                        .isPresent())
                .toList();
        return subsets.stream()
                .flatMap(wide -> subsets.stream().flatMap(narrow -> {
                    ConditionWord.Use outer = ConditionWord.in(wide).orElseThrow();
                    Type type = ConditionWord.in(narrow).orElseThrow().type();
                    if (rule.instanceWidths().resolve(type).bits()
                            >= rule.instanceWidths().resolve(outer.type()).bits()) {
                        return Stream.empty();
                    }
                    Value equation = Instruction.compare(
                            Relation.EQ,
                            truncated(outer.operands().getFirst(), type),
                            truncated(outer.operands().getLast(), type));
                    return follows(equation, rule, prover)
                            ? Stream.of(rule.withClaim(
                                    rule.claim().without(wide).without(narrow).given(List.of(equation))))
                            : Stream.empty();
                }));
    }

    private static Value truncated(Value bits, Type narrow) {
        return switch (bits) {
            case Instruction cast
            when cast.op() == Op.ZEXT && cast.operand(0).type().equals(narrow) -> cast.operand(0);
            case Instruction mask
            when mask.op() == Op.AND || mask.op() == Op.OR ->
                Instruction.of(mask.op(), truncated(mask.operand(0), narrow), truncated(mask.operand(1), narrow));
            default -> Instruction.cast(Op.TRUNC, bits, narrow);
        };
    }

    /** {@code trunc(C1 to iW1) <u W1} is meant as {@code C1 <u W1}: the counts that only a truncation makes small are no gain. */
    private static Optional<Value> untruncated(Value condition) {
        if (!(condition instanceof Instruction test
                && test.op() == Op.ICMP
                && Graph.all(Value.Sized.class, List.of(test)).stream()
                        .anyMatch(sized -> sized.kind() == Value.Sized.Kind.WIDTH))) {
            return Optional.empty();
        }
        return Graph.instructions(test.operands()).stream()
                .filter(each -> each.type().equals(test.operand(0).type()))
                .filter(each -> each.op() == Op.TRUNC)
                .findFirst()
                .map(cut -> cut.operand(0).type())
                .map(wide -> test.withOperands(test.operands().stream()
                        .map(side -> widened(side, wide))
                        .toList()))
                .filter(plain -> Graph.instructions(plain).stream().noneMatch(each -> each.op() == Op.TRUNC))
                .map(plain -> plain);
    }

    private static Value widened(Value count, Type wide) {
        return switch (count) {
            case Instruction cut
            when cut.op() == Op.TRUNC && cut.operand(0).type().equals(wide) -> cut.operand(0);
            case Instruction sum
            when sum.op() == Op.ADD || sum.op() == Op.SUB ->
                Instruction.of(sum.op(), widened(sum.operand(0), wide), widened(sum.operand(1), wide));
            case Value.Sized sized
            when sized.kind() == Value.Sized.Kind.WIDTH -> new Value.Sized(sized.kind(), sized.of(), wide);
            case Literal literal -> Literal.of(wide, literal.value());
            default -> count.type().equals(wide) ? count : Instruction.cast(Op.ZEXT, count, wide);
        };
    }
}

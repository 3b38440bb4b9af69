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
import dev.foldsmith.rule.ConditionWord;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Rewrites conditions as a person would write them, where the rule then still holds and keeps its instance. */
public final class PlainConditions {
    private PlainConditions() {}

    public static Rule of(Rule learned, Predicate<Rule> holds) {
        Rule rule = learned;
        for (int i = 0; i < learned.conditions().size(); i++) {
            List<Value> conditions = new ArrayList<>(rule.conditions());
            Value condition = conditions.get(i);
            Optional<Value> plain =
                    condition.isConstant() && ConditionWord.in(condition).isEmpty()
                            ? untruncated(condition).or(() -> Bounds.of(condition))
                            : Optional.empty();
            if (plain.isPresent()) {
                conditions.set(i, plain.get());
                Rule next = rule.withClaim(new Claim(rule.pair(), conditions));
                rule = keepsInstance(next, plain.get()) && holds.test(next) ? next : rule;
            }
        }
        return equated(rule).filter(holds).findFirst().orElse(rule);
    }

    private static boolean keepsInstance(Rule rule, Value condition) {
        Map<Value, Value> values = new HashMap<>();
        rule.binding().forEach((name, value) -> values.put(Variable.symbol(name, value.type()), value));
        Value bound = Substitution.of(values)
                .apply(Substitution.ofTypes(rule.instanceWidths()::resolve).apply(condition));
        return !Folder.value(bound, rule.pair().layout()).equals(Optional.of(Literal.FALSE));
    }

    /**
     * Two inclusions that meet in the bits of a narrower type are one equation there:
     * {@code isSubsetOf(zext(C1) & C2, C3) && isSubsetOf(trunc(C3), C1)} may be {@code (C1 & trunc(C2)) == trunc(C3)}.
     */
    private static Stream<Rule> equated(Rule rule) {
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
                    Rule lost = rule.withClaim(rule.claim().given(List.of(Instruction.not(equation))));
                    return Prover.witness(lost.atInstance(), Effort.WITHOUT_Z3).isPresent()
                            ? Stream.empty()
                            : Stream.of(rule.withClaim(
                                    rule.claim().without(wide).without(narrow).given(List.of(equation))));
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
                        .toList()));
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

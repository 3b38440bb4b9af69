package dev.foldsmith.parametric;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.WidthCondition;
import java.util.HashMap;
import java.util.Map;

/** What a rule's source, target and conditions share: their variables, their widths, and which widths are admitted. */
final class Inputs {

    private final Words words = new Words();
    private final Map<Variable, Run.Lane> lanes = new HashMap<>();
    private Word admitted = words.truth(true);

    Words words() {
        return words;
    }

    /** Holds at all widths that the predicate and the typing admit, and may at a few more. */
    Word admitted() {
        return admitted;
    }

    /** A symbolic constant is never poison. */
    Run.Lane lane(Variable variable) {
        return lanes.computeIfAbsent(
                variable,
                _ -> new Run.Lane(
                        words.variable(width(variable.type())),
                        variable.constant() ? words.truth(false) : words.variable(Linear.ONE)));
    }

    Linear width(Type type) {
        if (!type.isInteger()) {
            throw new OutOfReach("the type " + type);
        }
        return type instanceof Type.Var variable ? width(variable.name()) : Linear.of(type.bits());
    }

    private Linear width(String variable) {
        return words.unknowns().of(new Unknowns.Width(variable));
    }

    /** Of a width that must be a power of two, nothing is assumed. */
    void require(WidthCondition condition) {
        Linear width = width(condition.left());
        Linear bound = condition.right().isEmpty()
                ? Linear.of(condition.offset())
                : width(condition.right()).times(condition.factor()).plus(condition.offset());
        switch (condition.operator()) {
            case AT_LEAST -> requireAtLeast(width, bound);
            case AT_MOST -> requireAtLeast(bound, width);
            case EQUAL -> {
                requireAtLeast(width, bound);
                requireAtLeast(bound, width);
            }
            case UNEQUAL -> admitted = admitted.and(words.equal(width, bound).not());
            case MULTIPLE_OF -> {
                requireAtLeast(width, bound);
                if (bound.isConstant() && bound.constant() > 1) {
                    Linear times = words.unknowns().of(new Unknowns.Multiple(width, (int) bound.constant()));
                    admitted = admitted.and(words.equal(width, times.times(bound.constant())));
                }
            }
            case POWER_OF -> {}
        }
    }

    /** What {@link Typing} asks of concrete widths, beyond what it asks of variables. */
    void requireWellTyped(Instruction instruction) {
        if (Typing.problem(instruction).isPresent()) {
            throw new OutOfReach("an instruction that is ill-typed unless two widths are equal");
        }
        WidthCondition.ofTyping(instruction).ifPresent(this::require);
    }

    private void requireAtLeast(Linear wide, Linear narrow) {
        words.unknowns().assume(wide.minus(narrow));
        admitted = admitted.and(words.atLeast(wide, narrow));
    }
}

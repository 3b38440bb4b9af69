package dev.foldsmith.export;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tests of a rule that is proved at every width: its width predicate, and the typing that a match leaves open. */
final class PredicateCode {
    /** LLVM swaps an even number of bytes. */
    private static final int SWAPPED_BITS = 16;

    private PredicateCode() {}

    static List<Expression> of(Rule rule) {
        List<Value> roots = new ArrayList<>(rule.pair().instructions());
        roots.addAll(rule.conditions());
        Set<String> tests = new LinkedHashSet<>();
        rule.widthConditions().forEach(condition -> tests.add(test(condition)));
        Graph.instructions(roots).forEach(each -> typing(each).ifPresent(tests::add));
        Fold.running(rule.source().instructions())
                .forEach(matched -> typing(matched).ifPresent(tests::remove));
        return tests.stream()
                .map(test -> Expression.operator(test.replace("%", "%%")))
                .toList();
    }

    /** No width of the type is narrower than this where the rule fires. */
    static int narrowest(Rule rule, Type type) {
        if (rule.evidence().coversEveryWidth() && type instanceof Type.Var variable) {
            return rule.widthConditions().stream()
                    .filter(condition -> condition.isFloor() && condition.left().equals(variable.name()))
                    .mapToInt(WidthCondition::offset)
                    .reduce(1, Math::max);
        }
        return Stream.concat(rule.evidence().proved().stream(), Stream.of(rule.instanceWidths()))
                .mapToInt(widths -> widths.resolve(type).bits())
                .min()
                .orElse(1);
    }

    /** Widths are unsigned in C++, so a negative offset moves to the other side. */
    private static String test(WidthCondition condition) {
        String scaled = condition.right().isEmpty()
                ? ""
                : (condition.factor() == 1 ? "" : condition.factor() + " * ") + condition.right();
        int offset = condition.offset();
        String left = condition.left() + (offset < 0 ? " + " + -offset : "");
        String right =
                scaled.isEmpty() ? String.valueOf(Math.max(0, offset)) : scaled + (offset > 0 ? " + " + offset : "");
        return switch (condition.operator()) {
            case AT_LEAST -> offset == 1 && !scaled.isEmpty() ? left + " > " + scaled : left + " >= " + right;
            case AT_MOST -> left + " <= " + right;
            case EQUAL -> left + " == " + right;
            case UNEQUAL -> left + " != " + right;
            case POWER_OF -> "isPowerOf2_32(" + condition.left() + ")";
            case MULTIPLE_OF -> {
                if (!scaled.isEmpty() || offset <= 0) {
                    throw Fold.lacking("the width condition " + condition);
                }
                yield left + " % " + right + " == 0";
            }
        };
    }

    private static Optional<String> typing(Instruction instruction) {
        Type result = instruction.type();
        return switch (instruction.op()) {
            case ZEXT, SEXT -> wider(result, instruction.operand(0).type());
            case TRUNC -> wider(instruction.operand(0).type(), result);
            case SCMP, UCMP -> wider(result, Type.BOOL);
            case BSWAP -> Optional.of(Names.width(result).text() + " % " + SWAPPED_BITS + " == 0");
            default -> Optional.empty();
        };
    }

    private static Optional<String> wider(Type wide, Type narrow) {
        return Optional.of(
                Names.width(wide).text() + " > " + Names.width(narrow).text());
    }
}

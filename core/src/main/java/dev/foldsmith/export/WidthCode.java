package dev.foldsmith.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rewrite.Step;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Admits only the widths that a rule is proved at. */
final class WidthCode {

    /** Past this many combinations of widths, a table of the proved ones is written without looking for a shorter test. */
    private static final int MOST_COMBINATIONS = 5000;

    private static final String UNPROVED = "The fold is proved only for these types.";
    private static final String NEEDED = "The proof needs these widths.";

    private final Fold fold;
    private final Names names;
    private final SortedMap<String, Type> own;

    WidthCode(Fold fold, Names names) {
        this.fold = fold;
        this.names = names;
        this.own = fold.rule.instanceWidths().types();
    }

    void write(Step.Proved step, Code code) {
        if (step.everyWidth()) {
            unmatched().forEach(condition -> code.require(test(condition), NEEDED));
            return;
        }
        List<Widths> proved = step.widths().stream()
                .filter(widths -> fold.plan.at(widths).isPresent())
                .toList();
        if (proved.isEmpty()) {
            throw Fold.lacking("no proved width");
        }
        Expression admitted = box(proved).orElseGet(() -> table(proved, code));
        code.require(fold.provedForInstance ? Expression.any(List.of(admitted, instance())) : admitted, UNPROVED);
    }

    /** No width of the type is narrower than this where the rule fires. {@code m_SpecificInt} takes no number that wraps. */
    static int narrowest(Fold fold, Type type) {
        if (!fold.proved().everyWidth() || !(type instanceof Type.Var variable)) {
            return Stream.concat(fold.proved().widths().stream(), Stream.of(fold.rule.instanceWidths()))
                    .mapToInt(widths -> widths.resolve(type).bits())
                    .min()
                    .orElse(1);
        }
        IntStream floors = conditions(fold).stream()
                .filter(each ->
                        each.left().equals(variable.name()) && each.operator() == WidthCondition.Operator.AT_LEAST)
                .mapToInt(each -> each.offset() + (each.right().isEmpty() ? 0 : each.factor()));
        IntStream matched = fold.nodes.stream()
                .flatMap(node -> IntStream.range(0, node.operands().size())
                        .filter(i -> !node.isSizeOperand(i))
                        .mapToObj(node::operand))
                .mapToInt(each -> each instanceof Literal literal
                                && literal.type().equals(type)
                                && literal.value().signum() > 0
                                && literal.value().bitLength() < Integer.SIZE
                        ? literal.value().bitLength()
                        : 1);
        return IntStream.concat(floors, matched).reduce(1, Math::max);
    }

    /** The width predicate, and what the typing of the rule's instructions asks. */
    private static Set<WidthCondition> conditions(Fold fold) {
        List<Value> roots = new ArrayList<>(fold.rule.pair().instructions());
        roots.addAll(fold.rule.conditions());
        Set<WidthCondition> all = new LinkedHashSet<>(fold.rule.widthConditions());
        Graph.instructions(roots).forEach(each -> WidthCondition.ofTyping(each).ifPresent(all::add));
        return all;
    }

    /** Those that a match does not meet by being well-typed itself. */
    private Set<WidthCondition> unmatched() {
        Set<WidthCondition> open = conditions(fold);
        for (Instruction matched : Fold.running(fold.source.instructions())) {
            WidthCondition.ofTyping(matched).ifPresent(met -> {
                open.remove(met);
                if (met.operator() == WidthCondition.Operator.AT_LEAST
                        && !met.right().isEmpty()) {
                    open.remove(WidthCondition.atLeast(met.left(), 2));
                }
            });
        }
        return open;
    }

    /** Widths are unsigned in C++, so a negative offset moves to the other side. */
    private static Expression test(WidthCondition condition) {
        String scaled = condition.right().isEmpty()
                ? ""
                : (condition.factor() == 1 ? "" : condition.factor() + " * ") + Names.width(condition.right());
        int offset = condition.offset();
        String width = Names.width(condition.left());
        String left = width + (offset < 0 ? " + " + -offset : "");
        String right =
                scaled.isEmpty() ? String.valueOf(Math.max(0, offset)) : scaled + (offset > 0 ? " + " + offset : "");
        return switch (condition.operator()) {
            case AT_LEAST ->
                Expression.operator(offset == 1 && !scaled.isEmpty() ? left + " > " + scaled : left + " >= " + right);
            case AT_MOST -> Expression.operator(left + " <= " + right);
            case EQUAL -> Expression.operator(left + " == " + right);
            case UNEQUAL -> Expression.operator(left + " != " + right);
            case POWER_OF -> Expression.of("isPowerOf2_32(" + width + ")");
            case MULTIPLE_OF -> {
                if (!scaled.isEmpty() || offset <= 0) {
                    throw Fold.lacking("the width condition " + condition);
                }
                yield Expression.operator(left + " %% " + right + " == 0");
            }
        };
    }

    /** A test of each variable by itself, with the rule's conditions, where that lets through nothing unproved. */
    private Optional<Expression> box(List<Widths> proved) {
        List<Widths> combinations = List.of(fold.rule.instanceWidths());
        List<Expression> tests = new ArrayList<>();
        for (String name : own.keySet()) {
            List<Type> types = proved.stream()
                    .map(widths -> requireNonNull(widths.types().get(name)))
                    .distinct()
                    .sorted(Comparator.comparingInt(Type::bits))
                    .toList();
            if (combinations.size() * types.size() > MOST_COMBINATIONS) {
                return Optional.empty();
            }
            combinations = combinations.stream()
                    .flatMap(widths -> types.stream().map(type -> widths.with(name, type)))
                    .toList();
            tests.add(
                    types.getFirst().isInteger()
                            ? runs(Names.width(name), types)
                            : Expression.any(types.stream()
                                    .map(type -> Expression.of(
                                            scalar(name) + "->is" + Names.precision((Type.Fp) type) + "Ty()"))
                                    .toList()));
        }
        Set<Widths> known = Set.copyOf(proved);
        if (known.containsAll(combinations)) {
            return Optional.of(Expression.all(tests));
        }
        Set<WidthCondition> conditions = conditions(fold);
        unmatched().forEach(condition -> tests.add(test(condition)));
        return combinations.stream()
                        .allMatch(widths ->
                                known.contains(widths) || !conditions.stream().allMatch(each -> each.holds(widths)))
                ? Optional.of(Expression.all(tests))
                : Optional.empty();
    }

    private String scalar(String name) {
        return names.built(Type.Var.of(name, requireNonNull(own.get(name)))) + "->getScalarType()";
    }

    private static Expression runs(String name, List<Type> types) {
        List<Expression> runs = new ArrayList<>();
        for (int start = 0, end = 1; start < types.size(); start = end++) {
            while (end < types.size()
                    && types.get(end).bits() == types.get(end - 1).bits() + 1) {
                end++;
            }
            int low = types.get(start).bits();
            int high = types.get(end - 1).bits();
            Expression ceiling = Expression.operator(name + (low == high ? " == " : " <= ") + high);
            runs.add(
                    low == 1 || low == high
                            ? ceiling
                            : Expression.all(List.of(Expression.operator(name + " >= " + low), ceiling)));
        }
        return Expression.any(runs);
    }

    private Expression table(List<Widths> proved, Code code) {
        String rows = proved.stream()
                .map(widths -> widths.types().values().stream()
                        .map(type -> type instanceof Type.Fp fp
                                ? "Type::" + Names.precision(fp) + "TyID"
                                : String.valueOf(type.bits()))
                        .collect(joining(", ", "{", "}")))
                .collect(joining(", "));
        code.statement("using Widths = std::array<unsigned, " + own.size() + ">;");
        code.statement("static constexpr Widths Proved[] = {" + rows + "};");
        return Expression.of(own.entrySet().stream()
                .map(each -> each.getValue().isFloat()
                        ? "unsigned(" + scalar(each.getKey()) + "->getTypeID())"
                        : Names.width(each.getKey()))
                .collect(joining(", ", "is_contained(Proved, Widths{", "})")));
    }

    private Expression instance() {
        List<Expression> same = new ArrayList<>();
        own.forEach((name, type) -> same.add(Expression.operator(Names.width(name) + " == " + type.bits())));
        Example.instanceConstants(fold.rule, fold.rule.atInstance()).entrySet().stream()
                .sorted(Comparator.comparing(each -> each.getKey().name()))
                .forEach(
                        each -> same.add(Expression.operator("*" + each.getKey().name() + " == APInt("
                                + each.getValue().type().bits() + ", \""
                                + each.getValue().bits() + "\", 10)")));
        return Expression.all(same);
    }
}

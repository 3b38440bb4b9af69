package dev.foldsmith.export;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Forms;
import java.util.Comparator;
import java.util.List;

/** A fold as one C++ function, which returns the value that replaces an instruction, or null. */
final class CppFunction {
    private final Fold fold;
    private final Names names;
    private final ConstantCode constants;

    private CppFunction(Fold fold) {
        this.fold = fold;
        this.names = new Names(fold);
        this.constants = new ConstantCode(fold, names);
    }

    static String of(Fold fold) {
        return """
                // %s
                // Proved at %s.
                static Value *%s(Instruction &I, IRBuilderBase &Builder, const SimplifyQuery &Q) {
                %s}
                """.formatted(
                        Fold.summaryOf(fold.rule),
                        fold.rule.evidence().describeWidths(),
                        fold.name(),
                        new CppFunction(fold).body());
    }

    /** The pattern is written last, when it is known which of its instructions need a name. */
    private String body() {
        Code shape = new Code();
        Fold.running(fold.source.instructions()).forEach(node -> checkNode(node, shape));
        TypeCode.write(fold, names, shape);
        FactCode facts = new FactCode(fold, names, constants);
        facts.bindLimits(shape);
        Code rest = new Code();
        if (Graph.variables(fold.rule.conditions()).stream()
                .anyMatch(input -> !input.constant() && fold.users(input).isEmpty())) {
            throw Fold.lacking("a condition on a value that its source lacks");
        }
        fold.rule.conditions().stream()
                .sorted(Comparator.comparing(condition -> !condition.isConstant()))
                .forEach(condition -> rest.require(facts.established(condition)));
        for (Parameter parameter : fold.source.parameters()) {
            Variable input = parameter.variable();
            if (!fold.users(input).isEmpty()) {
                facts.requireAttributes(parameter, rest);
                if (!input.constant() && !Graph.inputs(fold.root).contains(input)) {
                    rest.require(Expression.of("Q.DT->dominates(" + names.of(input) + ", &I)"));
                }
            }
        }
        TargetCode.write(fold, names, constants, rest);
        PatternCode pattern = new PatternCode(fold, names);
        Code match = pattern.write();
        pattern.expected.forEach((name, value) -> shape.require(
                value.type().isFloat()
                        ? Expression.of("*" + name).method("bitwiseIsEqual", constants.number(value))
                        : Expression.operator("%s == %s", Expression.of("*" + name), constants.number(value))));
        Code all = new Code();
        names.helpers().forEach(all::statement);
        List.of(match, shape, rest).forEach(all::append);
        return all.body();
    }

    private void checkNode(Instruction node, Code code) {
        FlagCode.of(node)
                .forEach(flag ->
                        code.require(Expression.of(names.as(FlagCode.owner(flag), node) + FlagCode.getter(flag))));
        if (isNoundefResult(node)) {
            code.require(Expression.of(names.as("CallBase", node) + "hasRetAttr(Attribute::NoUndef)"));
        } else if (!node.attributes().isEmpty()) {
            throw Fold.lacking("an attribute on a call in its source");
        }
        int uses = fold.users(node).size();
        if (fold.exclusive.contains(node) && uses > 1) {
            code.require(Expression.of(names.of(node) + "->hasNUses(" + uses + ")"));
        }
        if (Fold.mayChoose(node) && node != fold.root) {
            code.require(Expression.operator(
                    "%s == I.getParent()", Expression.of(names.as("Instruction", node) + "getParent()")));
        }
        for (Instruction other : fold.nodes.subList(0, Math.max(0, fold.nodes.indexOf(node)))) {
            if (other.op() == node.op()
                    && Forms.isUnique(node)
                    && !Graph.instructions(List.of(node)).contains(other)) {
                code.require(
                        Expression.operator("%s != %s", Expression.of(names.of(other)), Expression.of(names.of(node))));
            }
        }
    }

    private static boolean isNoundefResult(Instruction call) {
        return call.resultAttributes().equals(Attributes.NOUNDEF)
                && call.attributes().stream().skip(1).allMatch(Attributes.NONE::equals);
    }
}

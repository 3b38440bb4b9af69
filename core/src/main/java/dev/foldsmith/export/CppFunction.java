package dev.foldsmith.export;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Prints a rule's plan as one C++ function, which returns the value that replaces an instruction, or null. */
final class CppFunction {
    private final Fold fold;
    private final Names names;
    private final ConstantCode constants;
    private final FactCode facts;
    private final UseCode uses;
    private final List<Value> assumed = new ArrayList<>();

    /** What must hold before any constant is computed, then the other checks, then the changes to the IR. */
    private final Code shape = new Code();

    private final Code checks = new Code();
    private final Code changes = new Code();

    private CppFunction(Fold fold) {
        this.fold = fold;
        this.names = new Names(fold);
        this.constants = new ConstantCode(fold, names);
        this.facts = new FactCode(fold, names, constants);
        this.uses = new UseCode(fold, names, shape);
        if (fold.hasFacts()) {
            FactCode.requireDefaultFloats(checks);
        }
        fold.plan.steps.forEach(this::print);
    }

    static String of(Fold fold) {
        return """
                // %s
                // Proved at %s.
                static Value *%s(Instruction &I, IRBuilderBase &Builder, const SimplifyQuery &Q) {
                %s}
                """.formatted(
                Fold.summaryOf(fold.rule), fold.rule.describeProvedWidths(), fold.name(), new CppFunction(fold).body());
    }

    /** The instructions for which the function admits no user outside the match. */
    static Set<Instruction> exclusive(Fold fold) {
        return new CppFunction(fold).uses.exclusive;
    }

    private void print(Step step) {
        switch (step) {
            case Step.Lacks(String attribute) ->
                checks.require(Expression.of("I.getFunction()->"
                                + (attribute.equals("noimplicitfloat")
                                        ? "hasFnAttribute(Attribute::NoImplicitFloat)"
                                        : "getFnAttribute(\"" + attribute.replace("=true", "")
                                                + "\").getValueAsBool()"))
                        .not());
            case Step.DefaultFloats _ -> FactCode.requireDefaultFloats(checks);
            case Step.Bind _ -> Fold.running(fold.source.instructions()).forEach(this::checkNode);
            case Step.Assume(Value condition) -> {
                assumed.add(condition);
                // An assume reads scalars, which the target could not mix with the root's lanes.
                shape.require(Expression.of("I.getType()->isVectorTy()").not());
            }
            case Step.Distinct(Instruction one, Instruction other) -> {
                if (!one.isConstant() && !other.isConstant()) {
                    shape.require(Expression.operator(names.of(one) + " != " + names.of(other)));
                }
            }
            case Step.Choice choice -> uses.choice(choice);
            case Step.OneUse(Set<Instruction> nodes) -> uses.oneUse(nodes);
            case Step.AtHand(Variable input) -> {
                if (!fold.users(input).isEmpty() && !Graph.inputs(fold.root).contains(input)) {
                    checks.require(Expression.of("Q.DT->dominates(" + names.of(input) + ", &I)"));
                }
            }
            case Step.Promise(Parameter parameter) -> facts.requireAttributes(parameter, checks);
            case Step.Returned _ -> throw Fold.lacking("an attribute on its result");
            case Step.SameLayout _, Step.NoWriteBetween _, Step.InOrder _, Step.MayRead _ ->
                throw Fold.lacking("pointers or calls");
            case Step.Typed _ -> TypeCode.write(fold, names, shape);
            case Step.Limit limit -> facts.bind(limit, shape);
            case Step.SameAs _, Step.Proved _ -> {
                // The pattern tells which constants to compare, and the types are admitted only where they are proved.
            }
            case Step.Fact fact -> facts.require(fact.condition(), checks);
            case Step.Build _ -> new TargetCode(fold, names, constants, checks, changes).write();
            case Step.Pays(int growth) -> uses.pays(growth);
        }
    }

    /** The pattern is written last, when it is known which of its instructions need a name. */
    private String body() {
        PatternCode pattern = new PatternCode(fold, names, uses.exclusive);
        Code match = pattern.write(assumed);
        pattern.expected.forEach((name, value) -> shape.require(
                value.type().isFloat()
                        ? Expression.of("*" + name).method("bitwiseIsEqual", constants.number(value))
                        : Expression.operator("%s == %s", Expression.of("*" + name), constants.number(value))));
        Code all = new Code();
        names.helpers().forEach(all::statement);
        List.of(match, shape, checks, changes).forEach(all::append);
        return withoutUnreadWidths(all.body());
    }

    /** Where every width is admitted, nothing may read one. */
    private String withoutUnreadWidths(String body) {
        String rest = body;
        for (String name : fold.rule.instanceWidths().types().keySet()) {
            String without = rest.replaceFirst("(?m)^ *unsigned " + name + " = .*\n", "");
            rest = Pattern.compile("\\b" + name + "\\b").matcher(without).find() ? rest : without;
        }
        return rest;
    }

    private void checkNode(Instruction node) {
        FlagCode.of(node)
                .forEach(flag ->
                        shape.require(Expression.of(names.as(FlagCode.owner(flag), node) + FlagCode.getter(flag))));
        if (isNoundefResult(node)) {
            shape.require(Expression.of(names.as("CallBase", node) + "hasRetAttr(Attribute::NoUndef)"));
        } else if (!node.attributes().isEmpty()) {
            throw Fold.lacking("an attribute on a call in its source");
        }
    }

    private static boolean isNoundefResult(Instruction call) {
        return call.resultAttributes().equals(Attributes.NOUNDEF)
                && call.attributes().stream().skip(1).allMatch(Attributes.NONE::equals);
    }
}

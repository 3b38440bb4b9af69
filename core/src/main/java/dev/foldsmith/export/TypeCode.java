package dev.foldsmith.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Gives each type variable its type, checks the types that matching leaves open, and admits only proved widths. */
final class TypeCode {
    private final Fold fold;
    private final Names names;
    private final Code code;
    private final Map<Value, Value> parents = new HashMap<>();
    private final Set<Value> settled = new HashSet<>();
    private final Set<String> bound = new TreeSet<>();

    private TypeCode(Fold fold, Names names, Code code) {
        this.fold = fold;
        this.names = names;
        this.code = code;
    }

    static void write(Fold fold, Names names, Code code) {
        new TypeCode(fold, names, code).write();
    }

    private void write() {
        List<Instruction> all = Fold.running(fold.source.instructions()).stream()
                .filter(each -> !each.op().hasEffect())
                .toList();
        all.forEach(this::linkEqualTypes);
        all.stream()
                .filter(each -> each.detail() instanceof Relation)
                .forEach(comparison -> settled.add(find(comparison)));
        settle(fold.root, () -> names.typeOf(fold.root));
        Graph.variables(all).stream()
                .filter(input -> !input.constant())
                .forEach(input -> settle(input, () -> names.typeOf(input)));
        for (Instruction node : all) {
            settle(node, () -> names.typeOf(node));
            if (node.op() == Op.SELECT) {
                code.require(Expression.operator(
                        "%s == %s",
                        Expression.of(names.as("SelectInst", node) + "getCondition()->getType()"),
                        Expression.of(Names.type(Type.BOOL))));
            } else if (node.op() == Op.FREXP) {
                check(node.type().leaves().getLast(), names.typeOf(node) + "->getStructElementType(1)");
            } else if (node.op().form() == Op.Form.CAST || node.op() == Op.LDEXP) {
                int last = node.operands().size() - 1;
                if (node.operand(last).isConstant()) {
                    check(
                            node.operand(last).type(),
                            names.as("Instruction", node) + "getOperand(" + last + ")->getType()");
                }
            }
        }
        admitProvedWidths();
    }

    /** Values whose types LLVM's own typing makes equal need one check between them. */
    private void linkEqualTypes(Instruction node) {
        Op op = node.op();
        List<Value> equal = new ArrayList<>(node.operands()
                .subList(
                        op == Op.SELECT ? 1 : 0,
                        op == Op.LDEXP ? 1 : node.operands().size()));
        boolean converts = op.form() == Op.Form.CAST
                || node.detail() instanceof Relation
                || op.isOverflow()
                || EnumSet.of(Op.SCMP, Op.UCMP, Op.IS_FPCLASS, Op.FPTOSI_SAT, Op.FPTOUI_SAT, Op.FREXP, Op.EXTRACTVALUE)
                        .contains(op);
        if (!converts) {
            equal.add(node);
        }
        equal.removeIf(Value::isConstant);
        equal.forEach(value -> parents.put(find(value), find(equal.getFirst())));
    }

    private Value find(Value value) {
        Value parent = parents.getOrDefault(value, value);
        return parent.equals(value) ? value : find(parent);
    }

    private void settle(Value value, Supplier<String> type) {
        if (!(value.type() instanceof Type.Struct) && settled.add(find(value))) {
            check(value.type(), type.get());
        }
    }

    private void check(Type type, String found) {
        if (type instanceof Type.Var variable && bound.add(variable.name())) {
            define(variable, found);
            code.require(Expression.of(
                    Names.type(type) + (variable.floating() ? "->isFPOrFPVectorTy()" : "->isIntOrIntVectorTy()")));
        } else if (type instanceof Type.Int(int width)) {
            code.require(Expression.of(found + "->isIntOrIntVectorTy(" + width + ")"));
        } else {
            code.require(Expression.operator("%s == %s", Expression.of(found), Expression.of(Names.type(type))));
        }
    }

    private void define(Type.Var variable, String type) {
        code.statement("Type *" + Names.type(variable) + " = " + type + ";");
        code.statement("unsigned " + variable.name() + " = " + Names.type(variable)
                + (variable.floating() ? "->getScalarType()->getTypeID();" : "->getScalarSizeInBits();"));
    }

    /** A type that only the target has is the instance's. */
    private void admitProvedWidths() {
        SortedMap<String, Type> own = fold.rule.instanceWidths().types();
        own.forEach((name, type) -> {
            if (!bound.contains(name)) {
                define(Type.Var.of(name, type), Names.type(type));
            }
        });
        if (fold.rule.evidence().coversEveryWidth()) {
            PredicateCode.of(fold.rule).forEach(code::require);
            return;
        }
        List<Widths> proved = fold.rule.evidence().proved().stream()
                .filter(widths -> fold.rule.at(widths).isPresent())
                .toList();
        if (proved.isEmpty()) {
            throw Fold.lacking("no proved width");
        } else if (own.size() == 1 && own.firstEntry().getValue().isInteger()) {
            requireOrInstance(runs(own.firstKey(), proved));
        } else if (!own.isEmpty()) {
            List<String> rows = proved.stream()
                    .map(widths -> own.keySet().stream()
                            .map(name -> key(requireNonNull(widths.types().get(name))))
                            .collect(joining(", ", "{", "}")))
                    .toList();
            String table = IntStream.range(0, rows.size())
                    .mapToObj(i -> (i % 6 == 0 ? "\n    " : " ") + rows.get(i))
                    .collect(joining(","));
            code.statement("using Widths = std::array<unsigned, " + own.size() + ">;");
            code.statement("static constexpr Widths Proved[] = {" + table + "};");
            requireOrInstance(Expression.of("is_contained(Proved, Widths{" + String.join(", ", own.keySet()) + "})"));
        }
    }

    private void requireOrInstance(Expression proved) {
        if (!fold.provedForInstance) {
            code.require(proved);
            return;
        }
        Rule rule = fold.rule;
        List<Expression> same = new ArrayList<>();
        rule.instanceWidths()
                .types()
                .forEach((name, type) -> same.add(Expression.operator(name + " == " + type.bits())));
        for (Variable constant : rule.constants()) {
            Literal own = Literal.of(
                    rule.instanceWidths().resolve(constant.type()),
                    requireNonNull(rule.binding().get(constant.name())).value());
            same.add(Expression.operator(
                    "*" + names.of(constant) + " == APInt(" + own.type().bits() + ", \"" + own.bits() + "\", 10)"));
        }
        code.require(Expression.operator("%s || %s", proved, Expression.all(same)));
    }

    private static String key(Type type) {
        return type instanceof Type.Fp fp ? "Type::" + Names.precision(fp) + "TyID" : String.valueOf(type.bits());
    }

    private static Expression runs(String name, List<Widths> proved) {
        List<Expression> runs = new ArrayList<>();
        for (int start = 0, end = 1; start < proved.size(); start = end++) {
            while (end < proved.size()
                    && proved.get(end).largest() == proved.get(end - 1).largest() + 1) {
                end++;
            }
            int low = proved.get(start).largest();
            int high = proved.get(end - 1).largest();
            runs.add(Expression.operator(
                    low == high
                            ? name + " == " + low
                            : low == 1 ? name + " <= " + high : name + " >= " + low + " && " + name + " <= " + high));
        }
        return runs.size() == 1
                ? runs.getFirst()
                : Expression.operator(
                        String.join(" || ", Collections.nCopies(runs.size(), "%s")), runs.toArray(Expression[]::new));
    }
}

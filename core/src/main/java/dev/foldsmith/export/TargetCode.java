package dev.foldsmith.export;

import static dev.foldsmith.export.Expression.call;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.HashMap;
import java.util.Map;

/** Builds a fold's target. Every check comes before the first change to the IR. */
final class TargetCode {
    private final Fold fold;
    private final Names names;
    private final ConstantCode constants;
    private final Code checks;
    private final Code changes;
    private final Map<Value, String> built = new HashMap<>();

    TargetCode(Fold fold, Names names, ConstantCode constants, Code checks, Code changes) {
        this.fold = fold;
        this.names = names;
        this.constants = constants;
        this.checks = checks;
        this.changes = changes;
    }

    void write() {
        fold.kept().forEach(this::keep);
        for (Variable input : fold.frozen) {
            changes.statement(
                    "if (!isGuaranteedNotToBeUndef(%1$s, Q.AC, &I, Q.DT))\n  %1$s = Builder.CreateFreeze(%1$s);"
                            .formatted(names.of(input)));
        }
        for (Instruction instruction : fold.created()) {
            String name = "New" + Names.title(instruction) + (built.size() + 1);
            changes.statement("Value *" + name + " = Builder." + creation(instruction) + ";");
            for (Flag flag : FlagCode.of(instruction)) {
                changes.statement("if (auto *Created = dyn_cast<%s>(%s))\n  Created->%s;"
                        .formatted(FlagCode.owner(flag), name, FlagCode.setter(flag)));
            }
            built.put(instruction, name);
        }
        changes.statement("return " + operand(fold.result()) + ";");
    }

    /** A matched instruction may have more flags, attributes and metadata than the rule's, and the target is proved without them. */
    private void keep(Instruction node) {
        if (node.op() == Op.ICMP && node.relation().less() != node.relation().greater()) {
            checks.require(Expression.of(
                    names.as("ICmpInst", node) + (node.relation().isSigned() ? "isSigned()" : "isUnsigned()")));
        }
        String instruction = names.as("Instruction", node);
        boolean call = node.op().form() == Op.Form.INTRINSIC;
        if (call) {
            checks.require(Expression.of(names.as("CallBase", node) + "hasOperandBundles()")
                    .not());
            changes.statement(names.as("CallBase", node) + "setAttributes(AttributeList());");
        }
        if (call || node.type().isFloat()) {
            changes.statement(instruction + "dropUnknownNonDebugMetadata();");
        }
        if (!node.flags().containsAll(node.allowedFlags())) {
            changes.statement(instruction
                    + (node.allowedFlags().contains(Flag.NSZ)
                            ? "copyFastMathFlags(FastMathFlags());"
                            : "dropPoisonGeneratingFlags();"));
            FlagCode.of(node)
                    .forEach(flag ->
                            changes.statement(names.as(FlagCode.owner(flag), node) + FlagCode.setter(flag) + ";"));
        }
    }

    /** A {@code Constant *}. */
    static Expression constant(Value value, ConstantCode constants) {
        Expression type = Expression.of(Names.type(value.type()));
        if (value instanceof Value.Poison) {
            return call("PoisonValue::get", type);
        }
        return value.type().equals(Type.BOOL)
                ? call("ConstantInt::getBool", type, constants.truth(value))
                : call(value.type().isFloat() ? "ConstantFP::get" : "ConstantInt::get", type, constants.number(value));
    }

    private String operand(Value value) {
        if (value.isConstant()) {
            Expression constant = constant(value, constants);
            checks.requireDefined(constant);
            return constant.text();
        } else if (value instanceof Variable input && fold.users(input).isEmpty()) {
            throw Fold.lacking("a value in its target that its source lacks");
        }
        return built.containsKey(value)
                ? built.get(value)
                : names.of(fold.reused.containsKey(value) ? fold.reused.get(value) : value);
    }

    private String creation(Instruction instruction) {
        Op op = instruction.op();
        String operands = instruction.operands().stream().map(this::operand).collect(joining(", "));
        if (instruction.detail() instanceof Relation relation) {
            return (op == Op.ICMP ? "CreateICmp(" : "CreateFCmp(") + Names.predicate(relation) + ", " + operands + ")";
        } else if (op.form() == Op.Form.INTRINSIC) {
            String last = op.allowedFlags().contains(Flag.EDGE)
                    ? ", Builder.getInt1(" + instruction.has(Flag.EDGE) + ")"
                    : instruction.numbers().isEmpty()
                            ? ""
                            : ", Builder.getInt32(" + instruction.numbers().getFirst() + ")";
            return "CreateIntrinsic(" + Names.type(instruction.type()) + ", " + Names.intrinsic(op) + ", {" + operands
                    + last + "})";
        } else if (op == Op.EXTRACTVALUE && instruction.numbers().size() == 1) {
            return "CreateExtractValue(" + operands + ", "
                    + instruction.numbers().getFirst() + ")";
        }
        return "Create" + Names.opcode(op) + "(" + operands
                + (op.form() == Op.Form.CAST ? ", " + Names.type(instruction.type()) : "") + ")";
    }
}

package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The C++ names of a fold's values and types. A source instruction has one only where some code asks for it. */
final class Names {
    private static final String INPUTS = "XYZUV";

    private final Fold fold;
    private final Map<Value, String> names = new HashMap<>();
    private final Set<String> helpers = new LinkedHashSet<>();

    Names(Fold fold) {
        this.fold = fold;
        int inputs = 0;
        int constants = 0;
        for (Variable variable : fold.source.variables()) {
            names.put(variable, variable.constant() ? "C" + ++constants : input(inputs++));
        }
    }

    static String input(int index) {
        return index < INPUTS.length() ? INPUTS.substring(index, index + 1) : "X" + (index + 1);
    }

    boolean has(Value value) {
        return names.containsKey(value);
    }

    /** The {@code Value *} of an input or a matched instruction, or the name of a symbolic constant. */
    String of(Value value) {
        return value == fold.root
                ? "&I"
                : names.computeIfAbsent(
                        value,
                        _ -> title((Instruction) value)
                                + (Fold.running(fold.source.instructions()).indexOf(value) + 1));
    }

    static String title(Instruction instruction) {
        String word = instruction.op().keyword().replaceAll("\\W", "");
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    /** A matched instruction as one of LLVM's classes, ready for a member's name. */
    String as(String kind, Instruction node) {
        return node == fold.root && kind.equals("Instruction") ? "I." : "cast<" + kind + ">(" + of(node) + ")->";
    }

    String typeOf(Value value) {
        return (value == fold.root ? "I." : of(value) + "->") + "getType()";
    }

    /** A {@code Type *} with as many lanes as the root. */
    static String type(Type type) {
        return switch (type) {
            case Type.Var variable -> "Ty" + variable.name();
            case Type.Int(int width) ->
                width == 1
                        ? "CmpInst::makeCmpResultType(I.getType())"
                        : "I.getType()->getWithNewType(Builder.getIntNTy(" + width + "))";
            case Type.Fp fp -> "I.getType()->getWithNewType(Builder.get" + precision(fp) + "Ty())";
            case Type.Struct struct ->
                struct.fields().stream().map(Names::type).collect(joining(", ", "StructType::get(", ")"));
            default -> throw Fold.lacking("the type " + type);
        };
    }

    static String precision(Type.Fp type) {
        return type.equals(Type.HALF)
                ? "Half"
                : type.equals(Type.BFLOAT) ? "BFloat" : type.equals(Type.FLOAT) ? "Float" : "Double";
    }

    static Expression width(Type type) {
        return Expression.of(
                type instanceof Type.Var variable
                        ? variable.floating() ? type(type) + "->getScalarSizeInBits()" : variable.name()
                        : String.valueOf(type.bits()));
    }

    static Expression semantics(Type type) {
        return Expression.of(type(type) + "->getScalarType()->getFltSemantics()");
    }

    static String predicate(Relation relation) {
        return (relation.isFloat() ? "FCmpInst::FCMP_" : "ICmpInst::ICMP_")
                + relation.keyword().toUpperCase(Locale.ROOT);
    }

    static String intrinsic(Op op) {
        if (op.needsBmi2()) {
            throw Fold.lacking("the intrinsic llvm." + op.keyword());
        }
        return "Intrinsic::" + op.keyword().replace('.', '_');
    }

    /** The name of an operation in {@code m_Add} and {@code CreateAdd}. */
    static String opcode(Op op) {
        return switch (op) {
            case ADD, SUB, MUL, SHL, AND, OR, XOR, TRUNC, SELECT, FREEZE ->
                op.name().charAt(0) + op.keyword().substring(1);
            case UDIV, SDIV, UREM, SREM, LSHR, ASHR, ZEXT, SEXT, FADD, FSUB, FMUL, FDIV, FREM, FNEG ->
                op.name().substring(0, 2) + op.keyword().substring(2);
            case FPTRUNC, FPEXT -> op.name().substring(0, 3) + op.keyword().substring(3);
            case FPTOUI, FPTOSI, UITOFP, SITOFP -> op.name().replace("TO", "To");
            case BITCAST -> "BitCast";
            default -> throw Fold.lacking("the instruction " + op.keyword());
        };
    }

    /** Calls a lambda that the function defines at its top. */
    Expression helper(String name, String lambda, Expression... arguments) {
        helpers.add("auto " + name + " = " + lambda.strip() + ";");
        return Expression.call(name, arguments);
    }

    Set<String> helpers() {
        return helpers;
    }
}

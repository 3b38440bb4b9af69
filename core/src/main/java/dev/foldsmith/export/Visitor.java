package dev.foldsmith.export;

import dev.foldsmith.ir.Op;
import java.util.List;
import java.util.Optional;

/**
 * The function of LLVM that is given each instruction of one kind, or one that it hands some of them to.
 *
 * @param file its path below {@code llvm/}
 * @param operands in InstSimplify, its names for the instruction's operands
 */
record Visitor(String file, String function, List<String> operands) {
    static final String FOLDER = "lib/Transforms/InstCombine/";
    static final String HEADER = FOLDER + "InstCombineInternal.h";

    static Optional<Visitor> inInstSimplify(Op op) {
        List<String> operands = switch (op) {
            case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR -> List.of("Op0", "Op1");
            case ICMP -> List.of("LHS", "RHS");
            case SELECT -> List.of("Cond", "TrueVal", "FalseVal");
            default -> List.of();
        };
        return operands.isEmpty()
                ? Optional.empty()
                : Optional.of(new Visitor(
                        "lib/Analysis/InstructionSimplify.cpp",
                        "simplify" + (op == Op.ICMP ? "ICmp" : Names.opcode(op)) + "Inst",
                        operands));
    }

    static Visitor inInstCombine(Op op) {
        return switch (op) {
            case ADD, SUB, FADD, FSUB, FNEG -> of("InstCombineAddSub", Names.opcode(op));
            case MUL, UDIV, SDIV, UREM, SREM, FMUL, FDIV, FREM -> of("InstCombineMulDivRem", Names.opcode(op));
            case SHL, LSHR, ASHR -> of("InstCombineShifts", Names.opcode(op));
            case AND, OR, XOR -> of("InstCombineAndOrXor", Names.opcode(op));
            case ICMP -> of("InstCombineCompares", "ICmpInst");
            case FCMP -> of("InstCombineCompares", "FCmpInst");
            case SELECT -> of("InstCombineSelect", "SelectInst");
            case LOAD -> of("InstCombineLoadStoreAlloca", "LoadInst");
            case EXTRACTELEMENT -> of("InstCombineVectorOps", "ExtractElementInst");
            case INSERTELEMENT -> of("InstCombineVectorOps", "InsertElementInst");
            case SHUFFLEVECTOR -> of("InstCombineVectorOps", "ShuffleVectorInst");
            case GETELEMENTPTR -> of("InstructionCombining", "GetElementPtrInst");
            case EXTRACTVALUE -> of("InstructionCombining", "ExtractValueInst");
            case FREEZE -> of("InstructionCombining", "Freeze");
            default ->
                op.form() == Op.Form.INTRINSIC
                        ? of("InstCombineCalls", "CallInst")
                        : of("InstCombineCasts", Names.opcode(op));
        };
    }

    private static Visitor of(String file, String kind) {
        return new Visitor(FOLDER + file + ".cpp", "InstCombinerImpl::visit" + kind, List.of());
    }

    /** Another function of the same file. */
    Visitor beside(String other) {
        return new Visitor(file, other, List.of());
    }

    /** Whether it gives up on most instructions before its end, so that a new fold must come ahead of that. */
    boolean givesUpEarly() {
        return function.endsWith("FNeg") || function.endsWith("ShuffleVectorInst");
    }
}
